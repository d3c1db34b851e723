"""The clauses that themes are made of."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from doleances.text.spans import Spans
from doleances.vectors import Matrix, lengths, unit

ASIDE_BELOW = 0.3
"""A clause with less than this share of the mass of its answer's heaviest is an aside, and no idea."""
CONTEXT = 1.5
"""The pull of an answer on its clauses, shared among them. It keeps a request of two clauses in one theme."""
LIST_ITEM = 2
"""A clause of no more words than this stands alone, as in "santé, éducation"."""
LATER = 0.1
"""How much less each further idea of an answer counts."""

type Place = Callable[[Spans], Matrix]
"""Gives spans their principal components. A span that those do not account for comes out short."""


@dataclass(frozen=True, kw_only=True)
class Ideas:
    spans: Spans
    stance: NDArray[np.int8]
    strength: Matrix
    """Ranks the ideas of one answer."""
    weight: Matrix
    """Its say in where themes lie. Copies and long answers count for more, but not in proportion."""
    context: Matrix

    def __len__(self) -> int:
        return len(self.spans)

    def __getitem__(self, chosen: slice | NDArray[np.integer] | NDArray[np.bool_]) -> Self:
        return type(self)(**{name: values[chosen] for name, values in vars(self).items()})

    def vectors(self, place: Place, answers: Matrix) -> Matrix:
        own = place(self.spans)
        size = lengths(own)[:, None]
        return unit(own + size * self.context[:, None] * answers[self.spans.text]) * np.minimum(size, 1)

    def sample(self, most: int) -> Self:
        """Evenly spaced by weight, so that no much-repeated idea is missed."""
        if len(self) <= most:
            return self
        running = np.cumsum(self.weight, dtype=np.float64)
        step = running[-1] / most
        chosen, times = np.unique(np.searchsorted(running, (np.arange(most) + 0.5) * step), return_counts=True)
        return replace(self[chosen], weight=(times * step).astype(np.float32))


def find_ideas(
    clauses: Spans, mass: Matrix, words: NDArray[np.integer], stance: NDArray[np.int8], copies: NDArray[np.integer]
) -> Ideas:
    """`mass`, `words` (how many have a subject) and `stance` are each clause's. `copies` are each text's."""
    mass = np.where(words > 0, mass, mass * ASIDE_BELOW / 2)
    heaviest = np.zeros(len(copies), np.float32)
    np.maximum.at(heaviest, clauses.text, mass)
    kept = (mass > 0) & (mass >= ASIDE_BELOW * heaviest[clauses.text])
    spans, mass = clauses[kept], mass[kept]
    count, total = np.bincount(spans.text), np.bincount(spans.text, mass)
    rank = np.arange(len(spans)) - (np.cumsum(count) - count)[spans.text]
    others = count[spans.text] - 1
    return Ideas(
        spans=spans,
        stance=stance[kept],
        strength=(mass / (1 + LATER * rank)).astype(np.float32),
        weight=(mass * np.sqrt(copies[spans.text] / total[spans.text])).astype(np.float32),
        context=np.where(words[kept] > LIST_ITEM, CONTEXT * (others > 0) / np.maximum(others, 1), 0).astype(np.float32),
    )
