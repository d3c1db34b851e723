"""One question's answers as built, before any correction, in arrays that are quick to count.

An *answer* is a place in these arrays: one respondent's cell. A *text* is a line of `AnswerMap.texts`, which copies
share. Outside this package an answer is known by its `row` alone.
"""

from collections.abc import Callable
from datetime import date
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from doleances.errors import NotFoundError
from doleances.explore.arrays import Mask, Numbers, Reals, first_of_each, lowest, mask_of
from doleances.explore.groups import OPENING, Dimension, Grouping, by_choice, by_column, by_period
from doleances.explore.islands import SAMPLE, Island, find_islands
from doleances.explore.memo import Memo
from doleances.explore.search import Search
from doleances.reading.survey import Column, Kind, Survey
from doleances.workspace.answer_map import AnswerMap, QueryReader, Status
from doleances.workspace.indexes import PackedTexts, fingerprints_of

STATUSES = tuple(Status)
"""Arrays hold a status as its place here."""
NO_THEME = STATUSES.index(Status.NO_THEME)
"""An answer says something if its status is this one or lower."""
OPENING_LABEL = "Yes or no"
LARGEST_MINORITY = 0.02


class Corpus:
    def __init__(
        self,
        survey: Survey,
        column: Column,
        answer_map: AnswerMap,
        make_reader: Callable[[AnswerMap], QueryReader],
        *,
        public: bool,
    ) -> None:
        self.survey, self.column, self.map, self.public = survey, column, answer_map, public
        self.search = Search(answer_map, make_reader)
        texts = answer_map.texts
        self.written = answer_map.written
        self.x: Reals = texts["x"].cast(pl.Float32).to_numpy()
        self.y: Reals = texts["y"].cast(pl.Float32).to_numpy()
        self.status: Numbers = texts["status"].cast(pl.Enum(Status)).to_physical().to_numpy()
        self.campaign: Numbers = texts["campaign"].fill_null(0).cast(pl.Int32).to_numpy()

        self.text: Numbers = answer_map.rows["text"].to_numpy().astype(np.intp)
        self.row: Numbers = answer_map.rows["row"].to_numpy()
        self.line: Numbers = self.row - 1
        """Each answer's line in the survey."""
        if public:
            # The file's row numbers would tie an answer to its author's other answers, and their order to a date.
            order = np.argsort(self.lot[self.text], kind="stable")
            self.text, self.line, self.row = self.text[order], self.line[order], np.arange(1, len(order) + 1)
        self.copies: Numbers = np.bincount(self.text, minlength=len(texts))

        self._groupings: Memo[Grouping] = Memo(len(survey.columns) + 1)
        self._vectors: Memo[Reals] = Memo()
        self._islands: Memo[list[Island]] = Memo()

    def __len__(self) -> int:
        return len(self.text)

    def answer_at(self, row: int) -> int:
        if len(self) and self.row[0] <= row <= self.row[-1]:
            answer = int(np.searchsorted(self.row, self.row.dtype.type(row)))
            if self.row[answer] == row:
                return answer
        raise NotFoundError(f"Row {row} has no answer to this question.")

    def known_campaign(self, number: int) -> int:
        if not 1 <= number <= len(self.map.campaigns):
            raise NotFoundError(f"There is no campaign {number} in this question: pick one in the list.")
        return number

    def cells(self, key: str) -> pl.Series:
        """A group or date column, one cell an answer."""
        if key == OPENING:
            return self.map.texts["opening"].cast(pl.String).gather(self.text)
        cells = self.survey.rows[key]
        return cells if len(cells) == len(self) and not self.public else cells.gather(self.line)

    @cached_property
    def groups(self) -> tuple[Dimension, ...]:
        return (*([Dimension(OPENING, OPENING_LABEL)] if self.openings else []), *self._dimensions(Kind.GROUP))

    @cached_property
    def openings(self) -> dict[str, Mask]:
        """Which texts open with "yes", and which with "no". Empty unless the question is answered that way."""
        opening = self.map.texts["opening"]
        return {word: opening.eq_missing(word).to_numpy() for word in ("yes", "no") if opening.count()}

    @cached_property
    def dates(self) -> tuple[Dimension, ...]:
        return self._dimensions(Kind.DATE)

    def dimension(self, key: str) -> Dimension:
        return _pick((*self.groups, *self.dates), key, "group or date")

    def date_key(self, key: str) -> str:
        """The first date column's, if none is given."""
        return self.dates[0].key if self.dates and not key else _pick(self.dates, key, "date").key

    def grouping(self, key: str) -> Grouping:
        """By the values of a group column, or by the periods of a date column."""
        dimension = self.dimension(key)
        if dimension in self.dates:
            return self.periods[dimension.key][0]
        several = any(column.choices for column in self.survey.columns if column.key == dimension.key)
        return self._groupings.get(
            dimension.key, lambda: by_column(self.cells(dimension.key), self.author, several=several)
        )

    @cached_property
    def periods(self) -> dict[str, tuple[Grouping, list[date]]]:
        return {key: by_period(days) for key, days in self.days.items()}

    @cached_property
    def days(self) -> dict[str, pl.Series]:
        return {each.key: self.cells(each.key).dt.date() for each in self.dates}

    @cached_property
    def choices(self) -> Grouping:
        if not self.column.choices:
            return Grouping((), sparse.csr_array((len(self), 0), dtype=np.int32))
        by_text = by_choice(self.written.gather(np.arange(len(self.written))), self.column.choices)
        return Grouping(by_text.values, by_text.members[self.text])

    @cached_property
    def author(self) -> Numbers:
        return np.asarray(self.survey.rows["author"], np.intp)[self.line]

    @cached_property
    def repeated(self) -> Mask:
        """For each answer, whether its author gave another to this question."""
        repeated: Mask = np.bincount(self.author)[self.author] > 1
        return repeated

    def one_per_author(self, chosen: Mask) -> Mask:
        """Keep each author's first among the chosen answers."""
        again = np.flatnonzero(chosen & self.repeated)
        first = first_of_each(self.author[again], again, int(self.author[again].max(initial=0)) + 1)
        kept = chosen & ~self.repeated
        kept[first[first >= 0]] = True
        return kept

    @cached_property
    def first(self) -> Numbers:
        """Each text's first answer."""
        return first_of_each(self.text, np.arange(len(self)), len(self.written))

    @cached_property
    def later_copies(self) -> Numbers:
        """The answers that are not their text's first."""
        return np.flatnonzero(~mask_of(self.first, len(self)))

    @property
    def length(self) -> Numbers:
        """Each text's number of words."""
        return self.search.concordance.lengths

    @cached_property
    def lot(self) -> Reals:
        """A number from 0 to 1 for each text, as if drawn by lot, so that samples stay put from view to view."""
        return (self.written.hash().cast(pl.Float64) / 2.0**64).to_numpy()

    def sample(self, among: Mask, count: int) -> Numbers:
        """Some of these texts, in the order of their lots."""
        texts = np.flatnonzero(among)
        return texts[lowest(self.lot[texts], count)]

    @cached_property
    def fingerprints(self) -> NDArray[np.uint64]:
        return self.written.fingerprints if isinstance(self.written, PackedTexts) else fingerprints_of(self.written)

    @cached_property
    def by_fingerprint(self) -> tuple[Numbers, Numbers]:
        """The texts in the order of their fingerprints, and those fingerprints."""
        order = np.argsort(self.fingerprints)
        return order, self.fingerprints[order]

    @cached_property
    def by_height(self) -> tuple[Numbers, Reals, Reals]:
        """The texts from the bottom of the map up, with their x and y."""
        order = np.argsort(self.y)
        return order, self.x[order], self.y[order]

    @property
    def vectors(self) -> Reals:
        # NumPy multiplies half-precision numbers ten times slower.
        return self._vectors.get(None, lambda: self.map.vectors.astype(np.float32))

    @property
    def islands(self) -> list[Island]:
        return self._islands.get(None, self._find_islands)

    def _find_islands(self) -> list[Island]:
        eligible = (self.campaign == 0) & (self.status <= NO_THEME)
        found = find_islands(self.map, self.vectors, eligible, self.sample(eligible, SAMPLE))
        # A few texts with very many copies are no minority.
        return [each for each in found if self.copies[each.texts].sum() <= max(LARGEST_MINORITY * len(self), 12)]

    def _dimensions(self, kind: Kind) -> tuple[Dimension, ...]:
        columns = (column for column in self.survey.columns if column.kind is kind and column.filled)
        return tuple(Dimension(column.key, column.label, filterable=not self.public) for column in columns)


def _pick(dimensions: tuple[Dimension, ...], wanted: str, kind: str) -> Dimension:
    # The public may ask for `OPENING`, so a column with that title must not answer to it.
    by_label = {each.label: each for each in dimensions if each.label != OPENING}
    if dimension := (by_label | {each.key: each for each in dimensions}).get(wanted):
        return dimension
    known = ", ".join(f"{each.key} ({each.label})" for each in dimensions[:20]) or "none"
    raise NotFoundError(f"There is no {kind} column “{wanted}”. This file has: {known}.")
