"""Where "none" is a way to answer, the ideas that say so in other words: "on paie déjà trop d'impôts"."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from doleances.text.stance import AGAINST
from doleances.themes.ideas import Ideas, Material
from doleances.vectors import Matrix

TYPICAL_FROM = 0.3
"""Of the ideas that are against something and use a word, the share that are in the theme "none"."""
DOUBT = 5
"""Added to a word's uses: a few prove little."""


@dataclass(frozen=True)
class Refusals:
    typical: Matrix
    """For each word, from 0 to 1."""

    @classmethod
    def learn(cls, ideas: Ideas, refusing: NDArray[np.bool_], material: Material) -> Self:
        against = ideas.stance == AGAINST
        idea, _, word = ideas[against].words(material)
        inside, uses = (np.bincount(word, among, len(material.weights)) for among in (refusing[against][idea], None))
        return cls(np.minimum(inside / (uses + DOUBT) / TYPICAL_FROM, 1).astype(np.float32))

    def match(self, ideas: Ideas, material: Material) -> Matrix:
        """How far each idea is against something, in the words of those who answer "none"."""
        against, match = ideas.stance == AGAINST, np.zeros(len(ideas), np.float32)
        idea, _, word = ideas[against].words(material)
        weight, count = material.weights[word], int(against.sum())
        typical = np.bincount(idea, weight * self.typical[word], count)
        match[against] = typical / np.maximum(np.bincount(idea, weight, count), 1e-9)
        return np.maximum(match, ideas.refusal)
