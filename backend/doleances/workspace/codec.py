"""Frozen dataclasses to and from JSON, with frames as Parquet files and arrays as NumPy files beside it.

Fields are stored by their type, so a class can gain a field (with a default) or lose one and still open older files.
"""

import json
import mmap
import os
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, cast, get_args, get_origin, get_type_hints

import numpy as np
import polars as pl
from zlib_ng.zlib_ng import crc32  # The standard CRC-32, several times faster than zlib's.

from doleances.errors import DoleancesError

_INDEX = "index.json"
_FILE = "$file"
_MAPPED_FROM = 1 << 20 if os.name == "posix" else float("inf")
"""In bytes: a larger array is read from its file as it is used. Windows could not delete that file meanwhile."""


class DamagedError(DoleancesError):
    """Stored files are missing, or are not as they were written."""


def to_json(value: object) -> str:
    """For a value that holds no frame or array."""
    return json.dumps(_encode(value, "", {}), ensure_ascii=False, indent=1)


def from_json[T](kind: type[T], text: str | bytes) -> T:
    return cast("T", _decode(kind, json.loads(text)))


def save(value: object, folder: Path) -> int:
    """Write `value` into a new folder, and return the checksum that `load` asks for."""
    parts: dict[str, pl.DataFrame | np.ndarray] = {}
    index = _encode(value, "", parts)
    folder.mkdir()
    (folder / _INDEX).write_text(json.dumps(index, ensure_ascii=False), "utf-8")
    for name, part in parts.items():
        if isinstance(part, pl.DataFrame):
            # Through memory, because Polars reads a path as a pattern and reports a full disk as its own error.
            part.write_parquet(buffer := BytesIO(), compression="lz4", statistics=False)
            (folder / name).write_bytes(buffer.getvalue())
        else:
            np.save(folder / name, part, allow_pickle=False)
    return _checksum(folder, [_INDEX, *parts])


def intact(folder: Path, checksum: int) -> bool:
    try:
        return _checksum(folder, [_INDEX, *_files(json.loads((folder / _INDEX).read_bytes()))]) == checksum
    except OSError, ValueError:
        return False


def load[T](kind: type[T], folder: Path, *, columns: list[str] | None = None) -> T:
    """`columns` narrows the frames that are read."""

    def read(name: str) -> pl.DataFrame | np.ndarray:
        path = folder / Path(name).name
        if path.suffix == ".parquet":
            return pl.read_parquet(path, columns=columns, glob=False)
        return np.asarray(np.load(path, "r" if path.stat().st_size >= _MAPPED_FROM else None, allow_pickle=False))

    index = json.loads(
        (folder / _INDEX).read_bytes(), object_hook=lambda data: read(data[_FILE]) if _FILE in data else data
    )
    return cast("T", _decode(kind, index))


def _checksum(folder: Path, names: list[str]) -> int:
    value = 0
    for name in sorted(names):
        # In one call: after each, a thread must wait for its turn to run Python again.
        with (folder / name).open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            value = crc32(content, value)
    return value


def _files(data: object) -> list[str]:
    if isinstance(data, dict):
        return [data[_FILE]] if _FILE in data else _files(list(data.values()))
    return [name for item in data for name in _files(item)] if isinstance(data, list) else []


def _encode(value: object, name: str, parts: dict[str, pl.DataFrame | np.ndarray]) -> Any:  # noqa: ANN401
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value)}
    if isinstance(value, pl.DataFrame | np.ndarray):
        file = name.lstrip(".") + (".parquet" if isinstance(value, pl.DataFrame) else ".npy")
        parts[file] = value
        return {_FILE: file}
    if isinstance(value, dict):
        return {key: _encode(item, f"{name}.{key}", parts) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_encode(item, f"{name}.{place}", parts) for place, item in enumerate(value)]
    return value.item() if isinstance(value, np.generic) else value


_hints = cache(get_type_hints)


def _decode(kind: Any, data: Any) -> Any:  # noqa: ANN401
    if data is None:
        return None
    if type(None) in get_args(kind):
        kind = get_args(kind)[0]
    if isinstance(data, dict) and isinstance(kind, type) and is_dataclass(kind):
        hints = _hints(kind)
        return kind(**{name: _decode(hints[name], item) for name, item in data.items() if name in hints})
    if isinstance(data, dict):
        return {key: _decode((None, *get_args(kind))[-1], item) for key, item in data.items()}
    if isinstance(data, list):
        return (get_origin(kind) or tuple)(_decode((*get_args(kind), None)[0], item) for item in data)
    return kind(data) if isinstance(kind, type) and issubclass(kind, Enum) else data
