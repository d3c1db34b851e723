"""Excel and OpenDocument workbooks."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import IO

import polars as pl

from doleances.errors import DoleancesError, NotFoundError
from doleances.reading import limits
from doleances.reading.headers import find_table
from doleances.reading.table import Table
from doleances.reading.wording import listed, plain, quoted


def is_workbook(archive: zipfile.ZipFile) -> bool:
    return not {"xl/workbook.xml", "content.xml"}.isdisjoint(archive.namelist())


def pick_sheet(names: Sequence[str], wanted: str) -> str:
    """The sheet with that name, or that number from 1."""
    numbered = [name for number, name in enumerate(names, 1) if str(number) == wanted]
    if found := [name for name in names if plain(name) == plain(wanted)] or numbered:
        return found[0]
    raise NotFoundError(f"There is no sheet {quoted(wanted)}. Give one of: {listed([quoted(n) for n in names])}.")


def read_workbook(file: IO[bytes], archive: zipfile.ZipFile, sheet: str | None) -> Table:
    """Read the sheet asked for, or else the one with the most text."""
    import fastexcel

    _check_extents(archive)
    file.seek(0)
    try:
        book = fastexcel.read_excel(file.read())
        names = book.sheet_names
        best, grid, most, filled = "", pl.DataFrame(), (False, 0), []
        for name in names if sheet is None else [pick_sheet(names, sheet)]:
            loaded = book.load_sheet(name, header_row=None, dtypes="string")
            limits.check_shape(loaded.height, loaded.width)
            cells = loaded.to_polars()
            if text := sum(int(column.str.len_bytes().sum()) for column in cells):
                filled.append(name)
                if (rank := (loaded.visible == "visible", text)) > most:
                    best, grid, most = name, cells, rank
    except fastexcel.FastExcelError as error:
        raise DoleancesError("The workbook is damaged. Open it in a spreadsheet and save it again.") from error
    table = find_table(grid)
    if others := [quoted(name) for name in filled if name != best]:
        notice = f"The sheet {quoted(best)} was read, and not {listed(others)}. Choose another with --sheet."
        table = replace(table, notices=(notice, *table.notices))
    return replace(table, sheets=tuple(names))


def _check_extents(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one value in a far corner of a tiny file would take all memory."""
    for member in archive.infolist():
        if member.flag_bits & 1:
            raise DoleancesError("The workbook has a password. Save a copy without it.")
        if member.filename == "content.xml":
            _check_open_document(_markup(archive, member))
        elif member.filename.startswith("xl/"):
            _check_excel(_markup(archive, member))


def _markup(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member's content, in blocks that never end inside a tag of ordinary length."""
    with archive.open(member) as stream:
        rest = b""
        while block := stream.read(1 << 22):
            whole, mark, last = block.rpartition(b">")
            yield rest + whole + mark
            rest = last


def _check_excel(blocks: Iterator[bytes]) -> None:
    rows = columns = 0
    for block in blocks:
        # Cells that close at once only carry a format, and are not loaded.
        cell = r"""<(?:\w+:)?c\s(?:[^<>]*\s)?r=["'][A-Za-z]+[0-9]+["'][^<>/]*>"""
        tags = pl.Series([block.decode("ascii", "ignore")]).str.extract_all(cell).explode().drop_nulls()
        if tags.is_empty():
            continue
        place = tags.str.extract_groups(r"""\sr=["']([A-Za-z]+)([0-9]+)""").struct.unnest()
        rows = max(rows, place[:, 1].cast(pl.Float64).max())  # type: ignore[type-var, assignment]
        columns = max(columns, *map(_column_number, place[:, 0].unique()))
        limits.check_shape(rows, columns)


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters[:4].upper())))


def _check_open_document(blocks: Iterator[bytes]) -> None:
    rows = column = columns = height = repeats = 0
    tag = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)[\s/>]([^<>]*)")
    for block in blocks:
        for name, attributes in tag.findall(block):
            repeated = re.search(rb"""-repeated=["']\+?0*(\d{1,12})""", attributes)
            count = int(repeated[1]) if repeated else 1
            if name == b"table":
                repeats += height * columns
                rows = columns = height = 0
            elif name == b"table-row":
                rows, column = rows + count, 0
            else:
                column += count
                if b"office:" in attributes or b"formula" in attributes:
                    height, columns = rows, max(columns, column)
                    limits.check_shape(height, columns)
