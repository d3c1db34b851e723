"""The clauses that themes are made of."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.spans import Spans, unroll
from doleances.text.stance import Stances
from doleances.text.tokens import Role, Tokens
from doleances.vectors import Indices, Matrix, lengths, unit

ASIDE_BELOW = 0.13
"""A clause with less than this share of the mass of its answer's heaviest is an aside, and no idea."""
CONTEXT = 2.5
"""The pull of an answer on its clauses, shared among them. It keeps a request of two clauses in one theme."""
LIST_ITEM = 2
"""A clause of no more words than this may be an item in a list ("santé, éducation"), which nothing pulls."""
OPENING = 2
"""A lone negation answers the question in this many first clauses. Further on, it is a turn of phrase."""
MANY = 4
LATER = 1.5
"""How much less each further idea of an answer counts: people start with what matters most to them."""

type Place = Callable[[Spans], Matrix]
"""Gives spans their principal components. A span that those do not account for comes out short."""


@dataclass(frozen=True, kw_only=True)
class Material:
    """The answers, as themes read them."""

    texts: pl.Series
    copies: NDArray[np.integer]
    tokens: Tokens
    stances: Stances
    vague: NDArray[np.bool_]
    """For each word, whether it has no subject of its own."""
    counted: NDArray[np.int32]
    """For each token, the word that it counts as, or -1 for a stop word or a negation."""
    weights: Matrix
    """For each word."""
    look_up_words: Callable[[], Matrix]
    vectors: NDArray[np.float16]
    place: Place
    from_sentences: float
    """The share of a vector that comes from a transformer, and not from pooled words."""

    @cached_property
    def word_vectors(self) -> Matrix:
        """With a last line of zeros, for the word -1. They are looked up late, so that the layout need not wait."""
        return np.pad(self.look_up_words(), ((0, 1), (0, 0)))


@dataclass(frozen=True, kw_only=True)
class Ideas:
    spans: Spans
    stance: NDArray[np.int8]
    refusal: NDArray[np.bool_]
    """It is a negation and nothing else: "Aucun"."""
    strength: Matrix
    """Ranks the ideas of one answer."""
    weight: Matrix
    """Its say in where themes lie. Long answers count for more, but not in proportion."""
    context: Matrix

    def __len__(self) -> int:
        return len(self.spans)

    def __getitem__(self, chosen: slice | NDArray[np.integer] | NDArray[np.bool_]) -> Self:
        return type(self)(**{name: values[chosen] for name, values in vars(self).items()})

    def vectors(self, material: Material) -> Matrix:
        own = material.place(self.spans)
        size = lengths(own)[:, None]
        return unit(
            own + size * self.context[:, None] * unit(material.vectors[self.spans.text].astype(np.float32))
        ) * np.minimum(size, 1)

    def words(self, material: Material, *, vague: bool = True) -> tuple[Indices, Indices, NDArray[np.int32]]:
        """The idea, the place and the word of each of their tokens that counts, with or without the `vague` ones."""
        idea, token = unroll(self.spans.start, self.spans.end)
        word = material.counted[token]
        kept = (word >= 0) if vague else (word >= 0) & ~material.vague[word]
        return idea[kept], token[kept], word[kept]

    def voiced(self, copies: NDArray[np.integer], campaign: NDArray[np.integer]) -> Self:
        """A text's copies add to its weight, but not in proportion, and a whole campaign weighs as one answer."""
        voice = np.where(campaign > 0, copies / np.bincount(campaign, copies)[campaign], np.sqrt(copies))
        return replace(self, weight=self.weight * voice.astype(np.float32)[self.spans.text])

    def leading(self) -> Spans:
        """The strongest idea of each answer that has many."""
        many = self[np.bincount(self.spans.text)[self.spans.text] >= MANY]
        return many.spans[many.strength == many.best_of_answer(many.strength)]

    def best_of_answer(self, values: Matrix) -> Matrix:
        """For each idea, the highest value among those of its answer."""
        first = np.diff(self.spans.text, prepend=-1) > 0
        return np.asarray(np.maximum.reduceat(values, np.flatnonzero(first))[np.cumsum(first) - 1])

    def batches(self, size: int) -> list[Self]:
        """Of about this size, with the ideas of one answer kept together."""
        starts = np.unique(np.searchsorted(self.spans.text, self.spans.text[::size]))
        return [self[start:end] for start, end in pairwise([*starts, len(self)])]

    def sample(self, most: int) -> Self:
        """Whole answers, to show what is listed side by side. Spaced by weight, so no much-repeated one is missed."""
        if len(self) <= most:
            return self
        text = self.spans.text
        mean = np.bincount(text, self.weight) / np.maximum(np.bincount(text), 1)
        step = self.weight.sum(dtype=np.float64) / most
        times = np.diff(np.floor(np.cumsum(mean) / step + 0.5), prepend=0)
        if not times.any():  # One answer may have more ideas than that.
            return self[:most]
        chosen = self[times[text] > 0]
        scale = times[chosen.spans.text] * step / mean[chosen.spans.text]
        return replace(chosen, weight=(chosen.weight * scale).astype(np.float32))


def find_ideas(material: Material, clauses: Spans, mass: Matrix) -> Ideas:
    """`mass` is how much each clause says."""
    tokens, copies = material.tokens, material.copies
    words = clauses.count(
        ((material.counted >= 0) & ~material.vague[material.counted]) | (tokens.role == Role.NEGATION)
    )
    refusal = clauses.count(tokens.role == Role.NEGATION) == clauses.end - clauses.start
    refusal &= np.arange(len(clauses)) - np.searchsorted(clauses.text, clauses.text) < OPENING
    item = (words <= LIST_ITEM) & (clauses.count(_stand_alone(material)[tokens.word]) > 0)
    nothing_better = np.bincount(clauses.text, words)[clauses.text] == 0
    mass = np.where((words > 0) | nothing_better, mass, mass * ASIDE_BELOW / 2)
    heaviest = np.zeros(len(copies), np.float32)
    np.maximum.at(heaviest, clauses.text, mass)
    kept = (mass > 0) & (refusal | (mass >= ASIDE_BELOW * heaviest[clauses.text]))
    spans, mass = clauses[kept], mass[kept]
    count, total = np.bincount(spans.text), np.bincount(spans.text, mass)
    rank = np.arange(len(spans)) - (np.cumsum(count) - count)[spans.text]
    others = count[spans.text] - 1
    return Ideas(
        spans=spans,
        stance=material.stances.read(spans),
        refusal=refusal[kept],
        strength=(mass / (1 + LATER * rank)).astype(np.float32),
        weight=(mass / np.sqrt(total[spans.text])).astype(np.float32),
        context=np.where(item[kept] | refusal[kept] | (others == 0), 0, CONTEXT / np.maximum(others, 1)).astype(
            np.float32
        ),
    )


def _stand_alone(material: Material) -> NDArray[np.bool_]:
    """The words that are enough for an answer: "La santé"."""
    tokens, whole = material.tokens, Spans.whole(material.tokens)
    token = whole[whole.end - whole.start <= 4].tokens()
    token = token[tokens.role[token] == Role.CONTENT]
    alone = np.bincount(tokens.word[token], material.copies[tokens.text[token]], len(tokens.words)) > 1
    return alone & ~material.vague
