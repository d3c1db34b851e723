"""Who says what: each theme's share by group, by period or by another question's themes."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from doleances.errors import DoleancesError
from doleances.explore.arrays import Mask, Numbers
from doleances.explore.explorer import Explorer, View
from doleances.explore.groups import NOT_GIVEN, OPENING, POOLED, SMALLEST_GROUP, Grouping
from doleances.explore.statistics import fisher, share_of, wilson

FALSE_ALARMS = 0.02
"""The most that chance alone may flag anything, over every theme and every group and date column of a question."""


@dataclass(frozen=True)
class Heading:
    value: str
    label: str
    base: int
    """The column's answers that say something."""


@dataclass(frozen=True)
class Cell:
    count: int
    share: float
    """Of the column's base."""
    low: float
    high: float
    differs: int
    """1 or -1 if the share is above or below that of the other answers by more than chance explains, else 0."""


@dataclass(frozen=True, kw_only=True)
class Line:
    theme: str
    name: str
    parent: str | None
    count: int
    share: float
    """Of the table's base."""
    cells: tuple[Cell, ...]


@dataclass(frozen=True, kw_only=True)
class Table:
    title: str
    key: str
    base: int
    columns: tuple[Heading, ...]
    lines: tuple[Line, ...]


@dataclass(frozen=True, kw_only=True)
class Difference:
    theme: str
    name: str
    parent: str | None
    key: str
    title: str
    value: str
    count: int
    base: int
    share: float
    low: float
    high: float
    others_share: float


def compare(view: View, key: str) -> Table:
    """Themes by the values of a group column, or by the periods of a date column."""
    view.check_breakdown(key)
    dimension = view.corpus.dimension(key)
    tables = len(view.corpus.groups) + len(view.corpus.dates)
    return _table(view, dimension.key, dimension.label, view.corpus.grouping(key), view.said, {}, tables)


def cross(view: View, other: Explorer) -> Table:
    """Themes by another question's top-level themes, among the rows that say something to both."""
    view.check_breakdown()
    if other.info.dataset != view.explorer.info.dataset or other.info.revision != view.explorer.info.revision:
        raise DoleancesError("These two questions are not from the same file: pick another to cross with.")
    themes = other.coding.themes
    theirs = np.full(len(other.survey.rows), -1)
    theirs[other.corpus.line] = np.where(themes.answer_says, other.corpus.text, -1)
    texts = theirs[view.corpus.line]
    members = themes.by_text[: len(themes.top)].T.tocsr()[np.maximum(texts, 0)]
    grouping = Grouping(tuple(theme.id for theme in themes.top), members)
    labels = {theme.id: theme.name for theme in themes.top}
    return _table(view, other.id, other.question, grouping, view.said & (texts >= 0), labels, 1)


def differences(view: View) -> list[Difference]:
    """Every flagged cell of every group column, the surest and widest gaps first."""
    view.check_breakdown()
    found = [
        Difference(
            theme=line.theme,
            name=line.name,
            parent=line.parent,
            key=table.key,
            title=table.title,
            value=column.value,
            count=cell.count,
            base=column.base,
            share=cell.share,
            low=cell.low,
            high=cell.high,
            others_share=share_of(line.count - cell.count, table.base - column.base),
        )
        for table in (compare(view, group.key) for group in view.corpus.groups if group.key != OPENING)
        for line in table.lines
        for column, cell in zip(table.columns, line.cells, strict=True)
        if cell.differs
    ]
    return sorted(found, key=lambda each: -max(each.low - each.others_share, each.others_share - each.high))


def _table(
    view: View, key: str, title: str, grouping: Grouping, chosen: Mask, labels: dict[str, str], tables: int
) -> Table:
    themes = view.coding.themes
    # An author who sends one answer ten times is not ten pieces of evidence.
    respondents = view.corpus.one_per_author(chosen)
    grouping = grouping.pooled(grouping.count(chosen) > 0, grouping.count(respondents))
    tally = _Tally.of(view, grouping, chosen)
    tested = tally if np.array_equal(chosen, respondents) else _Tally.of(view, grouping, respondents)
    differs = _flags(tested, grouping, len(themes.top), FALSE_ALARMS / tables)
    low, high = wilson(tally.cells, tally.groups)
    figures = (tally.cells, tally.cells / np.maximum(tally.groups, 1), low, high, differs)
    # The public could subtract sub-themes from their parent, and be left with a single answer.
    withheld = view.explorer.public and key != OPENING
    return Table(
        title=title,
        key=key,
        base=tally.total,
        columns=tuple(
            Heading(value, labels.get(value, value), base)
            for value, base in zip(grouping.values, tally.groups.tolist(), strict=True)
        ),
        lines=tuple(
            Line(
                theme=theme.id,
                name=theme.name,
                parent=theme.parent,
                count=int(tally.themes[number]),
                share=share_of(tally.themes[number], tally.total),
                cells=tuple(map(Cell, *(each[number].tolist() for each in figures), strict=True)),
            )
            for number in themes.in_reading_order(tally.themes)
            for theme in [themes.shown[number]]
            if not (withheld and (theme.parent or tested.themes[number] < SMALLEST_GROUP))
        ),
    )


@dataclass(frozen=True)
class _Tally:
    cells: Numbers
    themes: Numbers
    groups: Numbers
    total: int

    @staticmethod
    def of(view: View, grouping: Grouping, chosen: Mask) -> _Tally:
        by_answer, width = view.coding.themes.by_answer, len(grouping.values)
        cells = np.zeros((by_answer.shape[0], width), np.int64)
        # Ten times quicker than a sparse product, since a byte an answer stays in the processor's cache.
        for values in grouping.layers:
            codes = np.where(chosen, values + 1, 0).astype(np.min_scalar_type(width))
            for theme, (start, end) in enumerate(pairwise(by_answer.indptr)):
                cells[theme] += np.bincount(codes.take(by_answer.indices[start:end]), minlength=width + 1)[1:]
        return _Tally(cells, by_answer @ chosen.astype(np.int32), grouping.count(chosen), int(np.count_nonzero(chosen)))


def _flags(tally: _Tally, grouping: Grouping, top: int, risk: float) -> Numbers:
    """Bonferroni's correction. Top-level themes share half the risk, and the far more numerous sub-themes the rest."""
    real = np.array([value not in (POOLED, NOT_GIVEN) for value in grouping.values], np.bool_)
    themes = tally.themes[:, None].astype(np.int64)
    peers = np.where(np.arange(len(themes)) < top, top, len(themes) - top)[:, None]
    flagged = fisher(tally.cells, tally.groups, themes, tally.total) * peers * real.sum() * 2 < risk
    side: Numbers = np.sign(tally.cells.astype(np.int64) * tally.total - themes * tally.groups)
    return np.where(flagged & real, side, 0)
