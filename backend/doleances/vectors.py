"""The few operations on lines of numbers that several stages need."""

import numpy as np
from numpy.typing import NDArray

type Matrix = NDArray[np.float32]
type Indices = NDArray[np.intp]


def lengths(lines: Matrix) -> Matrix:
    """Each line's Euclidean length."""
    return np.sqrt(np.einsum("...i,...i->...", lines, lines))  # type: ignore[no-any-return]


def unit(lines: Matrix) -> Matrix:
    """Each line scaled to length 1. A line of zeros stays as it is."""
    return lines / np.maximum(lengths(lines), 1e-12)[..., None]


def spread_sample(size: int, most: int) -> Indices:
    """Up to `most` evenly spaced indices. It takes no seed, so what is learned from it is the same on every run."""
    return np.arange(size) if size <= most else np.arange(most) * size // most


def sum_by(group: NDArray[np.integer], lines: Matrix, weights: NDArray[np.floating], groups: int) -> Matrix:
    """The weighted sum of the lines of each group."""
    from scipy.sparse import csc_array

    picker = csc_array((weights.astype(np.float32), group, np.arange(len(group) + 1)), shape=(groups, len(group)))
    return np.asarray(picker @ lines, np.float32)
