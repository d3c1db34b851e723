"""Parquet files."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import polars as pl

from doleances.errors import DoleancesError
from doleances.reading import limits
from doleances.reading.table import Heading, Table, blanks_to_null

_DAMAGED = "The Parquet file is damaged or cut short. Download or export it again."
_STANDARD_ERROR = 2
_muting = threading.Lock()


@contextmanager
def _without_panic_reports() -> Iterator[None]:
    """On some damaged files Polars prints a Rust backtrace, and no setting turns that off."""
    with _muting, os.fdopen(os.dup(_STANDARD_ERROR), "wb") as kept, Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(kept.fileno(), _STANDARD_ERROR)


@_without_panic_reports()
def read_parquet(file: IO[bytes], size: int) -> Table:
    try:
        source = pl.scan_parquet(file.read())
        schema = source.collect_schema()
        columns = [leaf for place, name in enumerate(schema) for leaf in _leaves(name, pl.nth(place), schema[name])]
        height = source.select(pl.len()).collect().item()
        limits.check_shape(height, len(columns))
        texts = source.select(text.alias(str(place)) for place, (_, text) in enumerate(columns))
        parts, unpacked = [pl.DataFrame(schema=texts.collect_schema())], 0
        for part in texts.collect_batches():
            unpacked += sum(int(column.str.len_bytes().cast(pl.UInt64).sum()) for column in part)
            limits.check_unpacked(unpacked, size)
            parts.append(part)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise DoleancesError(_DAMAGED) from error
    # After a panic, the batches may simply end.
    if sum(map(len, parts)) != height:
        raise DoleancesError(_DAMAGED)
    return Table([Heading(title) for title, _ in columns], blanks_to_null(pl.concat(parts)))


def _leaves(title: str, values: pl.Expr, dtype: object, depth: int = 0) -> list[tuple[str, pl.Expr]]:
    """The title and text of each plain column within a column. Lists are joined as ticked choices are."""
    if depth > limits.NESTING:
        raise limits.too_deep()
    match dtype:
        case pl.Struct():
            return [
                leaf
                for place, field in enumerate(dtype.fields)
                for leaf in _leaves(f"{title}/{field.name}", values.struct[place], field.dtype, depth + 1)
            ]
        case pl.List() | pl.Array():
            items = values.cast(pl.List(dtype.inner))
            inner = _leaves(title, pl.element(), dtype.inner, depth + 1)
            return [(name, items.list.eval(text).list.join("|")) for name, text in inner]
        case pl.Float32() | pl.Float64():
            return [(title, values.fill_nan(None).cast(pl.String))]
        case pl.Duration():
            return [(title, values.dt.to_string("polars"))]
        case pl.Binary():
            return [(title, values.cast(pl.String, strict=False))]
    return [(title, values.cast(pl.String))]
