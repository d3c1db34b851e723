"""Whether an idea has each word of a name, or a word close to it. A count is read by its name."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from doleances.text.spans import Spans, unroll
from doleances.text.stance import NEITHER
from doleances.text.tokens import Role
from doleances.themes.ideas import Ideas, Material
from doleances.themes.phrases import MOST_TOKENS, MOST_WORDS
from doleances.vectors import Indices, Matrix

DOUBTFUL, SURE = 0.3, 0.7
"""Of members with a match this low, under half fit their theme's name. With one this high, over nine in ten do."""
EXACT = 0.85
"""Only the same words, or their family, match so well. Below it, "sécheresse" would match "inondation"."""
WITNESSES = 80
"""How many of a theme's ideas are read to tell what share of it a name covers."""


@dataclass(frozen=True, kw_only=True)
class Wordings:
    """What each name asks of an idea."""

    words: NDArray[np.int32]
    """Names × words, the most needed first."""
    needs: Matrix
    """From 1 down to 0: a vague word, or one that most answers use, nearly goes without saying."""
    stances: NDArray[np.int8]
    negated: NDArray[np.bool_]

    @classmethod
    def of(cls, names: Spans, material: Material) -> Self:
        token = np.minimum(names.start[:, None] + np.arange(MOST_TOKENS), names.end[:, None] - 1)
        words = material.counted[token]
        weights = np.where((words >= 0) & (np.diff(token, prepend=-1) > 0), material.weights[words], 0)
        heaviest = np.argsort(-weights, axis=1, kind="stable")[:, :MOST_WORDS]
        words, weights = (np.take_along_axis(table, heaviest, axis=1) for table in (words, weights))
        return cls(
            words=words,
            needs=np.sqrt(weights / np.maximum(weights[:, :1], 1e-9)),
            stances=material.stances.read(names),
            negated=(material.tokens.role[token] == Role.NEGATION).any(axis=1),
        )

    def __getitem__(self, chosen: Indices) -> Self:
        return type(self)(**{name: values[chosen] for name, values in vars(self).items()})

    @property
    def only_refuse(self) -> NDArray[np.bool_]:
        """The names that are a negation and nothing else: "Aucun"."""
        return np.equal(self.needs[:, 0], 0)

    def opposed(self, name: Indices, ideas: Ideas) -> NDArray[np.bool_]:
        """A name that states a wish does not count those who wish the opposite."""
        return self.stances[name] * ideas.stance < 0

    def match(self, name: Indices, ideas: Ideas, material: Material) -> Matrix:
        """For each idea and its name, how near it comes to the word that it lacks most. At 1 it lacks none."""
        idea, _, word = ideas.words(material)
        used = np.zeros(len(material.word_vectors), bool)
        used[word] = True
        named, column = np.unique(self.words, return_inverse=True)
        likeness, line = material.word_vectors[used] @ material.word_vectors[named].T, (np.cumsum(used) - 1)[word]
        match = np.ones(len(ideas), np.float32)
        for columns, needs in zip(column.T, self.needs.T, strict=True):
            # Most names have one word or two, so each round has fewer ideas to look at.
            asked = (needs > 0)[name[idea]]
            idea, line, nearest = idea[asked], line[asked], np.zeros(len(ideas), np.float32)
            np.maximum.at(nearest, idea, likeness[line, columns[name[idea]]])
            match = np.minimum(match, 1 - needs[name] * (1 - nearest))
        match = np.where(self.negated[name] & (ideas.stance == NEITHER), np.minimum(match, DOUBTFUL), match)
        return np.where(self.only_refuse[name], ideas.refusal, match * ~self.opposed(name, ideas))

    def coverage(
        self, asked: Indices, ideas: Ideas, theme: Indices, material: Material, *, exact: bool = False
    ) -> Matrix:
        """The share of theme `asked[i]` that name `i` fits, or that has its `exact` words. `theme` is each idea's."""
        order = np.argsort(theme, kind="stable")
        first = np.searchsorted(theme[order], asked)
        size = np.searchsorted(theme[order], asked, "right") - first
        read = np.minimum(size, WITNESSES)
        name, step = unroll(np.zeros_like(read), read)
        witnesses = ideas[order[first[name] + step * size[name] // read[name]]]
        match = self.match(name, witnesses, material)
        fitting = (match >= EXACT if exact else sureness(match)) * witnesses.weight
        totals = np.bincount(name, witnesses.weight, len(asked))
        return (np.bincount(name, fitting, len(asked)) / np.maximum(totals, 1e-9)).astype(np.float32)


def sureness(match: Matrix) -> Matrix:
    return np.clip((match - DOUBTFUL) / (SURE - DOUBTFUL), 0, 1)
