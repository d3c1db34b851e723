"""What each respondent typed, as a sequence of words: no punctuation, and no ticked choice."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from doleances.text.tokens import Role, Tokens


@dataclass(frozen=True)
class Wordings:
    offsets: NDArray[np.int64]
    """Text `i` holds words `offsets[i]` to `offsets[i + 1]`."""
    word: NDArray[np.int32]
    is_content: NDArray[np.bool_]
    """For each word of the vocabulary, whether it means something on its own."""

    @property
    def lengths(self) -> NDArray[np.int64]:
        return np.diff(self.offsets)

    def __getitem__(self, text: int) -> list[int]:
        words: list[int] = self.word[self.offsets[text] : self.offsets[text + 1]].tolist()
        return words

    def count_pairs(self, pairs: set[tuple[int, int]], copies: NDArray[np.int64]) -> Counter[tuple[int, int]]:
        """How many times the answers have each of these pairs of consecutive words."""
        if not pairs:
            return Counter()
        size = len(self.is_content)
        first, second = np.array(list(pairs)).T
        starts, ends = (np.isin(np.arange(size), words) for words in (first, second))
        places = np.flatnonzero(starts[self.word[:-1]] & ends[self.word[1:]])
        keys = self.word[places].astype(np.int64) * size + self.word[places + 1]
        wanted = np.isin(keys, first * size + second)
        found, which = np.unique(keys[wanted], return_inverse=True)
        counts = np.bincount(which, copies[np.searchsorted(self.offsets, places[wanted], side="right") - 1])
        return Counter({divmod(key, size): int(count) for key, count in zip(found.tolist(), counts, strict=True)})


def read_wordings(tokens: Tokens, ticked: NDArray[np.bool_]) -> Wordings:
    typed = tokens.role < Role.COMMA
    if ticked.any():
        typed &= ~_in_choice(tokens, ticked)
    is_content = np.zeros(len(tokens.words), np.bool_)
    is_content[tokens.forms["word"].to_numpy()[tokens.forms["role"].to_numpy() == Role.CONTENT]] = True
    offsets = np.concatenate([[0], _count_by_text(typed, tokens.offsets).cumsum()])
    return Wordings(offsets, tokens.word[typed], is_content)


def _count_by_text(flags: NDArray[np.bool_], offsets: NDArray[np.int64]) -> NDArray[np.int64]:
    counts = np.zeros(len(offsets) - 1, np.int64)
    filled = np.flatnonzero(np.diff(offsets))
    counts[filled] = np.add.reduceat(flags, offsets[filled], dtype=np.int32)
    return counts


def _in_choice(tokens: Tokens, ticked: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Mark the tokens of ticked choices, also where `|` joins them to free text. `ticked` texts show what they are."""
    bar = (tokens.forms["form"] == "|").to_numpy()[tokens.form]
    starts = np.union1d(tokens.offsets, np.flatnonzero(bar))[:-1]
    codes = np.random.default_rng(0).integers(2**64, size=len(tokens.forms), dtype=np.uint64)
    parts = np.add.reduceat(np.where(bar, 0, codes[tokens.form]), starts)
    choices = parts[ticked[np.searchsorted(tokens.offsets, starts, side="right") - 1]]
    return np.repeat(np.isin(parts, choices), np.diff(starts, append=len(bar)))
