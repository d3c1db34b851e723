"""The corrections that an analyst can ask for. Each checks itself against a map, and gives the record to store."""

import secrets
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from doleances.errors import DoleancesError
from doleances.explore.arrays import Mask
from doleances.explore.checks import next_draw
from doleances.explore.coding import Change
from doleances.explore.explorer import Explorer
from doleances.explore.records import WITNESSES, Action, Record, Reference, digest, pack, refer
from doleances.explore.selection import Selection

LONGEST_NAME = 200


@dataclass(frozen=True)
class Rename:
    theme: str
    name: str
    kind: Literal["rename"] = "rename"

    def record(self, explorer: Explorer) -> Record:
        themes = _refer(explorer, self.theme)
        return Record(kind="rename", themes=themes, name=_free_name(explorer, self.name, themes))


@dataclass(frozen=True)
class Merge:
    """Make one theme of several. It takes the first one's name, unless given another."""

    themes: tuple[str, ...]
    name: str = ""
    kind: Literal["merge"] = "merge"

    def record(self, explorer: Explorer) -> Record:
        themes = _refer(explorer, *self.themes)
        if len(themes) < 2:
            raise DoleancesError("A merge needs two themes or more: pick another.")
        return Record(kind="merge", themes=themes, name=_free_name(explorer, self.name or themes[0].name, themes))


@dataclass(frozen=True)
class Hide:
    """Take a theme and its sub-themes out of every count, or bring them back."""

    theme: str
    hidden: bool = True
    kind: Literal["hide"] = "hide"

    def record(self, explorer: Explorer) -> Record:
        return Record(kind="hide" if self.hidden else "show", themes=_refer(explorer, self.theme))


@dataclass(frozen=True)
class Create:
    """Make a theme of the selected answers. Made from a search alone, it also takes in later answers that match."""

    name: str
    selection: Selection
    parent: str | None = None
    kind: Literal["create"] = "create"

    def record(self, explorer: Explorer) -> Record:
        parents = _refer(explorer, self.parent) if self.parent else ()
        if parents and not parents[0].top_level:
            raise DoleancesError(f"“{parents[0].name}” is itself a sub-theme: pick a top-level theme as the parent.")
        record = _on_selection(explorer, "create", self.selection)
        return replace(record, themes=parents, name=_free_name(explorer, self.name), new_id=_new_id())


@dataclass(frozen=True)
class Split:
    """Move a theme's selected members to a new theme. With no selection, turn its sub-themes into themes."""

    theme: str
    name: str = ""
    selection: Selection | None = None
    kind: Literal["split"] = "split"

    def record(self, explorer: Explorer) -> Record:
        themes = _refer(explorer, self.theme)
        if self.selection is None:
            if not explorer.coding.themes.children(themes[0].id):
                raise DoleancesError(f"“{themes[0].name}” has no sub-themes: select the answers to split off.")
            return Record(kind="split", themes=themes)
        # The theme itself is usually among the filters, and says no more than the split does.
        own = {explorer.theme(theme).id for theme in self.selection.themes} == {themes[0].id}
        selection = self.selection.without("themes") if own else self.selection
        record = _on_selection(explorer, "split", selection, explorer.coding.themes.holds(themes[0].id))
        return replace(record, themes=themes, name=_free_name(explorer, self.name), new_id=_new_id())


@dataclass(frozen=True)
class Assign:
    """Add a theme to one answer or to a selection, or remove it. Copies of a text go together."""

    theme: str
    row: int | None = None
    selection: Selection | None = None
    member: bool = True
    kind: Literal["assign"] = "assign"

    def record(self, explorer: Explorer) -> Record:
        themes = _refer(explorer, self.theme)
        kind: Action = "add" if self.member else "remove"
        if self.row is not None and self.selection is None:
            return Record(kind=kind, themes=themes, texts=_text_at(explorer, self.row))
        if self.row is None and self.selection is not None:
            return replace(_on_selection(explorer, kind, self.selection), themes=themes)
        raise DoleancesError("Say which answers to correct: give either a row or a selection.")


@dataclass(frozen=True)
class Star:
    row: int
    starred: bool = True
    kind: Literal["star"] = "star"

    def record(self, explorer: Explorer) -> Record:
        return Record(kind="star" if self.starred else "unstar", texts=_text_at(explorer, self.row))


@dataclass(frozen=True)
class Overrule:
    """Say that a campaign is none, or that it is one after all."""

    campaign: int
    is_campaign: bool = False
    kind: Literal["overrule"] = "overrule"

    def record(self, explorer: Explorer) -> Record:
        corpus = explorer.corpus
        texts = np.flatnonzero(corpus.campaign == corpus.known_campaign(self.campaign))
        return Record(kind="restore" if self.is_campaign else "overrule", texts=pack(corpus, texts[:WITNESSES]))


@dataclass(frozen=True)
class Judge:
    """Say whether the answer given by `next_to_judge` fits the theme. It changes no membership."""

    theme: str
    row: int
    fits: bool
    kind: Literal["judge"] = "judge"

    def record(self, explorer: Explorer) -> Record:
        draw = next_draw(explorer, self.theme)
        if draw is None or explorer.corpus.answer_at(self.row) != draw[0]:
            raise DoleancesError("This is not the answer that was drawn, or it has been judged: ask for the next one.")
        verdict = replace(draw[1], fits=self.fits)
        return Record(kind="judge", themes=_refer(explorer, self.theme), verdict=verdict)


@dataclass(frozen=True)
class Undo:
    """Take back the last correction that still stands."""

    kind: Literal["undo"] = "undo"

    def record(self, explorer: Explorer) -> Record:
        if not explorer.coding.records:
            raise DoleancesError("There is no correction to undo.")
        return Record(kind="undo")


type Correction = Rename | Merge | Hide | Create | Split | Assign | Star | Overrule | Judge | Undo


def history(explorer: Explorer) -> list[Change]:
    """The corrections that stand, oldest first."""
    return list(explorer.coding.changes)


def _refer(explorer: Explorer, *wanted: str) -> tuple[Reference, ...]:
    return tuple(refer(explorer.coding.themes, theme) for theme in dict.fromkeys(map(explorer.theme, wanted)))


def _text_at(explorer: Explorer, row: int) -> str:
    corpus = explorer.corpus
    return pack(corpus, corpus.text[[corpus.answer_at(row)]])


def _on_selection(explorer: Explorer, kind: Action, selection: Selection, within: Mask | bool = True) -> Record:
    if not selection:
        raise DoleancesError("Nothing is selected: search, filter or draw a lasso first.")
    texts = np.flatnonzero((explorer.select(selection).chosen.weights > 0) & within)
    if not len(texts):
        raise DoleancesError("The selection holds no answer to correct: widen it.")
    record = Record(kind=kind, texts=pack(explorer.corpus, texts))
    return replace(record, search=selection.q, among=digest(explorer.corpus)) if selection.filters == {"q"} else record


def _free_name(explorer: Explorer, name: str, giving_up: tuple[Reference, ...] = ()) -> str:
    name = " ".join(name.split())
    if not 0 < len(name) <= LONGEST_NAME or "|" in name or any(c < " " or "\ud800" <= c <= "\udfff" for c in name):
        raise DoleancesError(f"A theme's name is plain text of 1 to {LONGEST_NAME} characters, with no “|”: change it.")
    free = {theme.id for theme in giving_up}
    if any(theme.name.casefold() == name.casefold() and theme.id not in free for theme in explorer.themes):
        raise DoleancesError(f"A theme is already named “{name}”: pick another name, or merge the two.")
    return name


def _new_id() -> str:
    # No built theme's id starts with an x: see `is_made_by_hand`.
    return f"x{secrets.token_hex(5)}"
