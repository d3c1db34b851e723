"""Which encoding a text file is in."""

from itertools import islice
from typing import IO

from doleances.errors import DoleancesError

_BLOCK = 1 << 17


def find_encoding(file: IO[bytes]) -> str:
    """Judge by the first parts that are not plain ASCII, wherever they are in the file."""
    import chardet

    blocks = iter(lambda: file.read(_BLOCK), b"")
    sample = next(blocks, b" ") + b"".join(islice((block for block in blocks if not block.isascii()), 3))
    file.seek(0)
    # The excluded encodings are made of ASCII characters, and no survey tool writes them.
    found = chardet.detect(sample, max_bytes=len(sample), prefer_superset=True, exclude_encodings=["utf-7", "hz"])
    return found["encoding"] or "utf-8"


def not_text() -> DoleancesError:
    return DoleancesError("The file is not text in one known encoding. Save it again as CSV in UTF-8, or as XLSX.")
