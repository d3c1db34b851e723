"""The one tokenisation that search, clauses, highlights and the encoders share."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray


class Role(IntEnum):
    CONTENT = 0
    NEGATION = 1
    STOP = 2
    COMMA = 3
    FULL_STOP = 4


@dataclass(frozen=True, kw_only=True)
class Tokens:
    """Texts as ordered tokens. A token points to a form, as written, and a form to a word, its lemma."""

    offsets: NDArray[np.int64]
    """Text `i` holds tokens `offsets[i]` to `offsets[i + 1]`."""
    form: NDArray[np.int32]
    """For each token, its line in `forms`."""
    forms: pl.DataFrame
    """`form` (as written), `word` (its line in `words`) and `role` (a `Role`)."""
    words: pl.DataFrame
    """`word`: the lemma, in lower case, with its accents. Stop words and punctuation have a line too."""

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def word(self) -> NDArray[np.int32]:
        """For each token, its line in `words`."""
        return np.asarray(self.forms["word"], np.int32)[self.form]

    @cached_property
    def role(self) -> NDArray[np.uint8]:
        """For each token, its `Role`."""
        return np.asarray(self.forms["role"], np.uint8)[self.form]

    @cached_property
    def text(self) -> NDArray[np.int32]:
        """For each token, the text that it is in."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.offsets))

    def characters(self, index: int, text: str) -> list[tuple[int, int]]:
        """Where each token of text `index` starts and ends in `text`, which is that text as written."""
        places, end = [], 0
        for line in self.form[self.offsets[index] : self.offsets[index + 1]].tolist():
            form = self._written[line]
            start = text.index(form, end)
            end = start + len(form)
            places.append((start, end))
        return places

    @cached_property
    def _written(self) -> list[str]:
        return self.forms["form"].to_list()
