"""From a file to a survey."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from doleances.errors import DoleancesError, NotFoundError
from doleances.files import checksum_of
from doleances.progress import Progress, silent
from doleances.reading import limits
from doleances.reading.columns.choices import find_choices
from doleances.reading.columns.kinds import find_kinds
from doleances.reading.columns.labels import name_columns
from doleances.reading.columns.people import find_rejected, number_authors
from doleances.reading.columns.profile import Profile
from doleances.reading.columns.values import read_values
from doleances.reading.formats.opening import read_table
from doleances.reading.garbling import mend_accents
from doleances.reading.picking import pick_column, pick_question
from doleances.reading.survey import Column, Kind, Survey, kind_named
from doleances.reading.table import Table
from doleances.reading.wording import counted, quoted

type Kinds = Mapping[int, Kind] | Mapping[str, Kind] | Mapping[int | str, Kind]
"""The user's own kinds for columns, each given by its number or as `pick_column` takes it."""

_KEPT = (Kind.QUESTION, Kind.GROUP, Kind.DATE)
_STEP = "Reading the file"


@dataclass(frozen=True, kw_only=True)
class Outline:
    """How a file is understood, without its content."""

    rows: int
    """Data rows, rejected ones included."""
    rejected: int
    columns: tuple[Column, ...]
    notices: tuple[str, ...]
    sheets: tuple[str, ...]


def read_survey(
    path: Path | str,
    *,
    kinds: Kinds | None = None,
    questions: Iterable[str] = (),
    sheet: str | None = None,
    name: str | None = None,
    progress: Progress = silent,
) -> Survey:
    """Read a file, understand its columns, and leave out whatever identifies a person.

    `kinds` overrules what was understood. `questions` makes questions of the columns that it names, but refuses
    identity columns. `name` stands for the file's own name, as for an upload.
    """
    path = Path(path)
    table, profiles, columns = _understand(path, kinds or {}, questions, sheet, name, progress)
    rejected = find_rejected(profiles)
    kept = [
        pl.int_range(1, table.cells.height + 1, dtype=pl.UInt32, eager=True).alias("row"),
        number_authors(profiles).alias("author"),
        rejected.alias("rejected"),
    ]
    notices = _notices(table, rejected)
    for place, column in enumerate(columns):
        progress(_STEP, 0.7 + 0.3 * place / len(columns))
        if column.kind in _KEPT:
            columns[place], values = read_values(column, profiles[place], notices)
            kept.append(values.alias(column.key))
    checksum, rows = checksum_of(path), pl.DataFrame(kept)
    return Survey(name=name or path.name, checksum=checksum, columns=tuple(columns), rows=rows, notices=tuple(notices))


def inspect_file(
    path: Path | str,
    *,
    kinds: Kinds | None = None,
    sheet: str | None = None,
    name: str | None = None,
    progress: Progress = silent,
) -> Outline:
    """Understand a file as `read_survey` does, without the work of preparing its answers."""
    table, profiles, columns = _understand(Path(path), kinds or {}, (), sheet, name, progress)
    rejected = find_rejected(profiles)
    notices = _notices(table, rejected)
    for place, column in enumerate(columns):
        if column.kind in (Kind.GROUP, Kind.DATE):
            columns[place], _ = read_values(column, profiles[place], notices)
    return Outline(
        rows=table.cells.height,
        rejected=int(rejected.sum()),
        columns=tuple(columns),
        notices=tuple(notices),
        sheets=table.sheets,
    )


def _understand(
    path: Path, kinds: Kinds, questions: Iterable[str], sheet: str | None, name: str | None, progress: Progress
) -> tuple[Table, list[Profile], list[Column]]:
    progress(_STEP, 0.0)
    table = _open(path, sheet, name or path.name, progress)
    progress(_STEP, 0.6)
    profiles = [
        Profile(heading, values, alone=table.cells.width == 1)
        for heading, values in zip(table.headings, table.cells, strict=True)
    ]
    understood = zip(name_columns(table.headings), find_kinds(profiles), profiles, strict=True)
    columns = [
        Column(number=number, title=title, label=label, kind=kind, filled=profile.filled)
        for number, ((title, label), kind, profile) in enumerate(understood, 1)
    ]
    columns = [
        replace(column, choices=find_choices(profile, column.kind))
        for column, profile in zip(_overrule(columns, kinds, questions), profiles, strict=True)
    ]
    return table, profiles, columns


def _open(path: Path, sheet: str | None, name: str, progress: Progress) -> Table:
    if path.is_dir():
        raise DoleancesError(f"{str(path)!r} is a folder. Give the file that holds the answers.")
    if not path.is_file():
        raise NotFoundError(f"There is no file at {str(path)!r}. Check its name and folder.")
    try:
        file = path.open("rb")
    except PermissionError as error:
        raise DoleancesError(
            f"{name!r} cannot be opened. Close the program that holds it, or check its rights."
        ) from error
    with file:
        table = read_table(file, name, sheet, lambda done: progress(_STEP, 0.6 * done))
    if table.cells.is_empty():
        raise DoleancesError("The file has a header but no rows. Check that the export finished.")
    for number, values in enumerate(table.cells, 1):
        long = values.filter(values.str.len_bytes() > limits.CELL_CHARACTERS).str.len_chars() > limits.CELL_CHARACTERS
        if long.any() or len(table.headings[number - 1].title) > limits.CELL_CHARACTERS:
            raise limits.long_cell(f"in column {number}")
    return mend_accents(table)


def _overrule(columns: list[Column], kinds: Mapping[Any, Kind], questions: Iterable[str]) -> list[Column]:
    chosen = {}
    for wanted, kind in kinds.items():
        if isinstance(wanted, int) and not 1 <= wanted <= len(columns):
            raise NotFoundError(f"There is no column {wanted}. The file has {counted(len(columns), 'column')}.")
        chosen[wanted if isinstance(wanted, int) else pick_column(columns, wanted).number] = kind_named(kind)
    for wanted in questions:
        column = pick_question(columns, wanted)
        if chosen.get(column.number, column.kind) is Kind.IDENTITY:
            raise DoleancesError(
                f"{quoted(column.label)} identifies people, so it is not kept. "
                f"If it does not, set its kind with --kind {column.number}=question."
            )
        chosen[column.number] = Kind.QUESTION
    return [replace(column, kind=chosen.get(column.number, column.kind)) for column in columns]


def _notices(table: Table, rejected: pl.Series) -> list[str]:
    count = int(rejected.sum())
    moderation = [f"Moderators rejected {counted(count, 'row')}, left out by default."] if count else []
    return [*table.notices, *moderation]
