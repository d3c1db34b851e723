"""Minority views: small, coherent groups of answers that the big themes hide."""

from dataclasses import dataclass

from doleances.explore.answers import Answer
from doleances.explore.explorer import View


@dataclass(frozen=True, kw_only=True)
class Minority:
    id: int
    name: str
    count: int
    share: float
    quotes: tuple[Answer, ...]


def minority_views(view: View, count: int = 12) -> list[Minority]:
    return []
