"""Nudge answers' vectors before they are laid out, where the mean of their words would misplace them."""

import numpy as np
from numpy.typing import NDArray

from doleances.vectors import Matrix, sum_by, unit

REPLY_PULL = 3.0
IDEA_PULL = 0.4


def gather(
    vectors: NDArray[np.float16], reply: NDArray[np.uint8], long: NDArray[np.integer], leading: Matrix
) -> Matrix:
    """Stock replies of a kind go together: "Tous" and "Les quatre" share no word. Kind 0 is no stock reply.

    The `long` answers have a little of everything, and would pile up in the middle: each leans to its `leading` idea.
    """
    gathered, stock = vectors.astype(np.float32), reply > 0
    kind = reply[stock].astype(np.int32)
    centres = unit(sum_by(kind, gathered[stock], np.ones(len(kind)), int(reply.max()) + 1))
    gathered[stock] = unit(gathered[stock] + REPLY_PULL * centres[kind])
    gathered[long] = unit(gathered[long] + IDEA_PULL * unit(leading))
    return gathered
