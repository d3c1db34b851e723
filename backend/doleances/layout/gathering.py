"""Draw answers towards what they mainly say, before they are laid out."""

import numpy as np
from numpy.typing import NDArray

from doleances.vectors import Matrix, sum_by, unit

THEME_PULL = 0.4
"""An answer with many ideas is near everything, and would land in the middle. Its main theme decides its region."""
REPLY_PULL = 3.0
""""Tous" and "Les quatre" share no word, and say the same."""


def gather(vectors: Matrix, theme: NDArray[np.integer], reply: NDArray[np.integer]) -> Matrix:
    """`theme` is -1, and `reply` 0, for a text that has none."""
    gathered = vectors.copy()
    for group, pull in ((theme + 1, THEME_PULL), (reply.astype(np.int32), REPLY_PULL)):
        centres = unit(sum_by(group, vectors, (group > 0).astype(np.float32), int(group.max()) + 1))
        gathered += (pull * centres)[group]
    return unit(gathered)
