"""CSV, TSV and plain text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import batched, islice
from typing import IO

import polars as pl

from doleances.errors import DoleancesError
from doleances.reading import limits
from doleances.reading.columns.titles import names_answers
from doleances.reading.formats.encoding import find_encoding, not_text
from doleances.reading.headers import find_table
from doleances.reading.table import Table
from doleances.reading.wording import counted

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
"""Stands for the separator of a file with one column: a control character that nobody types."""
_SAMPLE_BYTES = 200_000
_SAMPLE_ROWS = 50
_CHECKED_ROWS = 20_000
_QUOTED = r'"[^"]*+(?:""[^"]*+)*+"'


def read_delimited(file: IO[bytes], *, plain_text: bool) -> Table:
    """Read a table, or one answer a line. Plain text has no header, unless it turns out to be a table."""
    data, notices = _to_utf8(file)
    # Excel's "sep=;" line, and the fence around a table copied from a chat, are not rows.
    if wrapping := re.match(rb'"?sep=[,;\t|]"?[,;\t|]*[\r\n]+|```\w*[\r\n]+', data):
        data = data[wrapping.end() :].rstrip().removesuffix(b"```")
    sample = data[:_SAMPLE_BYTES].decode(errors="ignore")
    separator = _find_separator(sample, plain_text)
    if separator == _NO_SEPARATOR:
        _check_size(data, 1)
        grid = _lines(data) if plain_text else _read_column(data)
    else:
        grid, short_lines = _read_grid(data, separator)
        notices += short_lines
    table = find_table(grid, untitled=plain_text and separator == _NO_SEPARATOR)
    return replace(table, notices=notices + table.notices)


def _to_utf8(file: IO[bytes]) -> tuple[bytes, tuple[str, ...]]:
    encoding = find_encoding(file)
    data = file.read()
    if encoding.lower().startswith("utf-8"):
        return data.removeprefix(b"\xef\xbb\xbf"), ()
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise not_text() from error
    sure = text.isascii() or encoding.lower().startswith("utf")
    return text.encode(), () if sure else (f"The text was read as {encoding}. If accents are wrong, save it as UTF-8.",)


def _find_separator(sample: str, plain_text: bool) -> str:
    """Prose has commas too, so the shape of the lines first decides whether there is more than one column."""
    bare = re.sub(rf"(?<![^{_SEPARATORS}\r\n]) ?{_QUOTED}", "x", sample)
    lines = [line for line in re.split(r"[\r\n]+", bare, maxsplit=_SAMPLE_ROWS)[:_SAMPLE_ROWS] if line.strip()]
    likely = [separator for separator in _SEPARATORS if lines and _splits(lines, separator, plain_text)]
    if len(likely) < 2:
        return likely[0] if likely else _NO_SEPARATOR
    import clevercsv

    dialect = clevercsv.Detector().detect(sample[:20_000].replace("\0", ""), delimiters=likely)
    return dialect.delimiter if dialect and dialect.delimiter in likely else max(likely, key=lines[0].count)


def _splits(lines: list[str], separator: str, plain_text: bool) -> bool:
    def tight(line: str) -> bool:
        """People type a space after a comma. Programs do not."""
        return separator in line and (separator == "\t" or separator in line.replace(f"{separator} ", ""))

    counts = [line.count(separator) for line in lines]
    split = [line for line in lines if separator in line]
    if not split:
        return False
    usual, times = Counter(count for count in counts if count).most_common(1)[0]
    first = counts.index(usual)
    regular = times >= 2 and times >= 0.8 * (len(lines) - first) and first <= times + 1
    if plain_text:
        return regular and sum(map(tight, split)) > len(split) / 2
    # Under a first line with no separator, which may be a title, "|" joins ticked choices.
    under_title = separator != "|" and tight(lines[first]) and not names_answers(lines[0])
    return tight(lines[0]) or (regular and (first == 0 or under_title))


def _read_column(data: bytes) -> pl.DataFrame:
    grid = _read_regular(data, _NO_SEPARATOR, 1)
    return _lines(data, unquote=True) if grid is None else grid


def _lines(data: bytes, *, unquote: bool = False) -> pl.DataFrame:
    """One cell a line. Typed quotation marks are text, unless `unquote` is set and they enclose a whole cell."""
    enclosed = rf"({_QUOTED})(?![^\r\n])" if unquote else "(?!)()"
    found = re.findall(rf"{enclosed}|([^\r\n]+)", _decode(data))
    limits.check_shape(len(found), 1)
    cells = [cell[1:-1].replace('""', '"') if cell else line for cell, line in found]
    return pl.DataFrame({"0": cells}, schema={"0": pl.String})


def _decode(data: bytes) -> str:
    try:
        return data.decode()
    except UnicodeError as error:
        raise not_text() from error


def _read_grid(data: bytes, separator: str) -> tuple[pl.DataFrame, tuple[str, ...]]:
    width = _find_width(data, separator)
    _check_size(data, width)
    grid = None if _is_padded(data, separator) else _read_regular(data, separator, width)
    return _read_irregular(data, separator, width) if grid is None else (grid, ())


def _find_width(data: bytes, separator: str) -> int:
    """How many cells the header has: it is the first line with as many as most lines."""
    rows = [cells for _, cells in islice(_rows(data, separator), _SAMPLE_ROWS)]
    # A cell that starts with a space may be the rest of a sentence that lacks its quotation marks.
    counts = Counter(1 + sum(not cell.startswith(" ") for cell in cells[1:]) for cells in rows if len(cells) > 1)
    usual = max(counts, key=counts.__getitem__, default=1)
    return next((len(cells) for cells in rows if len(cells) >= max(2, usual)), 2)


def _check_size(data: bytes, width: int) -> None:
    """Refuse too large a table before reading it. Only a file that looks too large pays for an exact count."""
    end = b"\n" if b"\n" in data else b"\r"
    try:
        limits.check_shape(data.count(end), width)
    except DoleancesError:
        limits.check_shape(re.sub(_QUOTED.encode(), b"", data).count(end), width)


def _read_regular(data: bytes, separator: str, width: int) -> pl.DataFrame | None:
    """Read what a program wrote, fast. Polars would drop typed quotation marks in silence, hence the check."""
    mark = re.escape(separator)
    cell = rf'(?:{_QUOTED}|[^{mark}"\r\n]*+)'
    line = rf"(?:{cell}(?:{mark}{cell}){{{width - 1}}})?(?:\r?\n|\Z)"
    # Polars takes "x^" at the start for the mark of a compressed file.
    if data.startswith(b"x^") or not re.match(rf"(?:{line}){{{_CHECKED_ROWS}}}+".encode(), data):
        return None
    try:
        grid = pl.read_csv(
            data,
            has_header=False,
            separator=separator,
            schema={str(place): pl.String for place in range(width)},
            missing_columns="insert",
            n_rows=min(limits.ROWS, limits.CELLS // width) + 1,
        )
    except pl.exceptions.PolarsError:
        return None
    limits.check_shape(*grid.shape)
    return grid


def _read_irregular(data: bytes, separator: str, width: int) -> tuple[pl.DataFrame, tuple[str, ...]]:
    """Read what a person edited: titles, short lines, stray quotation marks, or a fault to point at."""
    schema = {str(place): pl.String for place in range(width)}
    parts, short, height, started = [pl.DataFrame(schema=schema)], [], 0, False
    for batch in batched(_rows(data, separator), 1 + 500_000 // width, strict=False):
        height += len(batch)
        limits.check_shape(height, width)
        for line, cells in batch:
            if len(cells) >= width:
                started = True
                _check_overflow(line, cells, width)
            elif started and any(cell.strip() for cell in cells):
                short.append(line)
        padded = [cells[:width] + [""] * (width - len(cells)) for _, cells in batch]
        parts.append(pl.DataFrame(dict(zip(schema, zip(*padded, strict=True), strict=True)), schema=schema))
    if not short:
        return pl.concat(parts), ()
    notice = (
        f"Cells are missing on {counted(len(short), 'line')}, first on line {short[0]}, and were read as empty. "
        "Look there for a line break in a cell that has no quotation marks around it."
    )
    return pl.concat(parts), (notice,)


def _check_overflow(line: int, cells: list[str], width: int) -> None:
    if any(cell.strip() for cell in cells[width:]):
        raise DoleancesError(
            f"Line {line} has {len(cells)} cells, but the header has {width}. "
            "Put quotation marks around the text that holds the separator, or export the file again."
        )


def _rows(data: bytes, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the line that it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.CELL_CHARACTERS))
    text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8", newline="")
    lines = iter(lambda: _read_line(text), "")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=_is_padded(data, separator), strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except UnicodeError as error:
        raise not_text() from error
    except csv.Error as error:
        if "limit" in str(error):
            raise limits.long_cell(f"on line {line}") from error
        raise DoleancesError(
            f"On line {line}, a cell opens with a quotation mark but does not end with one. "
            "Correct that line or, if the file is cut short, export it again."
        ) from error


def _read_line(text: io.TextIOWrapper) -> str:
    longest = 10 * limits.CELL_CHARACTERS
    line = text.readline(longest)
    if len(line) == longest:
        raise DoleancesError(f"A line is over the limit of {longest:,} characters. Check that the file is a table.")
    return line


def _is_padded(data: bytes, separator: str) -> bool:
    """Whether a space starts each unquoted cell of the first line, and so is no part of any cell."""
    bare = re.sub(_QUOTED, '"', data[:_SAMPLE_BYTES].decode(errors="ignore"))
    first = re.split(r"[\r\n]", bare, maxsplit=1)[0]
    return first.count(separator) - first.count(f'{separator}"') == first.count(f"{separator} ") > 0
