"""Parquet files."""

from typing import IO

import polars as pl

from doleances.errors import DoleancesError
from doleances.reading import limits
from doleances.reading.table import Heading, Table, blanks_to_null


def read_parquet(file: IO[bytes], size: int) -> Table:
    try:
        source = pl.scan_parquet(file.read())
        schema = source.collect_schema()
        columns = [leaf for place, name in enumerate(schema) for leaf in _leaves(name, pl.nth(place), schema[name])]
        limits.check_shape(source.select(pl.len()).collect().item(), len(columns))
        texts = source.select(text.alias(str(place)) for place, (_, text) in enumerate(columns))
        parts, unpacked = [pl.DataFrame(schema=texts.collect_schema())], 0
        for part in texts.collect_batches():
            unpacked += sum(int(column.str.len_bytes().cast(pl.UInt64).sum()) for column in part)
            limits.check_unpacked(unpacked, size)
            parts.append(part)
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise DoleancesError("The Parquet file is damaged or cut short. Download or export it again.") from error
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
