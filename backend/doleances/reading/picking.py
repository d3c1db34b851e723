"""Find the column that a user means."""

import unicodedata
from collections.abc import Sequence

from doleances.errors import DoleancesError, NotFoundError
from doleances.reading.survey import Column

_LISTED = 8


def pick_column(columns: Sequence[Column], wanted: str) -> Column:
    """The one column that `wanted` names: its title, its number, or a part of its title that no other has.

    Case, accents, spacing and the shape of apostrophes do not matter.
    """
    part = _plain(wanted)
    attempts = (
        [column for column in columns if column.title == wanted],
        [column for column in columns if str(column.number) == part],
        [column for column in columns if part in (_plain(column.title), _plain(column.label))],
        [column for column in columns if part and part in _plain(column.title)],
        [column for column in columns if part and part in _plain(column.label)],
    )
    found = next((matches for matches in attempts if matches), [])
    if not found:
        raise NotFoundError(f"No column matches {wanted!r}. Give one of these, or its number: {_list(columns)}.")
    if len(found) > 1:
        raise DoleancesError(f"{len(found)} columns match {wanted!r}. Give the number of one: {_list(found)}.")
    return found[0]


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("’", "'").casefold())
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())


def _list(columns: Sequence[Column]) -> str:
    shown = [f"{column.number} {column.label[:60]!r}" for column in columns[:_LISTED]]
    return ", ".join(shown) + (f" and {len(columns) - _LISTED} more" if len(columns) > _LISTED else "")
