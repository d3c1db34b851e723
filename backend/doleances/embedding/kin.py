"""Words of one family, which lemmas leave apart: "tri" and "trier" are one wish, as a noun and as a verb."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from doleances.vectors import Matrix

SHORTEST_STEM = 3
ENDING = 2
"""How many last letters of the shorter word may differ, when the stem is not of the shortest."""
ALIKE_FROM = 0.38
"""The cosine that tells a family from a chance resemblance: "port" and "porter"."""
_LETTERS = 24
_REACH = 7
"""How far apart in alphabetical order two words of a family are looked for."""


def find_kin(words: pl.Series, vectors: Matrix, uses: NDArray[np.floating]) -> csr_array:
    """Words × words: how much each takes from another of its family. It takes less from a rarer one."""
    order = words.arg_sort().to_numpy()
    order = order[(uses[order] > 0) & vectors.any(axis=1)[order]]
    letters = np.array(words.gather(order).to_list(), f"U{_LETTERS}").view(np.uint32).reshape(-1, _LETTERS)
    size, found = np.count_nonzero(letters, axis=1), []
    for step in range(1, _REACH + 1):
        stem = (letters[:-step] != letters[step:]).argmax(axis=1)
        shorter = np.minimum(size[:-step], size[step:])
        at = np.flatnonzero((stem >= SHORTEST_STEM) & (stem >= shorter - ENDING * (stem > SHORTEST_STEM)))
        found.append(order[[at, at + step]])
    pairs = np.hstack(found)
    pairs = pairs[:, np.einsum("ij,ij->i", *vectors[pairs]) >= ALIKE_FROM]
    taker, giver = np.hstack([pairs, pairs[::-1]])
    share = np.minimum(uses[giver] / uses[taker], 1) ** 0.3
    return csr_array((share, (taker, giver)), (len(words), len(words)), np.float32)
