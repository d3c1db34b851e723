"""Excel and OpenDocument workbooks."""

import zipfile
from collections.abc import Sequence
from dataclasses import replace
from typing import IO

import polars as pl

from doleances.errors import DoleancesError, NotFoundError
from doleances.reading import limits
from doleances.reading.formats.extents import check_extents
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

    check_extents(archive, file.seek(0, 2))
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
