"""Write a table so that a spreadsheet shows all of it, and runs none of it."""

import io
import os
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import IO, TYPE_CHECKING, Literal

import polars as pl

from doleances.errors import DoleancesError
from doleances.files import replacing

if TYPE_CHECKING:
    from xlsxwriter.worksheet import Worksheet

type Format = Literal["csv", "xlsx", "parquet"]

SHEET_ROWS = 1_048_575
"""Excel's limit, less the header."""
CELL_UNITS = 32_767
"""Excel's limit, in UTF-16 units: an emoji counts for two."""

_BATCH = 20_000
_FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
_NUMBER = r"^[+-]?[0-9]+([.,][0-9]+)?$"


def write_table(table: pl.DataFrame, path: str | os.PathLike[str]) -> None:
    """As CSV, XLSX or Parquet, by the file's ending."""
    path = Path(path)
    write = _writer(path.suffix.removeprefix(".").lower())
    if not path.parent.is_dir():
        raise DoleancesError(f"There is no folder {path.parent}: create it, or write somewhere else.")
    with replacing(path) as temporary, temporary.open("wb") as file:
        write(table, file)


def table_bytes(table: pl.DataFrame, ending: Format) -> bytes:
    file = io.BytesIO()
    _writer(ending)(table, file)
    return file.getvalue()


def _writer(ending: str) -> Callable[[pl.DataFrame, IO[bytes]], None]:
    writers = {"csv": _write_csv, "xlsx": _write_xlsx, "parquet": pl.DataFrame.write_parquet}
    if ending not in writers:
        raise DoleancesError("An export's format comes from its name: end it in .csv, .xlsx or .parquet.")
    return writers[ending]  # type: ignore[return-value]


def _write_csv(table: pl.DataFrame, file: IO[bytes]) -> None:
    """CSV cannot say that a cell is text, so one that starts like a formula gets a leading apostrophe."""
    header = pl.DataFrame([table.columns], orient="row")
    # Without the mark, Excel takes UTF-8 for the system's own encoding.
    pl.DataFrame(list(map(_defused, header))).write_csv(file, include_bom=True, include_header=False)
    for part in table.iter_slices(_BATCH):
        safe = pl.DataFrame(list(map(_defused, part)))
        safe.write_csv(file, include_header=False, datetime_format="%Y-%m-%d %H:%M:%S")


def _defused(cells: pl.Series) -> pl.Series:
    if cells.dtype != pl.String:
        return cells
    suspect = cells.str.contains(_FORMULA).arg_true()
    running = suspect.filter(~cells.gather(suspect).str.contains(_NUMBER))
    return cells.clone().scatter(running, "'" + cells.gather(running)) if len(running) else cells


def _write_xlsx(table: pl.DataFrame, file: IO[bytes]) -> None:
    """Rows past a sheet's limit go on to further sheets, and text past a cell's to further columns."""
    from xlsxwriter import Workbook

    table = _within_cells(table).with_columns(pl.selectors.float().cast(pl.Float64).round(5))
    table = table.with_columns(pl.selectors.datetime().dt.replace_time_zone(None))
    options = {"constant_memory": True, "use_zip64": len(table) > SHEET_ROWS, "default_date_format": "yyyy-mm-dd hh:mm"}
    with Workbook(file, options) as workbook:
        bold = workbook.add_format({"bold": True})
        for start in range(0, max(len(table), 1), SHEET_ROWS):
            sheet = workbook.add_worksheet()
            sheet.add_write_handler(str, _write_text)
            sheet.freeze_panes(1, 0)
            for place, (name, dtype) in enumerate(table.schema.items()):
                sheet.set_column(place, place, 80 if name == "answer" else 12 if dtype.is_numeric() else 24)
            sheet.set_row(0, None, bold)
            sheet.write_row(0, 0, table.columns)
            part = table.slice(start, SHEET_ROWS)
            for line, cells in enumerate(part.iter_rows(), 1):
                sheet.write_row(line, 0, cells)
            sheet.autofilter(0, 0, len(part), part.width - 1)


def _write_text(sheet: Worksheet, line: int, place: int, text: str, *_: object) -> int:
    """Left to itself, XlsxWriter makes formulas and links of some text, and takes `<r>...</r>` for its own markup."""
    if text.startswith("<r>") and text.endswith("</r>"):
        return int(sheet.write_rich_string(line, place, text[0], text[1], text[2:]))
    return int(sheet.write_string(line, place, text))


def _within_cells(table: pl.DataFrame) -> pl.DataFrame:
    columns = []
    for column in table:
        rest = column
        for part in count(2):
            if rest.dtype != pl.String or not (units := _units(rest) > CELL_UNITS).any():
                break
            head = pl.when(units).then(pl.lit(CELL_UNITS // 2)).otherwise(CELL_UNITS)
            columns.append(pl.select(pl.lit(rest).str.head(head)).to_series())
            rest = pl.select(pl.lit(rest).str.slice(head).replace("", None)).to_series()
            rest = rest.alias(f"{column.name} (part {part})")
        columns.append(rest)
    return pl.DataFrame(columns)


def _units(texts: pl.Series) -> pl.Series:
    return texts.str.len_chars() + texts.str.count_matches(r"[\x{10000}-\x{10FFFF}]")
