"""Draw together answers that say the same in other words, before they are laid out."""

import numpy as np
from numpy.typing import NDArray

from doleances.vectors import Matrix, sum_by, unit

PULL = 3.0


def gather(vectors: Matrix, group: NDArray[np.uint8]) -> Matrix:
    """Group 0 is left alone. The others are stock replies: "Tous" and "Les quatre" share no word."""
    grouped = group > 0
    members = group[grouped].astype(np.int32)
    centres = unit(sum_by(members, vectors[grouped], np.ones(len(members)), int(group.max()) + 1))
    gathered = vectors.copy()
    gathered[grouped] = unit(vectors[grouped] + PULL * centres[members])
    return gathered
