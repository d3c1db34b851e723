"""Measure a workbook before loading it.

Its library builds each sheet as a full rectangle of strings, and ends the process when memory runs out. A tiny file
can ask for that with one value in a far corner, or one long text that every cell repeats.
"""

import re
import zipfile
from collections.abc import Iterator

import polars as pl

from doleances.errors import DoleancesError
from doleances.reading import limits

# A cell that closes at once only carries a format, and is not loaded.
_EXCEL_CELL = r"<(?:\w+:)?c\s[^<>]*[^<>/]>(?:\s*<(?:\w+:)?v>[0-9]+<)?"
_OPEN_TAG = re.compile(rb"<(table:table|table:table-row|table:(?:covered-)?table-cell|text:s)\b(?!-)([^<>]*)")
_OPEN_COUNT = re.compile(rb"""(?:-repeated|text:c)\s*=\s*["']\+?0*(\d{1,12})""")


def check_extents(archive: zipfile.ZipFile, packed: int) -> None:
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise DoleancesError("The workbook has a password. Save a copy without it.")
    tables = [member for member in members if member.filename.lower().endswith("sharedstrings.xml")]
    lengths = _string_lengths(block for member in tables for block in _markup(archive, member))
    for member in members:
        if member.filename == "content.xml":
            _check_open_document(_markup(archive, member), packed)
        elif member.filename.endswith(".xml") and member not in tables:
            _check_excel(_markup(archive, member), lengths, packed)


def _markup(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member's content, in blocks that end between two rows where they can."""
    with archive.open(member) as stream:
        rest = b""
        while block := stream.read(1 << 22):
            whole, mark, last = block.rpartition(b"row>" if b"row>" in block else b">")
            yield rest + whole + mark
            rest = last


def _string_lengths(blocks: Iterator[bytes]) -> pl.Series:
    """The size of each string of the table that Excel's cells point to."""
    lengths = [0]
    for block in blocks:
        first, *others = map(len, re.split(rb"<(?:\w+:)?si\b", block))
        lengths[-1] += first
        lengths += others
    return pl.Series(lengths[1:], dtype=pl.Int64)


def _check_excel(blocks: Iterator[bytes], lengths: pl.Series, packed: int) -> None:
    rows = columns = text = 0
    for block in blocks:
        cells = pl.Series([block.decode("latin-1")]).str.extract_all(_EXCEL_CELL).explode()
        row, letters = (
            cells.str.extract(r"""\sr=["'][A-Za-z]+([0-9]+)"""),
            cells.str.extract(r"""\sr=["']([A-Za-z]+)"""),
        )
        rows = max([rows, *(int(digits.lstrip("0")[:12] or 0) for digits in row.drop_nulls().unique())])
        columns = max([columns, *map(_column_number, letters.drop_nulls().unique())])
        limits.check_shape(rows, columns)
        shared = cells.str.extract(r"""(?s)\st=["']s["'].*>([0-9]+)<$""").cast(pl.UInt32, strict=False)
        text += int(lengths.gather(shared.filter(shared < len(lengths))).sum())
        limits.check_unpacked(text, packed)


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters[:4].upper())))


def _check_open_document(blocks: Iterator[bytes], packed: int) -> None:
    """Rows, cells and spaces are written once, with how many times they repeat."""
    row = column = columns = text = 0
    row_repeats = copies = 1
    for block in blocks:
        first, *pieces = _OPEN_TAG.split(block)
        text += len(first) * copies
        for name, attributes, content in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=True):
            count = int(found[1]) if (found := _OPEN_COUNT.search(attributes)) else 1
            if name == b"table:table":
                row = columns = 0
            elif name == b"table:table-row":
                row, column, row_repeats, copies = row + count, 0, count, 1
            elif name == b"text:s":
                text += count * copies
            else:
                column, copies = column + count, 1
                if b"office:" in attributes or b"formula" in attributes:
                    columns, copies = max(columns, column), count * row_repeats
                    limits.check_shape(row, columns)
            text += len(content) * copies
        limits.check_unpacked(text, packed)
