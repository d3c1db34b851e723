"""Which encoding a text file is in."""

from doleances.errors import DoleancesError


def find_encoding(data: bytes) -> str:
    import chardet

    # The excluded encodings are made of ASCII characters, and no survey tool writes them.
    found = chardet.detect(data, max_bytes=len(data), prefer_superset=True, exclude_encodings=["utf-7", "hz"])
    return found["encoding"] or "utf-8"


def not_text() -> DoleancesError:
    return DoleancesError("The file is not text in one known encoding. Save it again as CSV in UTF-8, or as XLSX.")
