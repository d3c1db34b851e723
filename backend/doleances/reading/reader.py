"""From a file to a survey."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

import polars as pl

from doleances.errors import DoleancesError, NotFoundError
from doleances.progress import Progress, silent
from doleances.reading.survey import Column, Kind, Survey

_PREFIX = re.compile(r"^Q(?:UXVlc3Rpb246[\w=]+|\d+) - ")
_OFFICIAL = {
    **dict.fromkeys(["id", "reference", "title", "trashed", "trashedStatus"], Kind.OTHER),
    **dict.fromkeys(["createdAt", "publishedAt", "updatedAt"], Kind.DATE),
    **dict.fromkeys(["authorType", "authorZipCode"], Kind.GROUP),
    "authorId": Kind.IDENTITY,
}


def read_survey(
    path: Path | str, *, kinds: Mapping[int, Kind] | None = None, sheet: str | None = None, progress: Progress = silent
) -> Survey:
    """Read a file and understand its columns. `kinds` overrules the kind of columns, by number."""
    path = Path(path)
    if not path.is_file():
        raise NotFoundError(f"There is no file at {str(path)!r}. Check its name and folder.")
    progress("reading", 0.0)
    try:
        table = pl.read_csv(path, infer_schema=False, glob=False).select(pl.all().replace("", None))
    except pl.exceptions.PolarsError as error:
        raise DoleancesError(f"{path.name!r} is not a table. Save it again as CSV in UTF-8.") from error
    columns, cells = [], []
    for number, values in enumerate(table, 1):
        choices = _choices(values)
        kind = (kinds or {}).get(number) or _kind(values, table.width)
        label = _PREFIX.sub("", values.name)
        column = Column(
            number=number, title=values.name, label=label, kind=kind, filled=values.count(), choices=choices
        )
        columns.append(column)
        if kind in (Kind.QUESTION, Kind.GROUP):
            cells.append(values.alias(column.key))
        elif kind is Kind.DATE:
            cells.append(values.str.to_datetime("%Y-%m-%d %H:%M:%S", strict=False).alias(column.key))
    row = pl.int_range(1, table.height + 1, dtype=pl.UInt32)
    rows = table.select(
        row.alias("row"),
        (pl.col("authorId").rank("dense") if "authorId" in table else row).alias("author"),
        (pl.col("trashed").is_in(["1", "true"]).fill_null(False) if "trashed" in table else row == 0).alias("rejected"),
        *cells,
    )
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    return Survey(name=path.name, checksum=checksum, columns=tuple(columns), rows=rows)


def _kind(values: pl.Series, width: int) -> Kind:
    if width == 1:
        return Kind.QUESTION
    if values.name in _OFFICIAL:
        return _OFFICIAL[values.name]
    if not values.count():
        return Kind.OTHER
    return Kind.GROUP if values.n_unique() <= 12 else Kind.QUESTION


def _choices(values: pl.Series) -> tuple[str, ...]:
    joined = values.filter(values.str.contains("|", literal=True))
    firsts = joined.str.split("|").list.first().alias("part").value_counts(sort=True)
    return tuple(firsts.filter(pl.col("count") >= max(5, values.count() / 1000))["part"])
