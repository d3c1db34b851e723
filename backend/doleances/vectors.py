"""The few operations on lines of numbers that several stages need."""

import numpy as np
from numpy.typing import NDArray

type Matrix = NDArray[np.float32]
type Indices = NDArray[np.intp]

_BLOCK = 200_000
"""How many products are held at once: few enough to stay in the processor's cache."""


def lengths(lines: Matrix) -> Matrix:
    """Each line's Euclidean length."""
    return np.asarray(np.sqrt(np.einsum("...i,...i->...", lines, lines)))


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


def closest(known: Matrix, asked: Matrix, count: int) -> Indices:
    """For each asked line, the `count` known lines with the largest product, largest first."""
    found, step = np.empty((len(asked), count), np.intp), max(_BLOCK // len(known), 32)
    for at in range(0, len(asked), step):
        closeness = asked[at : at + step] @ known.T
        lines = np.arange(len(closeness))
        # For so few, taking the best in turn is quicker than partitioning.
        for rank in range(count):
            found[at : at + step, rank] = best = closeness.argmax(axis=1)
            closeness[lines, best] = -2
    return found
