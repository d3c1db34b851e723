"""Which points an outline encloses."""

from collections.abc import Sequence

import numpy as np

from doleances.explore.arrays import Mask, Reals


def enclosed(outline: Sequence[tuple[float, float]], x: Reals, y: Reals) -> Mask:
    """Apply the even-odd rule to points sorted by `y`, so that each edge meets only the points at its height."""
    inside = np.zeros(len(x), np.bool_)
    corners = np.clip(np.array(outline), -1e9, 1e9)
    levels = np.searchsorted(y, corners[:, 1].astype(y.dtype))
    for corner in range(len(corners)):
        (x0, y0), (x1, y1) = corners[corner - 1], corners[corner]
        low, high = sorted((levels[corner - 1], levels[corner]))
        if low < high:
            inside[low:high] ^= x[low:high] < x0 + (y[low:high] - y0) * ((x1 - x0) / (y1 - y0))
    return inside
