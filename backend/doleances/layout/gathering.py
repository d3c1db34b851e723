"""Nudge answers' vectors before they are laid out, where the mean of their words would misplace them."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from doleances.vectors import Indices, Matrix, spread_sample, sum_by, unit

REPLY_PULL = 3.0
IDEA_PULL = 0.4
COMPANY_PULL = 2.0
DOUBT = 3
"""Added to a word's uses: a few say little of its company."""
LEARNED_FROM = 30_000


def by_company(vectors: NDArray[np.float16], words_of: Callable[[Indices], csr_array], share: float) -> Matrix:
    """Draw each answer towards the others that use its words: here, these words have the sense that they give them.

    `words_of` gives the answers × words table of weights for some answers. `share` scales the pull.
    """
    drawn, sample = vectors.astype(np.float32), spread_sample(len(vectors), LEARNED_FROM)
    users = words_of(sample).sign().T
    company = users @ drawn[sample] / (users.sum(axis=1)[:, None] + DOUBT)
    for some in np.split(np.arange(len(drawn)), range(LEARNED_FROM, len(drawn), LEARNED_FROM)):
        drawn[some] = unit(drawn[some] + share * COMPANY_PULL * unit(words_of(some) @ company))
    return drawn


def gather(vectors: Matrix, reply: NDArray[np.uint8], long: NDArray[np.integer], leading: Matrix) -> Matrix:
    """Stock replies of a kind go together: "Tous" and "Les quatre" share no word. Kind 0 is no stock reply.

    The `long` answers have a little of everything, and would pile up in the middle: each leans to its `leading` idea.
    `vectors` is changed in place.
    """
    stock = reply > 0
    kind = reply[stock].astype(np.int32)
    centres = unit(sum_by(kind, vectors[stock], np.ones(len(kind)), int(reply.max()) + 1))
    vectors[stock] = unit(vectors[stock] + REPLY_PULL * centres[kind])
    vectors[long] = unit(vectors[long] + IDEA_PULL * unit(leading))
    return vectors
