"""Which encoding a text file is in."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import IO

from doleances.errors import DoleancesError

_UTF8_IN_A_WORD = re.compile(rb"[a-z](?:\xc3[\x9f-\xbf]|\xe2\x80\x99)[a-z ]")
"""An accent or an apostrophe that would come out as "Ã©" or "â€™"."""


def find_encoding(file: IO[bytes]) -> str:
    """Judge by the first parts that are not plain ASCII, wherever they are in the file."""
    import chardet

    sample = next(_blocks(file), b" ") + b"".join(islice(_beyond_ascii(file), 3))
    # The excluded encodings are made of ASCII characters, and no survey tool writes them.
    found = chardet.detect(sample, max_bytes=len(sample), prefer_superset=True, exclude_encodings=["utf-7", "hz"])
    encoding = found["encoding"] or "utf-8"
    file.seek(0)
    one_byte_a_character = not sample.isascii() and len(sample.decode(encoding, "replace")) == len(sample)
    if one_byte_a_character and any(map(_UTF8_IN_A_WORD.search, _beyond_ascii(file))):
        raise not_text()
    file.seek(0)
    return encoding


def _blocks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(1 << 17), b"")


def _beyond_ascii(file: IO[bytes]) -> Iterator[bytes]:
    return (block for block in _blocks(file) if not block.isascii())


def not_text() -> DoleancesError:
    return DoleancesError(
        "The file is not text, or mixes UTF-8 with another encoding, as when two exports are joined. "
        "Export it again, or open it in a spreadsheet and save it as XLSX."
    )
