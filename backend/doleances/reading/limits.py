"""How much a file may hold. Each limit is well above the official Grand Débat files."""

from doleances.errors import DoleancesError

FILE_BYTES = 4_000_000_000
"""On disk, and once unpacked."""
ARCHIVE_BYTES = 200_000_000
PACKING = 100
"""An archive that unpacks to more than `ARCHIVE_BYTES` may grow this many times. Real answers grow 3 to 20 times."""
ROWS = 5_000_000
COLUMNS = 5_000
CELLS = 100_000_000
CELL_CHARACTERS = 2_000_000
NESTING = 32
"""Levels of lists and objects in a JSON record or a Parquet column."""
RECORD_CHARACTERS = 200_000_000
"""One JSON value. Only a list of records and JSON Lines can be read a record at a time."""


def check_file(size: int) -> None:
    if size > FILE_BYTES:
        raise DoleancesError(f"The file is over the limit of {FILE_BYTES / 1e9:g} GB. Split it into smaller files.")


def check_unpacked(size: int, packed: int) -> None:
    allowed = min(FILE_BYTES, max(ARCHIVE_BYTES, PACKING * packed))
    if size > allowed:
        raise DoleancesError(
            f"The file unpacks to over {allowed / 1e6:,.0f} MB, the limit for one of its size. "
            "If you trust it, save its answers as a plain CSV file."
        )


def check_shape(rows: int, columns: int) -> None:
    for count, limit, what in ((columns, COLUMNS, "columns"), (rows, ROWS, "rows"), (rows * columns, CELLS, "cells")):
        if count > limit:
            raise DoleancesError(f"The file is over the limit of {limit:,} {what}. Keep only the {what} that you need.")


def long_cell(place: str) -> DoleancesError:
    return DoleancesError(
        f"A cell {place} is over the limit of {CELL_CHARACTERS:,} characters. "
        "Look there for a quotation mark that is never closed, or shorten the cell."
    )


def too_deep() -> DoleancesError:
    return DoleancesError(f"The file is nested deeper than the limit of {NESTING} levels. Export it as a flat table.")
