"""A file once read and understood, with nothing left in it that identifies a person."""

from dataclasses import dataclass
from enum import StrEnum

import polars as pl

from doleances.errors import DoleancesError


class Kind(StrEnum):
    QUESTION = "question"
    GROUP = "group"
    DATE = "date"
    IDENTITY = "identity"
    OTHER = "other"


def kind_named(name: str) -> Kind:
    if name not in Kind:
        raise DoleancesError(f"“{name}” is no kind of column: give one of {', '.join(Kind)}.")
    return Kind(name)


@dataclass(frozen=True, kw_only=True)
class Column:
    number: int
    """Its place in the file, from 1."""
    title: str
    """As in the file, made unique."""
    label: str
    """For display: without the export tool's prefix, and after the question that it follows up, if any."""
    kind: Kind
    filled: int
    """How many rows have a value."""
    choices: tuple[str, ...] = ()
    """The ticked choices of a semi-open question or of a multiple-choice group. A cell joins them with `|`."""

    @property
    def key(self) -> str:
        """Its name in `Survey.rows`."""
        return f"c{self.number}"


@dataclass(frozen=True, kw_only=True)
class Survey:
    name: str
    """The source file's name, without its folder."""
    checksum: str
    """SHA-256 of the source file."""
    columns: tuple[Column, ...]
    """Every column of the file, whatever its kind."""
    rows: pl.DataFrame
    """One line a data row: `row` (UInt32, from 1), `author` (UInt32), `rejected` (Boolean), then under its `key`
    each question and group (String) and each date (Datetime). Empty cells are null."""
    notices: tuple[str, ...] = ()
    """What the user should know about how the file was read."""
