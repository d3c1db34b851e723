"""JSON and JSON Lines, a record at a time: the official files are too large to load whole."""

import io
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import batched, chain, islice, zip_longest
from typing import IO, Any

import polars as pl

from doleances.errors import DoleancesError
from doleances.reading import limits
from doleances.reading.formats.encoding import find_encoding, not_text
from doleances.reading.formats.json_stream import JsonStream, count_records
from doleances.reading.headers import find_table
from doleances.reading.table import Heading, Table, blanks_to_null

type _Row = dict[str, str]


def read_records(file: IO[bytes], size: int, report: Callable[[], None]) -> Table:
    text = io.TextIOWrapper(file, encoding=find_encoding(file), newline="")
    stream = JsonStream(text)
    try:
        height = _count_if_many(text, size)
        values = iter(stream)
        first = list(islice(values, 2))
        alone = len(first) == 1 and not stream.in_list and isinstance(first[0], dict)
        held = _unwrap(first[0]) if alone else first
        table = _tabulate(chain(held, values), max(height, len(held)), report)
    except UnicodeError as error:
        raise not_text() from error
    except RecursionError as error:
        raise limits.too_deep() from error
    if stream.unclosed:
        notice = "The list of records has no closing bracket. All were read, but the file may be cut short."
        return replace(table, notices=(*table.notices, notice))
    return table


def _count_if_many(text: IO[str], size: int) -> int:
    """How many records there are, or 0 if the first ones are so long that the file is far from the limits."""
    start = text.read(1 << 18)
    text.seek(0)
    many = count_records(io.StringIO(start)) * size > len(start) * limits.ROWS / 10
    count = count_records(text) if many else 0
    text.seek(0)
    return count


def _unwrap(document: dict[str, Any]) -> list[Any]:
    """The records of a file that is one object: it holds them in a list, by key or by column, or is one itself."""
    values = list(document.values())
    if _is_official(document.get("responses")):
        return [document]
    if isinstance(document.get("columns"), list) and isinstance(document.get("data"), list):
        return [document["columns"], *document["data"]]
    lists = list(_lists(document))
    if records := [items for items in lists if isinstance(items[0], dict | list)]:
        return max(records, key=len)
    if values and all(isinstance(value, list) for value in values):
        return [dict(zip(document, row, strict=True)) for row in zip_longest(*values)]
    if values and all(isinstance(value, dict) for value in values):
        rows = list(dict.fromkeys(chain.from_iterable(values)))
        if not all(row.isdecimal() for row in rows):
            return values
        limits.check_shape(len(rows), len(values))
        return [{title: column.get(row) for title, column in document.items()} for row in rows]
    return max(lists, key=len) if lists else [document]


def _lists(document: dict[str, Any]) -> Iterator[list[Any]]:
    for value in document.values():
        if isinstance(value, dict):
            yield from _lists(value)
        elif isinstance(value, list) and value:
            yield value


def _is_official(responses: object) -> bool:
    return isinstance(responses, list) and any(isinstance(item, dict) and "questionTitle" in item for item in responses)


@dataclass
class _Columns:
    """The columns met so far, by key."""

    titles: dict[str, str] = field(default_factory=dict)
    choices: dict[str, dict[str, None]] = field(default_factory=dict)

    def flatten(self, record: object) -> _Row:
        row: _Row = {}
        if isinstance(record, list):
            record = {f"/{place}": value for place, value in enumerate(record)}
        self._add(row, "" if isinstance(record, dict) else "answer", record, 0)
        return row

    def _add(self, row: _Row, path: str, value: object, depth: int) -> None:
        if depth > limits.NESTING:
            raise limits.too_deep()
        if isinstance(value, dict):
            for key, inner in value.items():
                self._add(row, f"{path}/{key}" if path else key, inner, depth + 1)
        elif not isinstance(value, list):
            self.titles.setdefault(path, path)
            if (text := _text(value)) is not None:
                row[path] = f"{row[path]}|{text}" if path in row else text
        elif path == "responses" and _is_official(value):
            self._add_responses(row, [response for response in value if isinstance(response, dict)])
        else:
            for item in value:
                self._add(row, path, item, depth + 1)

    def _add_responses(self, row: _Row, responses: list[dict[str, Any]]) -> None:
        """The Grand Débat's answers. Titles repeat, so a question is known by its id."""
        for response in responses:
            key = f"responses/{response.get('questionId') or response.get('questionTitle')}"
            if key not in self.titles:
                self.titles[key] = str(response.get("questionTitle") or "")
            value = response.get("value") or response.get("formattedValue")
            if value is None:
                continue
            if type(value) is str and not value.startswith('{"'):
                row[key] = value
                continue
            labels, text = _read_choice(value if isinstance(value, str) else json.dumps(value))
            self.choices.setdefault(key, {}).update(labels)
            row[key] = text


@lru_cache(maxsize=256)
def _read_choice(value: str) -> tuple[dict[str, None], str]:
    """The ticked labels and the whole text of a value such as `{"labels": ["Oui"], "other": null}`."""
    try:
        choice = json.loads(value)
    except ValueError:
        return {}, value
    if not isinstance(choice, dict) or not isinstance(choice.get("labels"), list):
        return {}, value
    labels = [str(label) for label in choice["labels"]]
    return dict.fromkeys(labels), "|".join([*labels, str(choice["other"])] if choice.get("other") else labels)


def _text(value: object) -> str | None:
    if isinstance(value, str) or value is None:
        return value
    # pandas and Python write an empty cell as NaN.
    return None if isinstance(value, float) and math.isnan(value) else json.dumps(value)


def _tabulate(records: Iterable[Any], expected: int, report: Callable[[], None]) -> Table:
    columns, parts, height = _Columns(), [], 0
    for rows in batched(map(columns.flatten, records), 2000, strict=False):
        height += len(rows)
        limits.check_shape(max(height, expected), len(columns.titles))
        cells = {str(place): _series([row.get(key) for row in rows]) for place, key in enumerate(columns.titles)}
        parts.append(pl.DataFrame(cells or {"0": _series([None] * len(rows))}))
        report()
    if not columns.titles:
        raise DoleancesError("The file holds no records. Check that the export finished.")
    grid = pl.concat(parts, how="diagonal")
    if all(key.startswith("/") for key in columns.titles):
        return find_table(grid)
    headings = [
        Heading(_whole(title), choices=tuple(map(_whole, columns.choices.get(key, ()))))
        for key, title in columns.titles.items()
    ]
    return Table(headings, blanks_to_null(grid))


def _series(texts: list[str | None]) -> pl.Series:
    try:
        return pl.Series(texts, dtype=pl.String)
    except UnicodeError:
        return pl.Series([text and _whole(text) for text in texts], dtype=pl.String)


def _whole(text: str) -> str:
    """Without the half of an emoji that a program leaves when it cuts a text short."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text)
