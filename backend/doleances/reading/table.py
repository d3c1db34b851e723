"""A file's cells and titles, before they are understood."""

from dataclasses import dataclass

import polars as pl


@dataclass(frozen=True)
class Heading:
    """What a file says of a column."""

    title: str
    code: str = ""
    """Its other name, in a file with two header rows."""
    free_text: bool = False
    """Whether the survey tool marks it as an open question."""
    choices: tuple[str, ...] = ()
    """The ticked choices, where the survey tool tells them apart from typed text."""


@dataclass(frozen=True)
class Table:
    headings: list[Heading]
    cells: pl.DataFrame
    """One String column a heading, and one line a data row. Blank cells are null."""
    notices: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    """The sheets of a workbook, or the tables of an archive."""


def blanks_to_null(cells: pl.DataFrame) -> pl.DataFrame:
    return cells.select(pl.when(pl.all().str.contains(r"[^\s\x00]")).then(pl.all()).name.keep())
