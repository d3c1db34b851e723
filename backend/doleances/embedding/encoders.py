"""Encoders: from spans of text to vectors of length 1."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.embedding import transformer
from doleances.embedding.bag import Bag
from doleances.embedding.model import WordModel
from doleances.embedding.opu import Opu, SimulatedOpu, intensity
from doleances.embedding.word_table import look_up, through_opu
from doleances.text.spans import Spans
from doleances.text.tokens import Tokens
from doleances.vectors import Matrix, unit

BOREP_DIMENSIONS = 1_024
RESERVOIR = 1_024
ECHO = 0.6
"""How strongly the reservoir's state comes back in, beside a word of length 1. Under 1, old words fade."""
_REMEMBERED = 300_000


class Encoder(Protocol):
    def encode(self, spans: Spans) -> Matrix: ...


@dataclass(frozen=True)
class Pooling:
    """The weighted mean of a span's words. Each word is projected once, since the mean is linear."""

    bag: Bag
    table: Matrix

    def encode(self, spans: Spans) -> Matrix:
        return unit(self.bag.matrix(spans) @ self.table)


def opu_encoder(bag: Bag, model: WordModel, *, literal: bool = False, opu: Opu | None = None) -> Pooling:
    """Binarise each word and project it, unless the model has that done already."""
    if model.projected is None or literal or opu is not None:
        table = unit(through_opu(look_up(bag.words, model, model.vectors), model, opu or SimulatedOpu()))
    else:
        table = look_up(bag.words, model, model.projected)
    return Pooling(bag, bag.with_relatives(table))


def borep_encoder(bag: Bag, model: WordModel) -> Pooling:
    """Wieting and Kiela's Bag of Random Embedding Projections."""
    vectors = word_vectors(bag, model)
    projection = np.random.default_rng(0).uniform(-1, 1, (vectors.shape[1], BOREP_DIMENSIONS)).astype(np.float32)
    return Pooling(bag, vectors @ projection)


class EchoStateNetwork:
    """Each word enters an OPU together with the state that the words before it left. States are then pooled."""

    def __init__(self, bag: Bag, model: WordModel) -> None:
        self.bag, self.vectors = bag, word_vectors(bag, model)
        inputs = 1 + self.vectors.shape[1] + RESERVOIR
        self.medium = np.random.default_rng(0).standard_normal((2, inputs, RESERVOIR), np.float32)
        self.idle = np.square(self.medium[:, 0]).sum(axis=0)

    def encode(self, spans: Spans) -> Matrix:
        first, last = self.bag.ranges(spans)
        pooled, state = np.zeros((2, len(spans), RESERVOIR), np.float32)
        going = np.arange(len(spans))
        for step in range(int((last - first).max(initial=0))):
            unfinished = first[going] + step < last[going]
            going, state = going[unfinished], state[unfinished]
            word = self.bag.word[first[going] + step]
            # Without a constant input, |Rx|² could not tell a word from its opposite.
            speckle = intensity(np.hstack([np.ones_like(state[:, :1]), self.vectors[word], ECHO * state]), self.medium)
            speckle -= self.idle
            state = unit(speckle - speckle.mean(axis=1, keepdims=True))
            pooled[going] += self.bag.weights[word, None] * state
        return unit(pooled)


@dataclass(frozen=True)
class Transformer:
    """A sentence-transformers model's vector, beside the pooled words."""

    name: str
    tokens: Tokens
    texts: pl.Series
    words: Pooling
    share: float
    """Of a cosine, the part that is the transformer's."""
    _read: dict[str, NDArray[np.float16]] = field(default_factory=dict)
    """Stages ask for the same text again, and many clauses are whole answers."""

    def encode(self, spans: Spans) -> Matrix:
        written = spans.written(self.tokens, self.texts)
        if len(self._read) > _REMEMBERED:
            self._read.clear()
        if new := [text for text in dict.fromkeys(written) if text not in self._read]:
            self._read.update(zip(new, transformer.embed(new, self.name).astype(np.float16), strict=True))
        read = np.array([self._read[text] for text in written], np.float32)
        return unit(np.hstack([self.share**0.5 * read, (1 - self.share) ** 0.5 * self.words.encode(spans)]))


def word_vectors(bag: Bag, model: WordModel) -> Matrix:
    return bag.with_relatives(look_up(bag.words, model, model.vectors))
