"""A map's themes and their members, as built or as corrected."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from doleances.errors import NotFoundError
from doleances.explore.arrays import Mask, Numbers, Reals, mask_of
from doleances.explore.corpus import NO_THEME, STATUSES, Corpus
from doleances.workspace.answer_map import Status
from doleances.workspace.indexes import Members

MEMBERS = pl.Schema({"text": pl.Int32, "start": pl.Int32, "end": pl.Int32, "score": pl.Float32, "rank": pl.Int32})
"""A theme's members, sorted by text. Among one text's themes, the lowest `rank` is the strongest."""


@dataclass(frozen=True, kw_only=True)
class Theme:
    id: str
    """Kept through a rename."""
    name: str
    parent: str | None = None
    ticked: bool = False
    hidden: bool = False
    colour: int
    """The same number for a top-level theme and its sub-themes, whatever is selected."""


@dataclass(frozen=True, eq=False)
class Themes:
    """Never changed: a correction makes a new one, which shares the members that it leaves alone."""

    corpus: Corpus
    by_id: dict[str, Theme]
    members: dict[str, pl.DataFrame]

    @classmethod
    def as_built(cls, corpus: Corpus) -> Self:
        built = corpus.map.themes.rows(named=True)
        frames = (corpus.map.members or Members.of(corpus.map.memberships, len(built))).frames()
        ids = [hashlib.sha256(theme["name"].encode()).hexdigest()[:10] for theme in built]
        top = [number for number, theme in enumerate(built) if theme["parent"] is None]
        top.sort(key=lambda number: -corpus.copies.take(frames[number]["text"].to_numpy()).sum())
        themes = [
            Theme(
                id=ids[number],
                name=theme["name"],
                parent=None if theme["parent"] is None else ids[theme["parent"]],
                ticked=theme["ticked"],
                colour=top.index(number if theme["parent"] is None else theme["parent"]),
            )
            for number, theme in enumerate(built)
        ]
        return cls(corpus, dict(zip(ids, themes, strict=True)), dict(zip(ids, frames, strict=True)))

    def pick(self, wanted: str) -> Theme:
        """By id or by name."""
        named = (theme for theme in self.by_id.values() if theme.name.casefold() == wanted.casefold())
        if theme := self.by_id.get(wanted) or next(named, None):
            return theme
        raise NotFoundError(f"There is no theme “{wanted}”: it may have been merged or rebuilt. Pick one in the list.")

    def children(self, parent: str) -> list[Theme]:
        return [theme for theme in self.by_id.values() if theme.parent == parent]

    def texts(self, theme: str) -> Numbers:
        return self.members[theme]["text"].to_numpy()

    def holds(self, theme: str) -> Mask:
        """For each text, whether it is a member."""
        return mask_of(self.texts(theme), len(self.corpus.written))

    def ranks(self, theme: str) -> Numbers:
        return self.members[theme]["rank"].to_numpy()

    @cached_property
    def shown(self) -> tuple[Theme, ...]:
        """The themes that count, top-level ones first. Arrays hold a theme as its place here."""
        hidden = {theme.id for theme in self.by_id.values() if theme.hidden}
        shown = (theme for theme in self.by_id.values() if not hidden & {theme.id, theme.parent})
        return tuple(sorted(shown, key=lambda theme: (theme.parent is not None, theme.colour)))

    @cached_property
    def top(self) -> tuple[Theme, ...]:
        return tuple(theme for theme in self.shown if theme.parent is None)

    def in_reading_order(self, counts: Numbers) -> list[int]:
        """The shown themes, largest first, each top-level one followed by its sub-themes."""
        numbers = {theme.id: number for number, theme in enumerate(self.shown)}
        parents = np.array([numbers[theme.parent or theme.id] for theme in self.shown], np.intp)
        is_child = np.arange(len(parents)) >= len(self.top)
        order: list[int] = np.lexsort((-counts, is_child, parents, -counts[parents])).tolist()
        return order

    def count(self, weights: Numbers) -> Numbers:
        """Each shown theme's total of a number given for each text."""
        totals: Numbers = self.by_text @ weights.astype(np.int32, copy=False)
        return totals

    @cached_property
    def by_text(self) -> sparse.csr_array:
        """Shown themes by texts, 1 for a member."""
        texts = [self.texts(theme.id) for theme in self.shown]
        starts = np.cumsum([0, *map(len, texts)], dtype=np.int32)
        flat = np.concatenate([np.zeros(0, np.int32), *texts])
        return sparse.csr_array((np.ones(len(flat), np.int32), flat, starts), (len(texts), len(self.corpus.written)))

    @cached_property
    def by_answer(self) -> sparse.csr_array:
        return self.by_text[:, self.corpus.text]

    @cached_property
    def main(self) -> Numbers:
        """Each text's strongest top-level theme, or -1."""
        return self._strongest(range(len(self.top)))

    @cached_property
    def main_subtheme(self) -> Numbers:
        """Each text's strongest sub-theme within its main theme, or -1."""
        return self._strongest(range(len(self.top), len(self.shown)))

    @cached_property
    def status(self) -> Numbers:
        """Each text's, as a place in `STATUSES`."""
        unthemed = np.maximum(self.corpus.status, NO_THEME)
        return np.where(self.main >= 0, STATUSES.index(Status.THEMED), unthemed)

    @cached_property
    def says(self) -> Mask:
        """For each text, whether it says something."""
        return self.status <= NO_THEME

    @cached_property
    def answer_status(self) -> Numbers:
        return self.status[self.corpus.text]

    @cached_property
    def answer_says(self) -> Mask:
        return self.answer_status <= NO_THEME

    def scores(self, wanted: list[str]) -> Reals:
        """Each text's best score in any of these themes."""
        scores = np.zeros(len(self.corpus.written), np.float32)
        for theme in wanted:
            texts = self.texts(theme)
            scores[texts] = np.maximum(scores[texts], self.members[theme]["score"].to_numpy())
        return scores

    @cached_property
    def best_score(self) -> Reals:
        return self.scores([theme.id for theme in self.top])

    def _strongest(self, numbers: range) -> Numbers:
        strongest = np.full(len(self.corpus.written), -1, np.int32)
        best = np.full(len(strongest), np.iinfo(np.int32).max, np.int32)
        for number in numbers:
            theme = self.shown[number]
            texts, ranks = self.texts(theme.id).astype(np.intp), self.ranks(theme.id)
            wins = ranks < best[texts]
            if theme.parent:
                wins &= self.main[texts] == self.top.index(self.by_id[theme.parent])
            won = np.flatnonzero(wins)
            strongest[texts[won]], best[texts[won]] = number, ranks[won]
        return strongest
