"""Where each word occurs, for search."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from doleances.explore.arrays import Numbers, mask_of
from doleances.text.spans import unroll
from doleances.text.splitting import describe_forms
from doleances.text.tokens import Role, Tokens

LONGEST_PAUSE = 4
"""How many punctuation marks in a row a phrase can step over."""


@dataclass(frozen=True)
class Pattern:
    """Words in a row. Commas between them do not count."""

    words: Sequence[Numbers]
    """For each place, the lines of `tokens.words` that may stand there."""
    across_sentences: bool = False


class WordIndex:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens = tokens
        count = len(tokens.word)
        one_each = np.arange(count + 1, dtype=np.int32)
        # Transposing sorts the tokens by word in linear time.
        by_word = sparse.csr_array(
            (np.ones(count, np.bool_), tokens.word, one_each), (count, len(tokens.words))
        ).tocsc()
        self._starts: Numbers = by_word.indptr
        self._places: Numbers = by_word.indices

    def texts(self, pattern: Pattern) -> Numbers:
        """The text of each occurrence."""
        if len(pattern.words) == 1:
            return self.tokens.text[self._occurrences(pattern.words[0])]
        rarest = int(np.argmin([(self._starts[words + 1] - self._starts[words]).sum() for words in pattern.words]))
        first, _ = self._grow(pattern, rarest, self._occurrences(pattern.words[rarest]))
        return self.tokens.text[first]

    def spans(self, pattern: Pattern, texts: Numbers) -> tuple[Numbers, Numbers]:
        """The first and last token of each occurrence in a few texts."""
        _, places = unroll(self.tokens.offsets[texts], self.tokens.offsets[texts + 1])
        return self._grow(pattern, 0, places[np.isin(self.tokens.word[places], pattern.words[0])])

    def starting_with(self, prefix: str) -> Numbers:
        """The words that have a form with this beginning, whatever its case and accents."""
        plain = describe_forms(pl.DataFrame({"form": [prefix]}))["plain"].item()
        return self._forms.filter(pl.col("plain").str.starts_with(plain))["word"].unique().to_numpy()

    @cached_property
    def _forms(self) -> pl.DataFrame:
        return describe_forms(self.tokens.forms)

    def _occurrences(self, words: Numbers) -> Numbers:
        runs = (self._places[self._starts[word] : self._starts[word + 1]] for word in words)
        return np.concatenate([self._places[:0], *runs], dtype=np.intp)

    def _grow(self, pattern: Pattern, known: int, places: Numbers) -> tuple[Numbers, Numbers]:
        """Extend occurrences of one of the pattern's words both ways, and keep those that match it all."""
        ends = {-1: places, 1: places}
        for slot in [*range(known + 1, len(pattern.words)), *range(known - 1, -1, -1)]:
            side = 1 if slot > known else -1
            ends[side] = self._step(ends[side], side, pattern)
            inside = ends[side].clip(0, len(self.tokens.word) - 1)
            matches = mask_of(pattern.words[slot], len(self.tokens.words))[self.tokens.word[inside]]
            kept = np.flatnonzero(matches & (inside == ends[side]))
            ends = {end: values[kept] for end, values in ends.items()}
        together = self.tokens.text[ends[-1]] == self.tokens.text[ends[1]]
        return ends[-1][together], ends[1][together]

    def _step(self, places: Numbers, side: int, pattern: Pattern) -> Numbers:
        places = places + side
        for _ in range(LONGEST_PAUSE):
            role = self.tokens.role.take(places, mode="clip")
            pauses = np.flatnonzero(role >= Role.COMMA if pattern.across_sentences else role == Role.COMMA)
            if not len(pauses):
                break
            places[pauses] += side
        return places
