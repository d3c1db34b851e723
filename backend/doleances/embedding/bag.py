"""The words that count in each text, and how much: what every encoder pools."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from doleances.embedding.kin import find_kin
from doleances.embedding.model import WordModel
from doleances.embedding.word_table import word_lines
from doleances.text.languages import Language
from doleances.text.spans import Spans, unroll
from doleances.text.tokens import Role, Tokens
from doleances.vectors import Matrix, sum_by, unit

KEYNESS_POWER = 0.6
EVERYWHERE = 0.018
"""A word that makes up this share of the answers' words has its weight halved: it tells none of them apart."""
VAGUENESS = 0.35
"""How much of its weight a word loses for being like the vague ones, and again for being listed as one."""
NEGATION = 1.5
"""Negations are common in any text, yet turn a meaning round: they count for more."""
RAREST = 1e-4
"""Added to a word's usual share, so that being rare does not by itself make a word particular."""
OPENING_WORDS = 10
FADE = 0.12
"""Past its opening words, an answer's words count less and less: people start with what matters to them."""


@dataclass(frozen=True, kw_only=True)
class Bag:
    words: pl.Series
    weights: Matrix
    """For each word."""
    places: NDArray[np.intp]
    """The tokens that count, in order."""
    word: NDArray[np.int32]
    """For each of `places`, its word. A long form counts once, as its acronym."""
    kin: csr_array
    acronyms: pl.DataFrame
    """One line of `text.acronyms.spelled_out` for each acronym whose long form was found."""

    def ranges(self, spans: Spans) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Where each span starts and ends in `word`."""
        return np.searchsorted(self.places, spans.start), np.searchsorted(self.places, spans.end)

    def matrix(self, spans: Spans) -> csr_array:
        """Spans × words."""
        first, last = self.ranges(spans)
        owner, at = unroll(first, last)
        word, lateness = self.word[at], np.maximum(at - first[owner] - OPENING_WORDS, 0).astype(np.float32)
        pointers = np.concatenate([[0], np.cumsum(last - first)])
        return csr_array((self.weights[word] / (1 + FADE * lateness), word, pointers), (len(spans), len(self.words)))

    def mass(self, spans: Spans) -> Matrix:
        """How much each span says: the length that its vector would have if its words were unrelated."""
        first, last = self.ranges(spans)
        running = np.zeros(len(self.word) + 1)
        np.cumsum(np.square(self.weights)[self.word], dtype=np.float64, out=running[1:])
        return np.sqrt(running[last] - running[first]).astype(np.float32)

    def with_relatives(self, table: Matrix) -> Matrix:
        """Beside its own meaning, give an acronym that of its long form, and a word that of its family."""
        for short, long, short_uses, uses in self.acronyms.select("short", "long", "short_uses", "uses").rows():
            table[short] = unit(short_uses * unit(table[short]) + uses * unit(table[long].sum(axis=0)))
        return unit(table + self.kin @ table)


def fill_bag(
    tokens: Tokens, copies: NDArray[np.integer], spelled_out: pl.DataFrame, model: WordModel, language: Language
) -> Bag:
    """Drop stop words, keep negations, and weigh each word by how particular it is to these answers."""
    words, places = tokens.words["word"], np.flatnonzero(tokens.role <= Role.NEGATION)
    lines = word_lines(words, model)
    vectors = unit(model.vectors[lines].astype(np.float32)) * (lines >= 0)[:, None]
    acronyms = _true_acronyms(spelled_out, vectors)
    places, word = _shorten(places, tokens.word[places], tokens.text, acronyms)
    uses = np.bincount(word, np.sqrt(copies)[tokens.text[places]], len(words))
    share = uses / max(uses.sum(), 1)
    usual = model.words["usual"].to_numpy()
    keyness = np.log1p(share / (usual[lines] * (lines >= 0) / max(usual.sum(), 1) + RAREST))
    # "Réduire les déchets" and "réduire le chauffage" differ by their subject more than they agree by their verb.
    vague = language.vague | language.more | language.less
    vagueness = np.clip(2 * vectors @ _vague_direction(model, vague), 0, 1)
    telling = 1 - VAGUENESS * vagueness
    telling[words.is_in(list(vague)).to_numpy()] *= 1 - VAGUENESS
    telling[tokens.forms.filter(pl.col("role") == Role.NEGATION)["word"].to_numpy()] = NEGATION
    weights = keyness**KEYNESS_POWER * EVERYWHERE / (EVERYWHERE + share) * telling
    return Bag(
        words=words,
        weights=weights.astype(np.float32),
        places=places,
        word=word,
        acronyms=acronyms,
        kin=find_kin(words, vectors, uses),
    )


def _vague_direction(model: WordModel, vague: frozenset[str]) -> Matrix:
    """Words like the listed vague ones are vague too."""
    listed = model.words["word"].is_in(list(vague)).to_numpy()
    return unit(unit(model.vectors[listed].astype(np.float32)).sum(axis=0))


def _true_acronyms(spelled_out: pl.DataFrame, vectors: Matrix) -> pl.DataFrame:
    """`vectors` is zero for the words that the model lacks."""
    uses = pl.col("uses")
    runs = spelled_out.group_by("short", "long", maintain_order=True).agg(pl.all().first(), uses=pl.len())
    sizes = runs["long"].list.len().cast(pl.Int64).to_numpy()
    short, words = vectors[runs["short"].to_numpy()], vectors[runs["long"].explode().drop_nulls().to_numpy()]
    long = unit(sum_by(np.repeat(np.arange(len(runs)), sizes), words, np.ones(len(words)), len(runs)))
    # Initials match by chance, but chance does not keep to one phrase, nor to one of a like meaning.
    settled = (uses > 1) & (2 * uses > uses.sum().over("short"))
    unknown = ~short.any(axis=1) & (sizes > 2)
    true = (pl.col("likeness") >= pl.when(settled).then(0.28).otherwise(0.6)) | (settled & pl.Series(unknown))
    return (
        runs.with_columns(likeness=(short * long).sum(axis=1))
        .filter(true)
        .sort("short_uses", "uses", descending=True, maintain_order=True)
        .unique("short", keep="first", maintain_order=True)
    )


def _shorten(
    places: NDArray[np.intp], word: NDArray[np.int32], text: NDArray[np.int32], acronyms: pl.DataFrame
) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Put each acronym in the place of its long form."""
    kept = np.ones(len(word), bool)
    openers = np.flatnonzero(np.isin(word, acronyms["long"].list.first().to_numpy(), kind="table"))
    for short, long in acronyms.select("short", "long").rows():
        at = openers[openers + len(long) <= len(word)]
        for step, wanted in enumerate(long):
            at = at[(word[at + step] == wanted) & kept[at + step]]
        at = at[text[places[at]] == text[places[at + len(long) - 1]]]
        word[at] = short
        kept[at[:, None] + np.arange(1, len(long))] = False
    return places[kept], word[kept]
