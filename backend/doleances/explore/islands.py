from dataclasses import dataclass

from doleances.explore.arrays import Numbers


@dataclass(frozen=True)
class Island:
    texts: Numbers


def find_islands(corpus: object) -> list[Island]:
    return []
