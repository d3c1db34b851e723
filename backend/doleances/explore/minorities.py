"""Minority views: small, coherent groups of answers that the big themes hide."""

from dataclasses import dataclass

from doleances.explore.answers import Answer, describe
from doleances.explore.explorer import View
from doleances.explore.quotes import distinct_texts
from doleances.explore.statistics import share_of

QUOTES = 3


@dataclass(frozen=True, kw_only=True)
class Minority:
    id: int
    """`Selection(minority=id)` selects it."""
    name: str
    """The phrases most particular to it."""
    count: int
    share: float
    """Of the view's answers that say something."""
    quotes: tuple[Answer, ...]


def minority_views(view: View, count: int = 12) -> list[Minority]:
    """Those with an answer in the view, the clearest first. They are leads to read, and owe nothing to the themes."""
    weights, said = view.chosen.weights, view.base
    found: list[Minority] = []
    for number, island in enumerate(view.corpus.islands, 1):
        texts = island.texts[weights[island.texts] > 0]
        if len(texts) and len(found) < count:
            answers = int(weights[texts].sum())
            quotes = tuple(describe(view, view.chosen.first[distinct_texts(view, texts[: 10 * QUOTES])[:QUOTES]]))
            found.append(
                Minority(id=number, name=island.name, count=answers, share=share_of(answers, said), quotes=quotes)
            )
    return found
