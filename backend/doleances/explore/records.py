"""Corrections as they are stored. Every later release must read them: add fields, with defaults, and change none.

A record holds no row, text or cluster number, since a rebuild changes them all. It knows a text by its fingerprint,
and a theme by its name and a sample of its members.
"""

import base64
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal, Self, get_args

import numpy as np

from doleances.errors import DoleancesError
from doleances.explore.arrays import Numbers, find, lowest
from doleances.explore.corpus import Corpus
from doleances.explore.themes import Theme, Themes

FORMAT = 1
WITNESSES = 200
"""How many members a record keeps of each theme that it names."""
SAME_THEME = 0.5
"""The F1 between two themes' members from which they are taken for one theme, before and after a rebuild."""

type Action = Literal[
    "rename", "merge", "hide", "show", "create", "split", "add", "remove",
    "star", "unstar", "overrule", "restore", "judge", "undo",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Reference:
    """A theme, as it stood when the correction was made."""

    id: str
    name: str
    top_level: bool
    witnesses: str
    """Its members with the lowest fingerprints, packed."""
    share: float
    """Its members' share of the map's texts."""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """Whether an answer drawn at random fits a theme."""

    member: bool
    fits: bool
    members: int
    others: int
    """With `members`, how many answers the draw was from."""
    state: str
    """A digest of the theme's members at the time."""


@dataclass(frozen=True, kw_only=True)
class Record:
    kind: Action
    at: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    themes: tuple[Reference, ...] = ()
    name: str = ""
    new_id: str = ""
    """The id of the theme that it makes."""
    texts: str = ""
    """The texts that it bears on, packed."""
    search: str = ""
    """The search that found those texts, to be run again on later answers."""
    among: str = ""
    """A digest of the texts that the search ran on."""
    verdict: Verdict | None = None

    def to_json(self) -> dict[str, Any]:
        return {"format": FORMAT, **{name: value for name, value in asdict(self).items() if value}}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        try:
            known = stored["format"] <= FORMAT and stored["kind"] in get_args(Action.__value__)
            values = {name: value for name, value in stored.items() if name != "format"}
            values["themes"] = tuple(Reference(**each) for each in stored.get("themes", ()))
            values["verdict"] = Verdict(**stored["verdict"]) if "verdict" in stored else None
            record = cls(**values)
        except KeyError, TypeError:
            known = False
        if not known:
            raise DoleancesError("A correction to this map is damaged or from a newer release: upgrade doleances.")
        return record


def standing(records: list[Record]) -> tuple[Record, ...]:
    """Those that no undo has taken back."""
    kept: list[Record] = []
    for record in records:
        if record.kind == "undo":
            del kept[-1:]
        else:
            kept.append(record)
    return tuple(kept)


def pack(corpus: Corpus, texts: Numbers) -> str:
    """Base64 of the texts' fingerprints, sorted, in eight little-endian bytes each."""
    return base64.b64encode(np.sort(corpus.fingerprints[texts]).tobytes()).decode()


def unpack(corpus: Corpus, packed: str) -> Numbers:
    """Those of the packed texts that the map still has, sorted."""
    order, fingerprints = corpus.by_fingerprint
    places, found = find(fingerprints, np.frombuffer(base64.b64decode(packed), "<u8"))
    return np.sort(order[places[found]])


def digest(corpus: Corpus, texts: Numbers | slice = slice(None)) -> str:
    """Equal for the same texts with the same numbers of copies, in any order."""
    return f"{(corpus.fingerprints[texts] * corpus.copies[texts].astype(np.uint64)).sum():016x}"


def refer(themes: Themes, theme: Theme) -> Reference:
    corpus, members = themes.corpus, themes.texts(theme.id)
    return Reference(
        id=theme.id,
        name=theme.name,
        top_level=theme.parent is None,
        witnesses=pack(corpus, members[lowest(corpus.fingerprints[members], WITNESSES)]),
        share=len(members) / len(corpus.written),
    )


def resolve(themes: Themes, reference: Reference, claims: dict[str, str]) -> Theme | None:
    """The theme that now holds what the reference held, if any does.

    `claims` gives the reference that each theme was last taken for. Where a rebuild has joined two themes, the
    corrections to the second must not overwrite those to the first.
    """
    witnesses = unpack(themes.corpus, reference.witnesses)

    def recall(theme: Theme) -> float:
        return float(find(themes.texts(theme.id), witnesses)[1].mean()) if len(witnesses) else 0.0

    def likeness(theme: Theme) -> float:
        # F1, on shares rather than sizes since the map may have grown. A theme of the same level wins a close call.
        share = len(themes.members[theme.id]) / len(themes.corpus.written)
        level = 1 if reference.top_level == (theme.parent is None) else 0.8
        return level * 2 * recall(theme) * min(reference.share, share) / (reference.share + share or 1)

    same = themes.by_id.get(reference.id)
    if same and (is_made_by_hand(same) or not len(witnesses) or recall(same) >= SAME_THEME):
        return same
    free = (theme for theme in themes.by_id.values() if claims.get(theme.id, reference.id) == reference.id)
    best = max(free, key=likeness, default=None)
    return best if best and likeness(best) >= SAME_THEME else same


def is_made_by_hand(theme: Theme) -> bool:
    return theme.id.startswith("x")
