"""Find words in a row through a map's index.

A large map has tens of millions of tokens, so they are looked up here a few at a time, and never all at once as
`Tokens.word`, `role` and `text` do.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from doleances.explore.arrays import Mask, Numbers, mask_of
from doleances.text.spans import unroll
from doleances.text.splitting import describe_forms
from doleances.text.tokens import Role, Tokens
from doleances.workspace.answer_map import AnswerMap
from doleances.workspace.indexes import WordIndex

LONGEST_PAUSE = 4
"""How many punctuation marks in a row a phrase can step over."""


@dataclass(frozen=True)
class Pattern:
    """Words in a row. Commas between them do not count."""

    words: Sequence[Numbers]
    """For each place, the lines of `tokens.words` that may stand there."""
    across_sentences: bool = False


def words_at(tokens: Tokens, places: Numbers) -> Numbers:
    return np.asarray(tokens.forms["word"], np.int32).take(tokens.form.take(places, mode="clip"))


def roles_at(tokens: Tokens, places: Numbers) -> Numbers:
    return np.asarray(tokens.forms["role"], np.uint8).take(tokens.form.take(places, mode="clip"))


def texts_at(tokens: Tokens, places: Numbers) -> Numbers:
    return np.searchsorted(tokens.offsets, places, "right") - 1


class Concordance:
    def __init__(self, answer_map: AnswerMap) -> None:
        self._tokens = answer_map.tokens
        self._index = answer_map.index or WordIndex.of(answer_map.tokens)
        self.lengths: Numbers = self._index.lengths

    def texts(self, pattern: Pattern) -> Mask:
        """For each text, whether it has the pattern."""
        starts, offsets = self._index.starts, self._tokens.offsets
        rarest = int(np.argmin([(starts[words + 1] - starts[words]).sum() for words in pattern.words]))
        runs = [self._index.places[starts[word] : starts[word + 1]] for word in pattern.words[rarest]]
        if len(pattern.words) > 1 and runs:
            runs = [np.sort(self._grow(pattern, rarest, np.concatenate(runs))[0])]
        texts = np.zeros(len(self._tokens), np.bool_)
        for run in runs:
            if len(run) > len(texts):  # For a word such as "the", it is quicker to look each text up.
                texts |= np.diff(np.searchsorted(run, offsets.astype(run.dtype))) > 0
            else:
                texts[texts_at(self._tokens, run)] = True
        return texts

    def spans(self, pattern: Pattern, texts: Numbers) -> tuple[Numbers, Numbers]:
        """The first and last token of each occurrence in a few texts."""
        _, places = unroll(self._tokens.offsets[texts], self._tokens.offsets[texts + 1])
        return self._grow(pattern, 0, places[np.isin(words_at(self._tokens, places), pattern.words[0])])

    def starting_with(self, prefix: str) -> Numbers:
        """The words that have a form with this beginning, whatever its case and accents."""
        plain = describe_forms(pl.DataFrame({"form": [prefix]}))["plain"].item()
        return self._forms.filter(pl.col("plain").str.starts_with(plain))["word"].unique().to_numpy()

    @cached_property
    def _forms(self) -> pl.DataFrame:
        return describe_forms(self._tokens.forms)

    def _grow(self, pattern: Pattern, known: int, places: Numbers) -> tuple[Numbers, Numbers]:
        """Extend occurrences of one of the pattern's words both ways, and keep those that match it all."""
        tokens, ends = self._tokens, {-1: places, 1: places}
        for slot in [*range(known + 1, len(pattern.words)), *range(known - 1, -1, -1)]:
            side = 1 if slot > known else -1
            ends[side], forms = self._step(ends[side], side, pattern)
            fits = mask_of(pattern.words[slot], len(tokens.words))[tokens.forms["word"].to_numpy()]
            kept = np.flatnonzero(fits[forms])
            ends = {end: values[kept] for end, values in ends.items()}
        # This also drops what has stepped out of the first or the last text.
        together = texts_at(tokens, ends[-1]) == texts_at(tokens, ends[1])
        return ends[-1][together], ends[1][together]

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
