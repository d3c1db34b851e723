"""Nearest neighbours by cosine. Lines are sorted into cells, and each cell is searched by one matrix product."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from doleances.vectors import Indices, Matrix, closest, spread_sample, sum_by, unit

EXACT_UP_TO = 3_000
LARGEST_CELL = 20_000
"""Alike lines all fall in one cell. It is then searched in parts, or the time would grow as their square."""


def nearest(known: Matrix, asked: Matrix, count: int) -> Indices:
    """For each asked line, about its `count` nearest known lines, nearest first. All have length 1."""
    if len(known) <= EXACT_UP_TO:
        return closest(known, asked, count)
    centres = _centres(known, int(len(known) ** 0.5))
    # A known line also stands in the two cells next door, so that those near a border find it.
    cells = closest(centres, known, 3)
    home = cells[:, 0] if asked is known else closest(centres, asked, 1)[:, 0]
    found = np.empty((len(asked), count), np.intp)

    def search(askers: Indices, dwellers: Indices) -> None:
        candidates = dwellers // cells.shape[1] if len(dwellers) >= count else np.arange(len(known))
        parts = len(candidates) // LARGEST_CELL + 1
        for part in range(parts):
            these, among = askers[part::parts], candidates[part::parts]
            found[these] = among[closest(known[among], asked[these], count)]

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(search, _members(home, len(centres)), _members(cells.ravel(), len(centres))))
    return found


def _centres(lines: Matrix, count: int) -> Matrix:
    sample = lines[spread_sample(len(lines), 30 * count)]
    centres = sample[spread_sample(len(sample), count)]
    for _ in range(3):
        centres = unit(sum_by(closest(centres, sample, 1)[:, 0], sample, np.ones(len(sample)), count))
    return centres


def _members(cell: Indices, count: int) -> list[Indices]:
    order = np.argsort(cell.astype(np.uint16), kind="stable")
    return np.split(order, np.cumsum(np.bincount(cell, minlength=count))[:-1])
