"""An encoder followed by the PCA that was fitted to it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from doleances.embedding.bag import Bag
from doleances.embedding.encoders import Encoder
from doleances.embedding.space import Space
from doleances.text.spans import Spans
from doleances.text.tokens import Tokens
from doleances.vectors import Matrix, spread_sample

COMPONENTS = 96
"""Themes use them all: the first 50 cannot tell the rarer subjects apart."""
MAP_COMPONENTS = 50
FITTED_ON = 5_000
_NUMBERS_A_BATCH = 2_000_000
"""Spans are encoded a batch at a time, so that answers × 15,000 numbers are never held."""


@dataclass(frozen=True)
class Placer:
    encoder: Encoder
    space: Space

    @classmethod
    def fit(cls, encoder: Encoder, answers: Spans) -> Self:
        sample = encoder.encode(answers[spread_sample(len(answers), FITTED_ON)])
        # With the origin among them, even one answer has a direction away from the mean.
        return cls(encoder, Space.fit(np.vstack([sample, np.zeros_like(sample[:1])]), COMPONENTS))

    def __call__(self, spans: Spans) -> Matrix:
        placed, batch = np.empty((len(spans), COMPONENTS), np.float32), _NUMBERS_A_BATCH // len(self.space.mean)
        for at in range(0, len(spans), batch):
            placed[at : at + batch] = self.space.place(self.encoder.encode(spans[at : at + batch]))
        return placed

    def words(self, bag: Bag, tokens: Tokens) -> Matrix:
        """Each word placed alone, times its weight. Their sum places a query, with no encoder at hand."""
        token = np.full(len(bag.words), -1)
        token[bag.word] = bag.places
        used = token >= 0
        placed = np.zeros((len(token), COMPONENTS), np.float32)
        placed[used] = self(Spans(tokens.text[token[used]], token[used], token[used] + 1))
        return placed[:, :MAP_COMPONENTS] * bag.weights[:, None]
