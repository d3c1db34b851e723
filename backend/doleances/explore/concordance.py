"""Find words in a row through a map's index.

A large map has tens of millions of tokens, so they are looked up here a few at a time, and never all at once as
`Tokens.word`, `role` and `text` do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.explore.arrays import Mask, Numbers, mask_of
from doleances.text.spans import unroll
from doleances.text.splitting import describe_forms
from doleances.text.tokens import Role, Tokens
from doleances.workspace.indexes import WordIndex

LONGEST_PAUSE = 4
"""How many punctuation marks in a row a phrase can step over."""
_BATCH = 100_000
"""Few enough occurrences to stay in the processor's cache."""


@dataclass(frozen=True)
class Pattern:
    """Words in a row. Commas between them do not count."""

    words: Sequence[Numbers]
    """For each place, the lines of `tokens.words` that may stand there."""
    across_sentences: bool = False
    last_forms: Mask | None = None
    """For each line of `tokens.forms`, whether the last word may be written so. Any will do by default."""


def words_at(tokens: Tokens, places: Numbers) -> Numbers:
    return np.asarray(tokens.forms["word"], np.int32).take(tokens.form.take(places, mode="clip"))


def roles_at(tokens: Tokens, places: Numbers) -> Numbers:
    return np.asarray(tokens.forms["role"], np.uint8).take(tokens.form.take(places, mode="clip"))


def texts_at(tokens: Tokens, places: Numbers) -> Numbers:
    return np.searchsorted(tokens.offsets, places, "right") - 1


class Concordance:
    def __init__(self, tokens: Tokens, index: WordIndex) -> None:
        self._tokens, self._index = tokens, index
        self.lengths: Numbers = index.lengths

    def texts(self, pattern: Pattern) -> Mask:
        """For each text, whether it has the pattern."""
        starts = self._index.starts
        rarest = int(np.argmin([(starts[words + 1] - starts[words]).sum() for words in pattern.words]))
        runs = [self._index.places[starts[word] : starts[word + 1]] for word in pattern.words[rarest]]
        places = np.concatenate([self._index.places[:0], *runs])
        texts = np.zeros(len(self._tokens), np.bool_)
        for start in range(0, len(places), _BATCH):
            found, _ = self._grow(pattern, rarest, places[start : start + _BATCH].astype(np.intp))
            texts[self._texts_at(found)] = True
        return texts

    def spans(self, pattern: Pattern, texts: Numbers) -> tuple[Numbers, Numbers]:
        """The first and last token of each occurrence in a few texts."""
        _, places = unroll(self._tokens.offsets[texts], self._tokens.offsets[texts + 1])
        return self._grow(pattern, 0, places[np.isin(words_at(self._tokens, places), pattern.words[0])])

    def starting_with(self, prefix: str) -> Mask:
        """For each form, whether it or its word begins so, whatever the case and accents.

        Not the word's other forms: one "ecore" must not bring every "encore" into a search for "eco*".
        """
        plain = _plain(pl.Series([prefix])).item()
        forms, words = (each.str.starts_with(plain).to_numpy() for each in self._spellings)
        begins: Mask = forms | words[self._tokens.forms["word"].to_numpy()]
        return begins

    @cached_property
    def _spellings(self) -> tuple[pl.Series, pl.Series]:
        return _plain(self._tokens.forms["form"]), _plain(self._tokens.words["word"])

    @cached_property
    def _beginnings(self) -> tuple[Numbers, NDArray[np.uint64], Numbers]:
        """The texts that have a token, then for each 64 tokens: a bit where one begins, and the last begun before."""
        texts = np.flatnonzero(np.diff(self._tokens.offsets))
        first = self._tokens.offsets[texts]
        bits = np.zeros(len(self._tokens.form) // 64 + 1, np.uint64)
        np.add.at(bits, first >> 6, np.uint64(1) << (first & 63).astype(np.uint64))
        begun = np.bitwise_count(bits)
        return texts, bits, begun.cumsum(dtype=np.intp) - begun - 1

    def _texts_at(self, places: Numbers) -> Numbers:
        """As `texts_at`, several times faster for the millions of places of a word such as "the"."""
        texts, bits, before = self._beginnings
        block = places >> 6
        found: Numbers = texts[before[block] + np.bitwise_count(bits[block] << (~places & 63).view(np.uint64))]
        return found

    def _grow(self, pattern: Pattern, known: int, places: Numbers) -> tuple[Numbers, Numbers]:
        """Extend occurrences of one of the pattern's words both ways, and keep those that match it all."""
        tokens, ends = self._tokens, {-1: places, 1: places}
        for slot in [*range(known + 1, len(pattern.words)), *range(known - 1, -1, -1)]:
            side = 1 if slot > known else -1
            ends[side], forms = self._step(ends[side], side, pattern)
            fits = mask_of(pattern.words[slot], len(tokens.words))[tokens.forms["word"].to_numpy()]
            kept = np.flatnonzero(fits[forms])
            ends = {end: values[kept] for end, values in ends.items()}
        first, last = ends[-1], ends[1]
        if len(pattern.words) > 1:
            # This also drops what has stepped out of the first or the last text.
            together = texts_at(tokens, first) == texts_at(tokens, last)
            first, last = first[together], last[together]
        if pattern.last_forms is not None:
            allowed = pattern.last_forms[tokens.form[last]]
            first, last = first[allowed], last[allowed]
        return first, last

    def _step(self, places: Numbers, side: int, pattern: Pattern) -> tuple[Numbers, Numbers]:
        """The next token on that side that is no pause, and its form."""
        roles = self._tokens.forms["role"].to_numpy()
        is_pause = roles >= Role.COMMA if pattern.across_sentences else roles == Role.COMMA
        places = places + side
        forms = self._tokens.form.take(places, mode="clip")
        pausing = np.flatnonzero(is_pause[forms])
        for _ in range(LONGEST_PAUSE):
            places[pausing] += side
            forms[pausing] = self._tokens.form.take(places[pausing], mode="clip")
            pausing = pausing[is_pause[forms[pausing]]]
        return places, forms


def _plain(spellings: pl.Series) -> pl.Series:
    return describe_forms(spellings.to_frame("form"))["plain"]
