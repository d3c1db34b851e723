"""What each correction does to the themes. A member of a sub-theme always stays a member of its parent."""

from dataclasses import replace
from itertools import count

import numpy as np
import polars as pl

from doleances.explore.arrays import Numbers
from doleances.explore.themes import MEMBERS, Theme, Themes


class Draft:
    """A copy of the themes, to change in place."""

    def __init__(self, themes: Themes) -> None:
        self.themes = Themes(themes.corpus, dict(themes.by_id), dict(themes.members))
        self._by_id, self._members = self.themes.by_id, self.themes.members

    def rename(self, theme: str, name: str) -> None:
        """The analyst's name wins over one that a rebuild has since given to another theme."""
        taken = {other.name.casefold(): other for other in self._by_id.values() if other.id != theme}
        if rival := taken.get(name.casefold()):
            spare = next(each for n in count(2) if (each := f"{rival.name} ({n})").casefold() not in taken)
            self._by_id[rival.id] = replace(rival, name=spare)
        self._by_id[theme] = replace(self._by_id[theme], name=name)

    def hide(self, theme: str, *, hidden: bool) -> None:
        self._by_id[theme] = replace(self._by_id[theme], hidden=hidden)

    def create(self, theme: str, name: str, parent: str | None) -> None:
        colour = self._by_id[parent].colour if parent else self._new_colour()
        self._by_id[theme] = Theme(id=theme, name=name, parent=parent, colour=colour)
        self._members[theme] = MEMBERS.to_frame()
        self.rename(theme, name)

    def add(self, theme: str, texts: Numbers) -> None:
        """The whole of each text earns the theme, which becomes its strongest."""
        offsets = self.themes.corpus.map.tokens.offsets
        ranks = (members["rank"].to_numpy().min(initial=0) for members in self._members.values())
        lines = pl.DataFrame({"text": texts, "end": offsets[texts + 1] - offsets[texts]})
        lines = lines.with_columns(start=0, score=1.0, rank=min(ranks) - 1)
        self._join(theme, lines.select(*MEMBERS).cast(MEMBERS))

    def remove(self, theme: str, texts: Numbers) -> None:
        for each in (theme, *(child.id for child in self.themes.children(theme))):
            self._members[each] = self._members[each].filter(~np.isin(self.themes.texts(each), texts))

    def move(self, theme: str, texts: Numbers, target: str) -> None:
        moved = self._members[theme].filter(np.isin(self.themes.texts(theme), texts))
        self.remove(theme, texts)
        self._join(target, moved)

    def merge(self, themes: list[str]) -> str:
        """Into the first top-level theme, or else the first. Returns that one."""
        target = min(themes, key=lambda theme: self._by_id[theme].parent is not None)
        for theme in dict.fromkeys(themes):
            if theme != target:
                self._absorb(theme, target)
        return target

    def promote_children(self, theme: str) -> None:
        """The parent keeps the members that are in none of its sub-themes, and goes if there are none."""
        for child in self.themes.children(theme):
            self._by_id[child.id] = replace(child, parent=None, colour=self._new_colour())
            members = self._members[theme]
            self._members[theme] = members.filter(~np.isin(self.themes.texts(theme), self.themes.texts(child.id)))
            # It takes its parent's place among each text's themes.
            ranks = members.select("text", "rank")
            self._members[child.id] = self._members[child.id].update(ranks, on="text").sort("text")
        if self._members[theme].is_empty():
            self._drop(theme)

    def _absorb(self, theme: str, target: str) -> None:
        parent, members = self._by_id[theme].parent, self._members[theme]
        for child in self.themes.children(theme):
            self._by_id[child.id] = replace(child, parent=target, colour=self._by_id[target].colour)
        self._drop(theme)
        self._join(target, members)
        self._by_id[target] = replace(self._by_id[target], ticked=False)
        if parent and parent not in (target, self._by_id[target].parent):
            leaving = members["text"].to_numpy()
            for sibling in self.themes.children(parent):
                leaving = np.setdiff1d(leaving, self.themes.texts(sibling.id), assume_unique=True)
            self.remove(parent, leaving)

    def _join(self, theme: str, lines: pl.DataFrame) -> None:
        for each in filter(None, (theme, self._by_id[theme].parent)):
            both = pl.concat([self._members[each], lines]).sort("text", "rank")
            self._members[each] = both.filter(pl.col("text").is_first_distinct()).rechunk()

    def _drop(self, theme: str) -> None:
        del self._by_id[theme], self._members[theme]

    def _new_colour(self) -> int:
        return max((theme.colour for theme in self._by_id.values()), default=-1) + 1
