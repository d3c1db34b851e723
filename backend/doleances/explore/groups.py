"""Ways to sort answers into groups: by a column, by ticked choice, by period."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import compress
from typing import cast

import numpy as np
import polars as pl
from scipy import sparse

from doleances.explore.arrays import Mask, Numbers
from doleances.explore.scales import in_natural_order

POOLED = "(small groups)"
NOT_GIVEN = "(not given)"
OPENING = "opening"
"""The key of the group made of the yes or no that answers open with."""
SMALLEST_GROUP = 10

_PERIODS = (("1d", 21), ("1w", 26 * 7), ("1mo", 3 * 365))
"""Each length of period, and the most days that it is used for. Years come after."""


@dataclass(frozen=True)
class Dimension:
    """A column that answers can be broken down by."""

    key: str
    label: str
    filterable: bool = True


@dataclass(frozen=True)
class Grouping:
    values: tuple[str, ...]
    members: sparse.csr_array
    """Answers by values, 1 where the answer has the value. An answer may have several, or none."""

    def count(self, chosen: Mask) -> Numbers:
        return cast("Numbers", self.members.T @ chosen.astype(np.int32))

    def having(self, values: list[str]) -> Mask:
        return cast("Mask", self.members @ np.array([value in values for value in self.values], np.int32) > 0)

    @cached_property
    def layers(self) -> list[Numbers]:
        """The number of each answer's first value, then of its second, and so on, with -1 for none."""
        starts, sizes = self.members.indptr[:-1], np.diff(self.members.indptr)
        values = np.append(self.members.indices, np.int32(-1))
        return [values[np.where(sizes > depth, starts + depth, -1)] for depth in range(sizes.max(initial=1))]

    def pooled(self, present: Mask, respondents: Numbers) -> Grouping:
        """Keep the values that are present, and pool those of too few respondents. Both are given for each value."""
        names = [
            value if size >= SMALLEST_GROUP or value == NOT_GIVEN else POOLED
            for value, size in compress(zip(self.values, respondents, strict=True), present)
        ]
        values = sorted(dict.fromkeys(names), key=lambda value: (value == NOT_GIVEN, value == POOLED))
        if tuple(values) == self.values:
            return self
        merging = _matrix(np.flatnonzero(present), _numbers(pl.Series(names), values), (len(present), len(values)))
        members = self.members @ merging
        members.data[:] = 1
        return Grouping(tuple(values), members)


def by_column(cells: pl.Series, authors: Numbers, *, several: bool) -> Grouping:
    """In the values' own order if they have one, or else largest first. Then `POOLED` and `NOT_GIVEN`."""
    answers, written = _pairs(cells, several=several)
    written = written.fill_null(NOT_GIVEN)
    found = written.unique().sort().to_list()
    numbers = _numbers(written, found)
    sizes = _respondents(numbers, authors[answers], len(found))
    by_size = [found[number] for number in np.argsort(-sizes, kind="stable")]
    named = [value for value in by_size[: np.count_nonzero(sizes >= SMALLEST_GROUP)] if value != NOT_GIVEN]
    values = list(dict.fromkeys([*in_natural_order(named), *by_size]))
    places = _numbers(pl.Series(found), values)
    grouping = Grouping(tuple(values), _matrix(answers, places[numbers], (len(cells), len(values))))
    return grouping.pooled(np.ones(len(values), np.bool_), sizes[np.argsort(places)])


def by_choice(answers: pl.Series, choices: tuple[str, ...]) -> Grouping:
    lines, parts = _pairs(answers, several=True)
    values, ticked = list(dict.fromkeys(choices)), parts.is_in(choices).fill_null(False)
    numbers = _numbers(parts.filter(ticked), values)
    return Grouping(tuple(values), _matrix(lines[ticked.to_numpy()], numbers, (len(answers), len(values))))


def by_period(days: pl.Series) -> tuple[Grouping, list[date]]:
    """The periods that have an answer, each named by its first day, and their last days."""
    first, last = cast("date | None", days.min()), cast("date | None", days.max())
    span = (last - first).days if first and last else 0
    length = next((length for length, longest in _PERIODS if span <= longest), "1y")
    periods = days.dt.truncate(length)
    starts = periods.drop_nulls().unique().sort()
    known = periods.is_not_null().to_numpy()
    numbers = np.searchsorted(starts.to_physical().to_numpy(), periods.drop_nulls().to_physical().to_numpy())
    members = _matrix(np.flatnonzero(known), numbers, (len(days), len(starts)))
    ends = (starts.dt.offset_by(length) - timedelta(days=1)).to_list()
    return Grouping(tuple(starts.cast(pl.String)), members), ends


def _pairs(cells: pl.Series, *, several: bool) -> tuple[Numbers, pl.Series]:
    """Each value of each cell, beside the cell's number."""
    pairs = cells.cast(pl.String).to_frame("value").with_row_index("cell")
    if several:
        value = pl.col("value")
        pairs = pairs.with_columns(value.str.split("|")).explode("value").with_columns(value.str.strip_chars())
    return pairs["cell"].to_numpy(), pairs["value"]


def _respondents(values: Numbers, authors: Numbers, count: int) -> Numbers:
    """How many distinct authors each value has."""
    pairs = np.sort(authors.astype(np.int64) * count + values, kind="stable")
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] % count, minlength=count)


def _numbers(written: pl.Series, values: list[str]) -> Numbers:
    return written.cast(pl.String).cast(pl.Enum(values)).to_physical().to_numpy()


def _matrix(lines: Numbers, values: Numbers, shape: tuple[int, int]) -> sparse.csr_array:
    """1 at each of these places, even one that is given twice. `lines` are in order."""
    starts = np.zeros(shape[0] + 1, np.int32)
    np.add.at(starts[1:], lines, np.int32(1))
    ones = np.ones(len(lines), np.int32)
    matrix = sparse.csr_array((ones, values.astype(np.int32), starts.cumsum(dtype=np.int32)), shape)
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix
