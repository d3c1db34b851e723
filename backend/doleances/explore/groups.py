"""Ways to sort answers into groups: by a column, by ticked choice, by period."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import compress
from typing import cast

import numpy as np
import polars as pl
from scipy import sparse

from doleances.explore.arrays import Mask, Numbers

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

    def layers(self) -> Iterator[Numbers]:
        """The number of each answer's first value, then of its second, and so on, with -1 for none."""
        starts, sizes = self.members.indptr[:-1], np.diff(self.members.indptr)
        for depth in range(sizes.max(initial=1)):
            values = np.full(len(starts), -1, np.int32)
            values[sizes > depth] = self.members.indices[starts[sizes > depth] + depth]
            yield values

    def pooled(self, chosen: Mask, respondents: Mask) -> Grouping:
        """Drop the values that no chosen answer has, and pool those of too few respondents."""
        present, sizes = self.count(chosen) > 0, self.count(respondents)
        names = [
            value if size >= SMALLEST_GROUP or value == NOT_GIVEN else POOLED
            for value, size in zip(self.values, sizes, strict=True)
        ]
        kept = dict.fromkeys(compress(names, present))
        values = tuple(sorted(kept, key=lambda value: (value == NOT_GIVEN, value == POOLED)))
        if values == self.values:
            return self
        places = np.array([values.index(name) for name in compress(names, present)])
        merging = _matrix(np.flatnonzero(present), places, (len(names), len(values)))
        members = self.members @ merging
        members.data[:] = 1
        return Grouping(values, members)


def by_column(cells: pl.Series, authors: Numbers, *, several: bool) -> Grouping:
    """Largest group first, then `POOLED` and `NOT_GIVEN`."""
    value = pl.col("value")
    pairs = _pairs(cells, several=several).with_columns(value.fill_null(NOT_GIVEN))
    pairs = pairs.with_columns(author=authors[pairs["answer"].to_numpy()])
    sizes = pairs.group_by("value").agg(size=pl.col("author").n_unique())
    small = (pl.col("size") < SMALLEST_GROUP) & (value != NOT_GIVEN)
    pooled = value.is_in(sizes.filter(small)["value"].implode())
    pairs = pairs.with_columns(value=pl.when(pooled).then(pl.lit(POOLED)).otherwise(value))
    shown = sizes.select(value=pl.when(small).then(pl.lit(POOLED)).otherwise(value), size="size")
    order = shown.sort(value == NOT_GIVEN, value == POOLED, -pl.col("size").cast(pl.Int64), value)["value"]
    return _grouping(pairs, order.unique(maintain_order=True).to_list(), len(cells))


def by_choice(answers: pl.Series, choices: tuple[str, ...]) -> Grouping:
    pairs = _pairs(answers, several=True).filter(pl.col("value").is_in(choices))
    return _grouping(pairs, list(dict.fromkeys(choices)), len(answers))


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


def _pairs(cells: pl.Series, *, several: bool) -> pl.DataFrame:
    pairs = cells.cast(pl.String).to_frame("value").with_row_index("answer")
    if not several:
        return pairs
    return (
        pairs.with_columns(pl.col("value").str.split("|"))
        .explode("value")
        .with_columns(pl.col("value").str.strip_chars())
    )


def _grouping(pairs: pl.DataFrame, values: list[str], answers: int) -> Grouping:
    numbers = pairs["value"].cast(pl.Enum(values)).to_physical().to_numpy()
    return Grouping(tuple(values), _matrix(pairs["answer"].to_numpy(), numbers, (answers, len(values))))


def _matrix(answers: Numbers, values: Numbers, shape: tuple[int, int]) -> sparse.csr_array:
    # Booleans first, so that a value given twice in a cell counts once.
    places = (answers.astype(np.int32), values.astype(np.int32))
    return sparse.csr_array((np.ones(len(answers), np.bool_), places), shape).astype(np.int32)
