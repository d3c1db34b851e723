"""What a workspace knows of its data sets and maps without loading them."""

import hashlib
from dataclasses import dataclass

from doleances.reading.survey import Column, Kind
from doleances.settings import Settings


@dataclass(frozen=True, kw_only=True)
class Stored:
    """A folder that is written once, and never changed."""

    folder: str
    checksum: int


@dataclass(frozen=True, kw_only=True)
class MapInfo:
    """A map that is built. It compares unequal as soon as the map or its data set's rows change."""

    id: str
    """Made from the data set and the question's title: the same after a rebuild."""
    dataset: str
    revision: str
    """The data set's."""
    column: Column
    answers: int
    digest: str
    """Of the answers and choices that it was built from."""
    settings: Settings
    """As they were asked for."""
    method: str
    """The fingerprint of the method and models that built it."""
    notices: tuple[str, ...]
    stored: Stored

    @property
    def key(self) -> str:
        return self.stored.folder


@dataclass(frozen=True, kw_only=True)
class Source:
    """Where a data set's rows came from, and how they were read."""

    size: int
    place: str | None
    """A hash of the file's path, which may hold a user's name. None for an upload."""
    sheet: str | None
    overruled: tuple[str, ...]
    """The titles of the columns whose kind the user chose."""
    release: str
    """The release that read it."""


@dataclass(frozen=True, kw_only=True)
class DataSet:
    """The rows of one file, which outlive it, and the maps built from them."""

    id: str
    name: str
    checksum: str
    source: Source
    added: str
    """When its rows were last stored, in ISO 8601."""
    columns: tuple[Column, ...]
    notices: tuple[str, ...]
    rows: int
    rejected: int
    keep_rejected: bool
    """Rows that moderators rejected are mapped too."""
    stored: Stored
    built: tuple[MapInfo, ...] = ()
    """Every map in the cache, last used first. All are of the present rows."""

    @property
    def revision(self) -> str:
        return self.stored.folder

    @property
    def questions(self) -> list[Column]:
        return [column for column in self.columns if column.kind is Kind.QUESTION]

    @property
    def maps(self) -> list[MapInfo]:
        """Each question's current map, in the file's order."""
        current = {info.id: info for info in reversed(self.built)}
        return sorted(current.values(), key=lambda info: info.column.number)

    @property
    def invented(self) -> bool:
        """It is the built-in sample."""
        from doleances.sources import is_sample

        return is_sample(self.checksum)

    def map_id(self, column: Column) -> str:
        # By title, since a newer file may have moved the column.
        return f"{self.id}-{hashlib.sha256(column.title.encode()).hexdigest()[:8]}"
