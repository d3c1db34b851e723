"""Names for the arrays that counting passes around, and the set operations on them."""

import numpy as np
from numpy.typing import NDArray

type Mask = NDArray[np.bool_]
type Numbers = NDArray[np.integer]
type Reals = NDArray[np.floating]


def mask_of(chosen: Numbers, size: int) -> Mask:
    mask = np.zeros(size, np.bool_)
    mask[chosen] = True
    return mask


def first_of_each(keys: Numbers, values: Numbers, size: int) -> Numbers:
    """The lowest value of each key under `size`, and -1 for a key that has none."""
    none = np.iinfo(values.dtype).max
    first = np.full(size, none, values.dtype)
    np.minimum.at(first, keys, values)
    first[first == none] = -1
    return first


def find(ordered: Numbers, wanted: Numbers) -> tuple[Numbers, Mask]:
    """Where each of `wanted` is in a sorted array, and whether it is there at all."""
    if not len(ordered):
        return np.zeros(len(wanted), np.intp), np.zeros(len(wanted), np.bool_)
    # Left to itself, NumPy would convert the long array to the type of the short one.
    places = np.minimum(np.searchsorted(ordered, wanted.astype(ordered.dtype)), len(ordered) - 1)
    return places, ordered[places] == wanted


def lowest(keys: Numbers | Reals, count: int) -> Numbers:
    """The places of the `count` lowest keys, in order. Ties go to the first, so pages never overlap."""
    if count <= 0:
        return np.zeros(0, np.intp)
    if count >= len(keys):
        return np.argsort(keys, kind="stable")
    last = np.partition(keys, count - 1)[count - 1]
    below = np.flatnonzero(keys < last)
    tied = np.flatnonzero(keys == last)[: count - len(below)]
    return np.concatenate([below[np.argsort(keys[below], kind="stable")], tied])
