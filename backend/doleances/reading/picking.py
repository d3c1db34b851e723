"""Find the column that a user means."""

import base64
from collections.abc import Sequence

from doleances.errors import DoleancesError, NotFoundError
from doleances.reading.survey import Column, Kind
from doleances.reading.wording import listed, plain, quoted


def pick_column(columns: Sequence[Column], wanted: str) -> Column:
    """The one column that `wanted` names: its title, its number, or a part of its title that no other has.

    Case, accents, spacing and the shape of apostrophes do not matter. A Grand Débat question also answers to its
    official number, as "160" or "Q160".
    """
    part = plain(wanted)
    official = "Q" + base64.b64encode(f"Question:{part.removeprefix('q')}".encode(errors="replace")).decode()
    attempts = (
        [column for column in columns if column.title == wanted],
        [column for column in columns if str(column.number) == part],
        [column for column in columns if part in (plain(column.title), plain(column.label))],
        [column for column in columns if column.title.startswith(f"{official} - ")],
        [column for column in columns if part and part in plain(column.title)],
        [column for column in columns if part and part in plain(column.label)],
    )
    found = next((matches for matches in attempts if matches), [])
    if not found:
        raise NotFoundError(f"No column matches {quoted(wanted)}. Give one of these, or its number: {_list(columns)}.")
    if len(found) > 1:
        raise DoleancesError(f"{len(found)} columns match {quoted(wanted)}. Give the number of one: {_list(found)}.")
    return found[0]


def pick_question(columns: Sequence[Column], wanted: str) -> Column:
    """As `pick_column`, but a part of a title that several columns share still names the only question among them."""
    try:
        return pick_column(columns, wanted)
    except DoleancesError as error:
        try:
            return pick_column([column for column in columns if column.kind is Kind.QUESTION], wanted)
        except NotFoundError:
            raise error from None


def _list(columns: Sequence[Column]) -> str:
    return listed([f"{column.number} {quoted(column.label)}" for column in columns])
