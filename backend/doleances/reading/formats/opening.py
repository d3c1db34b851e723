"""Tell a file's format from its first bytes, and unpack archives."""

import gzip
import lzma
import re
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO

from doleances.errors import DoleancesError
from doleances.reading import limits
from doleances.reading.formats.delimited import read_delimited
from doleances.reading.formats.parquet import read_parquet
from doleances.reading.formats.records import read_records
from doleances.reading.formats.workbook import is_workbook, pick_sheet, read_workbook
from doleances.reading.table import Table
from doleances.reading.wording import listed, quoted

type _Opener = Callable[[], IO[bytes] | gzip.GzipFile]

_TABLES = {".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".ods", ".parquet", ".json", ".jsonl", ".ndjson"}
_JSON_ENDINGS = {".json", ".jsonl", ".ndjson"}
_JSON_START = re.compile(rb'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old Office file or a workbook with a password",
    b"%PDF-": "a PDF document",
    b"$FL2": "an SPSS file",
    b"{\\rtf": "a word processor's document",
    b"<?xml": "an XML file",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"Rar!": "a RAR archive",
    b"\x28\xb5\x2f\xfd": "a Zstandard archive",
    b"\xfd7zXZ": "an XZ archive",
}
# What the standard library raises on a damaged archive, or on one packed in a way that it lacks.
_DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, NotImplementedError, ValueError)


def read_table(
    file: IO[bytes], name: str, sheet: str | None, progress: Callable[[float], None], *, unpacked: bool = False
) -> Table:
    """Read an open file. Its content decides the format, and its name only tells kinds of text apart."""
    size = file.seek(0, 2)
    limits.check_file(size)
    file.seek(0)
    start = file.read(1024)
    file.seek(0)
    ending = PurePosixPath(name).suffix.lower()
    if start.startswith(b"PK\x03\x04"):
        with _refusing_damage():
            archive = zipfile.ZipFile(file)
            limits.check_unpacked(sum(member.file_size for member in archive.infolist()), size)
            if is_workbook(archive):
                return read_workbook(file, archive, sheet)
        _refuse_second_archive(unpacked)
        return _read_zipped(archive, file, sheet, progress)
    if start.startswith(b"\x1f\x8b"):
        _refuse_second_archive(unpacked)
        with _unpack(lambda: gzip.open(file), file) as inner:
            return read_table(inner, re.sub(r"(?i)\.gz$", "", name), sheet, progress, unpacked=True)
    _refuse_other_formats(start, sheet)
    if start.startswith(b"PAR1"):
        return read_parquet(file, size)
    if ending in _JSON_ENDINGS or _JSON_START.match(start.removeprefix(b"\xef\xbb\xbf")):
        return read_records(file, size, lambda: progress(file.tell() / max(size, 1)))
    return read_delimited(file, plain_text=ending in (".txt", ".text"))


def _read_zipped(
    archive: zipfile.ZipFile, file: IO[bytes], sheet: str | None, progress: Callable[[float], None]
) -> Table:
    paths = [PurePosixPath(name) for name in archive.namelist() if not name.endswith("/")]
    # macOS adds a hidden twin of each file, and a .txt file beside a table is a read-me.
    visible = [path for path in paths if not path.name.startswith(".")]
    tables = [str(path) for path in visible if path.suffix.lower() in _TABLES]
    names = tables or [str(path) for path in visible if path.suffix.lower() == ".txt"]
    if not names:
        raise DoleancesError("The archive holds no table. Unpack it and give a CSV, XLSX, ODS, JSON or Parquet file.")
    if len(names) == 1:
        name = names[0]
    elif sheet is None:
        choices = listed([quoted(name) for name in names])
        raise DoleancesError(f"The archive holds several tables: {choices}. Unpack it, or name one with --sheet.")
    else:
        name, sheet = pick_sheet(names, sheet), None
    member = next(member for member in archive.infolist() if str(PurePosixPath(member.filename)) == name)
    if member.flag_bits & 1:
        raise DoleancesError("The archive has a password. Unpack it, and give the file that it holds.")
    with _unpack(lambda: archive.open(member), file) as inner:
        table = read_table(inner, name, sheet, progress, unpacked=True)
    return replace(table, sheets=tuple(names)) if len(names) > 1 else table


@contextmanager
def _unpack(open_packed: _Opener, file: IO[bytes]) -> Iterator[IO[bytes]]:
    # The temporary file has no name, so that personal data cannot outlive the process.
    with tempfile.TemporaryFile() as inner:
        for block in _blocks(open_packed):
            limits.check_unpacked(inner.tell() + len(block), file.tell())
            inner.write(block)
        yield inner


def _blocks(open_packed: _Opener) -> Iterator[bytes]:
    with _refusing_damage(), open_packed() as packed:
        while block := packed.read(1 << 20):
            yield block


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except _DAMAGED as error:
        raise DoleancesError("The file is damaged or cut short. Download or export it again.") from error


def _refuse_second_archive(unpacked: bool) -> None:
    if unpacked:
        raise DoleancesError("The archive holds another archive. Unpack it, and give the file that it holds.")


def _refuse_other_formats(start: bytes, sheet: str | None) -> None:
    if start[257:263] in (b"ustar\0", b"ustar "):
        raise DoleancesError("This is a tar archive. Unpack it, and give the file that it holds.")
    for signature, what in _UNREADABLE.items():
        if start.startswith(signature):
            raise DoleancesError(f"This is {what}, which cannot be read. Save its answers as CSV or XLSX.")
    if sheet is not None:
        raise DoleancesError(f"This file has no sheets, so there is no {quoted(sheet)}. Leave out --sheet.")
