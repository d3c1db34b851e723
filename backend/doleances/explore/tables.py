"""What can be taken away, as tables: the answers, the theme counts and the cross-tables."""

from collections.abc import Sequence
from itertools import count

import numpy as np
import polars as pl

from doleances.explore.arrays import find
from doleances.explore.comparisons import Table
from doleances.explore.corpus import STATUSES
from doleances.explore.counts import ThemeCount, theme_counts
from doleances.explore.explorer import View
from doleances.explore.themes import Theme

_THEMES = {
    "question": pl.String,
    "theme": pl.String,
    "subtheme": pl.String,
    "answers": pl.Int64,
    "share": pl.Float64,
    "base": pl.Int64,
    "answers_campaigns_once": pl.Int64,
    "share_campaigns_once": pl.Float64,
    "opening_yes": pl.Int64,
    "opening_no": pl.Int64,
    "judged": pl.Int64,
    "checked_share": pl.Float64,
    "checked_low": pl.Float64,
    "checked_high": pl.Float64,
}
_CROSS = {
    "theme": pl.String,
    "subtheme": pl.String,
    "by": pl.String,
    "value": pl.String,
    "answers": pl.Int64,
    "base": pl.Int64,
    "share": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "differs": pl.String,
}


def answers_table(views: Sequence[View]) -> pl.DataFrame:
    """One line an answer, copies included, with its groups and dates unless it is for the public."""
    several_files = len({view.explorer.info.dataset for view in views}) > 1
    return pl.concat([_answers(view, name_dataset=several_files) for view in views], how="diagonal_relaxed")


def themes_table(views: Sequence[View]) -> pl.DataFrame:
    lines = []
    for view in views:
        counts = theme_counts(view)
        names = {theme.id: theme.name for theme in counts}
        lines += [
            (view.explorer.title, *_levels(names, each.id, each.parent), *_figures(each, view)) for each in counts
        ]
    return pl.DataFrame(lines, schema=_THEMES, orient="row").with_columns(pl.col(pl.Float64).round(5))


def cross_table(table: Table) -> pl.DataFrame:
    """One line a cell, ready for a pivot table."""
    names = {line.theme: line.name for line in table.lines}
    verdicts = {1: "higher", 0: None, -1: "lower"}
    lines = [
        (
            *_levels(names, line.theme, line.parent),
            *(table.title, column.label, cell.count, column.base),
            *(cell.share, cell.low, cell.high, verdicts[cell.differs]),
        )
        for line in table.lines
        for column, cell in zip(table.columns, line.cells, strict=True)
    ]
    return pl.DataFrame(lines, schema=_CROSS, orient="row").with_columns(pl.col(pl.Float64).round(5))


def _levels(names: dict[str, str], theme: str, parent: str | None) -> tuple[str, str | None]:
    return (names[parent], names[theme]) if parent else (names[theme], None)


def _figures(theme: ThemeCount, view: View) -> tuple[float | None, ...]:
    # A check is of the whole question as it was then: beside other counts, it would mislead.
    check = theme.check if theme.check and not (theme.check.stale or view.selection) else None
    checked = (check.judged, check.share, check.low, check.high) if check else (None,) * 4
    return theme.count, theme.share, theme.base, theme.once, theme.once_share, theme.yes, theme.no, *checked


def _answers(view: View, *, name_dataset: bool) -> pl.DataFrame:
    corpus, themes, answers = view.corpus, view.coding.themes, view.chosen.answers
    texts = corpus.text[answers]
    table = pl.DataFrame({"row": corpus.row[answers].astype(np.int64)}).with_columns(
        question=pl.lit(view.explorer.title),
        answer=corpus.written.gather(texts),
        x=corpus.x[texts],
        y=corpus.y[texts],
        theme=pl.Series([None, *(theme.name for theme in themes.top)], dtype=pl.String).gather(themes.main[texts] + 1),
        themes=_joined(view, themes.top),
        subthemes=_joined(view, themes.shown[len(themes.top) :]),
        status=pl.Series([str(status) for status in STATUSES]).gather(themes.status[texts]),
        campaign=pl.Series(view.coding.campaign[texts], dtype=pl.Int64).replace(0, None),
    )
    if name_dataset:
        table = table.with_columns(dataset=pl.lit(view.explorer.info.dataset))
    titles = {column.key: column.title for column in corpus.survey.columns}
    for key in (each.key for each in (*corpus.groups, *corpus.dates) if each.filterable):
        title = _unused(titles.get(key, key), table.columns)
        table = table.with_columns(corpus.cells(key).gather(answers).alias(title))
    return table


def _joined(view: View, among: Sequence[Theme]) -> pl.Series:
    """Each answer's themes among these, strongest first."""
    themes, held, texts = view.coding.themes, view.chosen.weights > 0, view.corpus.text[view.chosen.answers]
    if not among:
        return pl.Series(dtype=pl.String).clear(len(texts))
    names = pl.Series([theme.name for theme in among])
    members = pl.concat(
        themes.members[theme.id].select("text", "rank", number=number).filter(held[themes.texts(theme.id)])
        for number, theme in enumerate(among)
    )
    # One key sorts several times faster than two, and lists join faster than groups do.
    members = members.sort(pl.col("text").cast(pl.Int64) * 2**32 + pl.col("rank"))
    named = members.select(pl.col("text").set_sorted(), name=names.gather(members["number"]))
    joined = named.group_by("text", maintain_order=True).agg("name").with_columns(pl.col("name").list.join("|"))
    lines, found = find(joined["text"].to_numpy(), texts)
    return joined["name"].gather(pl.Series(lines).set(pl.Series(~found), None))


def _unused(title: str, taken: list[str]) -> str:
    return title if title not in taken else next(name for n in count(2) if (name := f"{title} ({n})") not in taken)
