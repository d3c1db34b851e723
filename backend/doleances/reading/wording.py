"""Compare what people write without minding its case, accents or spacing, and word what they are told."""

import re
import unicodedata
from collections.abc import Sequence

_LISTED = 8


def plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").casefold())
    if not letters.isascii():
        letters = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return " ".join(letters.split())


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|\d+", plain(text))


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(plain(text).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:35]}…{text[-24:]}")


def listed(items: Sequence[str]) -> str:
    return ", ".join(items[:_LISTED]) + (f" and {len(items) - _LISTED} more" if len(items) > _LISTED else "")
