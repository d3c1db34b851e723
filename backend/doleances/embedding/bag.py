"""The words that count in each text, and how much: what every encoder pools."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from doleances.embedding.model import WordModel
from doleances.embedding.word_table import look_up, word_lines
from doleances.text.spans import Spans, unroll
from doleances.text.tokens import Role, Tokens
from doleances.vectors import Matrix, unit

KEYNESS_POWER = 0.7
EVERYWHERE = 0.012
"""A word that makes up this share of the answers' words has its weight halved: it tells none of them apart."""
RAREST = 2e-5
SAME_THING_FROM = {2: 0.6, 3: 0.45}
"""The cosine from which a run of words is an acronym's long form. Two initials match by chance more than three."""


@dataclass(frozen=True, kw_only=True)
class Bag:
    words: pl.Series
    weights: Matrix
    """For each word."""
    places: NDArray[np.intp]
    """The tokens that count, in order."""
    word: NDArray[np.int32]
    """For each of `places`, its word. A long form counts once, as its acronym."""
    acronyms: pl.DataFrame
    """One line of `text.acronyms.spelled_out` for each acronym whose long form was found."""

    def ranges(self, spans: Spans) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Where each span starts and ends in `word`."""
        return np.searchsorted(self.places, spans.start), np.searchsorted(self.places, spans.end)

    def matrix(self, spans: Spans) -> csr_array:
        """Spans × words."""
        first, last = self.ranges(spans)
        word = self.word[unroll(first, last)[1]]
        pointers = np.concatenate([[0], np.cumsum(last - first)])
        return csr_array((self.weights[word], word, pointers), shape=(len(spans), len(self.words)))

    def mass(self, spans: Spans) -> Matrix:
        """How much each span says: the length that its vector would have if its words were unrelated."""
        first, last = self.ranges(spans)
        return np.sqrt(self._squares[last] - self._squares[first]).astype(np.float32)

    def with_long_forms(self, table: Matrix) -> Matrix:
        """Give each acronym the meaning of its long form beside its own."""
        for short, long in self.acronyms.select("short", "long").rows():
            table[short] = unit(unit(table[short]) + unit(table[long].sum(axis=0)) / 2)
        return table

    @cached_property
    def _squares(self) -> NDArray[np.float64]:
        return np.concatenate([[0], np.cumsum(np.square(self.weights)[self.word], dtype=np.float64)])


def fill_bag(tokens: Tokens, copies: NDArray[np.integer], spelled_out: pl.DataFrame, model: WordModel) -> Bag:
    """Drop stop words, keep negations, and weigh each word by how particular it is to these answers."""
    words, places = tokens.words["word"], np.flatnonzero(tokens.role <= Role.NEGATION)
    acronyms = _true_acronyms(spelled_out, words, model)
    places, word = _shorten(places, tokens.word[places], tokens.text, acronyms)
    uses = np.bincount(word, np.sqrt(copies)[tokens.text[places]], len(words))
    share = uses / max(uses.sum(), 1)
    usual = model.words["usual"].to_numpy() / max(model.words["usual"].sum(), 1)
    lines = word_lines(words, model)
    keyness = np.log1p(share / (np.where(lines >= 0, usual[lines], 0) + RAREST))
    weights = keyness**KEYNESS_POWER * EVERYWHERE / (EVERYWHERE + share)
    return Bag(words=words, weights=weights.astype(np.float32), places=places, word=word, acronyms=acronyms)


def _true_acronyms(spelled_out: pl.DataFrame, words: pl.Series, model: WordModel) -> pl.DataFrame:
    runs = spelled_out.group_by("short", "long", maintain_order=True).agg(pl.col("start", "end").first(), uses=pl.len())
    runs = runs.filter((pl.col("uses") > 1) | (pl.col("long").list.len() > 2))
    if runs.is_empty():
        return runs
    sizes = runs["long"].list.len().cast(pl.Int64).to_numpy()
    short = look_up(words.gather(runs["short"]), model, model.vectors)
    long = np.add.reduceat(look_up(words.gather(runs["long"].explode()), model, model.vectors), sizes.cumsum() - sizes)
    likeness = (short * unit(long)).sum(axis=1)
    # The model has nothing to say of an acronym that it has never seen, but repeated use has.
    repeated = (word_lines(words.gather(runs["short"]), model) < 0) & (sizes > 2) & (runs["uses"].to_numpy() > 1)
    true = repeated | (likeness >= np.where(sizes > 2, SAME_THING_FROM[3], SAME_THING_FROM[2]))
    return (
        runs.filter(true)
        .sort("uses", descending=True, maintain_order=True)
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
