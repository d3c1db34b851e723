"""Whether a clause asks for more of its subject, or for less. A word is not a stance."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from doleances.text.languages import Language
from doleances.text.spans import Spans, marks
from doleances.text.tokens import Role, Tokens

FOR, NEITHER, AGAINST = 1, 0, -1


@dataclass(frozen=True)
class Stances:
    """The places of the tokens that take a side."""

    negations: NDArray[np.intp]
    more: NDArray[np.intp]
    less: NDArray[np.intp]

    @classmethod
    def of(cls, tokens: Tokens, language: Language) -> Self:
        marked = tokens.role == Role.NEGATION, marks(tokens, language.more), marks(tokens, language.less)
        return cls(*map(np.flatnonzero, marked))

    def read(self, spans: Spans) -> NDArray[np.int8]:
        """ "Plus d'impôts" and "ne pas baisser" are for; "pas plus d'impôts", "trop d'impôts" and "aucun" against."""
        negated, more, less = (
            np.searchsorted(places, spans.end) > np.searchsorted(places, spans.start)
            for places in (self.negations, self.more, self.less)
        )
        return np.select([negated & less & ~more, negated | less, more], [FOR, AGAINST, FOR], NEITHER).astype(np.int8)
