"""Which answers the analyst is looking at, and how that is written in a URL."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from datetime import date
from typing import Any, Self
from urllib.parse import parse_qs, urlencode

from doleances.errors import DoleancesError
from doleances.workspace.answer_map import Status

LONGEST_SEARCH = 2_000
MOST_CORNERS = 5_000


@dataclass(frozen=True, kw_only=True)
class Selection:
    """An answer must pass every field. Within a field, or within one group column, any value will do.

    `PARAMETERS` says what each field means.
    """

    q: str = ""
    themes: tuple[str, ...] = ()
    statuses: tuple[Status, ...] = ()
    choices: tuple[str, ...] = ()
    groups: tuple[tuple[str, str], ...] = ()
    since: date | None = None
    until: date | None = None
    date_column: str = ""
    min_words: int | None = None
    max_words: int | None = None
    lasso: tuple[tuple[float, float], ...] = ()
    campaign: int | None = None
    minority: int | None = None
    starred: bool = False
    repeats: bool = False
    once: bool = False

    def __post_init__(self) -> None:
        if len(self.q) > LONGEST_SEARCH:
            raise DoleancesError(f"A search has at most {LONGEST_SEARCH:,} characters: shorten it.")
        if len(self.lasso) > MOST_CORNERS or not all(math.isfinite(x + y) for x, y in self.lasso):
            raise DoleancesError(
                f"A lasso has at most {MOST_CORNERS:,} corners, each at a finite place: draw it again."
            )
        # Lists are welcome, but a selection is a cache key.
        settled = {
            "q": self.q.strip(),
            "themes": _as_tuple(self.themes),
            "statuses": tuple(map(Status, _as_tuple(self.statuses))),
            "choices": _as_tuple(self.choices),
            "groups": tuple((key, value) for key, value in self.groups),
            "lasso": tuple((round(float(x), 4), round(float(y), 4)) for x, y in self.lasso),
        }
        for name, value in settled.items():
            object.__setattr__(self, name, value)

    def __bool__(self) -> bool:
        return bool(self.filters)

    @property
    def filters(self) -> set[str]:
        """The names of the fields that leave answers out."""
        changed = {field.name for field in fields(self) if getattr(self, field.name) != field.default}
        return changed - {"date_column"}

    def toggle(self, name: str, value: object) -> Self:
        """Add a value to a field that takes several, or remove it if it is there."""
        values = getattr(self, name)
        toggled: Any = tuple(each for each in values if each != value) if value in values else (*values, value)
        return replace(self, **{name: toggled})

    def without(self, *names: str) -> Self:
        defaults: dict[str, Any] = {field.name: field.default for field in fields(self)}
        return replace(self, **{name: defaults[name] for name in names})

    def without_group(self, key: str) -> Self:
        return replace(self, groups=tuple(pair for pair in self.groups if pair[0] != key))

    def to_query(self) -> str:
        pairs = [
            (parameter.name, parameter.write(value))
            for field in fields(self)
            if (held := getattr(self, field.name)) != field.default
            for parameter in [PARAMETERS[field.name]]
            for value in (held if parameter.several else [held])
        ]
        return urlencode(pairs, safe=":,")

    @classmethod
    def from_query(cls, query: str) -> Self:
        """Read a query string. Parameters that are not a selection's are ignored."""
        given = parse_qs(query.removeprefix("?"))
        return cls(**{name: each.read_all(given[each.name]) for name, each in PARAMETERS.items() if each.name in given})


def _as_tuple[Value](values: tuple[Value, ...]) -> tuple[Value, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


@dataclass(frozen=True)
class Parameter:
    """A field of a selection, in a URL."""

    name: str
    meaning: str
    read: Callable[[str], object] = str
    write: Callable[[Any], str] = str
    several: bool = False

    def read_all(self, texts: list[str]) -> Any:  # noqa: ANN401
        try:
            return tuple(map(self.read, texts)) if self.several else self.read(texts[-1])
        except (ValueError, KeyError) as error:
            raise DoleancesError(f"“{self.name}” cannot be read in this address. It is: {self.meaning}") from error


def _read_group(text: str) -> tuple[str, str]:
    key, value = text.split(":", 1)
    return key, value


def _read_lasso(text: str) -> tuple[tuple[float, float], ...]:
    numbers = [float(number) for number in text.split(",")]
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _write_lasso(corners: tuple[tuple[float, float], ...]) -> str:
    return ",".join(f"{x},{y}" for x, y in corners)


def _switch(name: str, meaning: str) -> Parameter:
    spellings = {"1": True, "true": True, "0": False, "false": False}
    return Parameter(name, f"1 to {meaning}", lambda text: spellings[text.lower()], lambda _: "1")


PARAMETERS = {
    "q": Parameter("q", 'A search: words, "a phrase", this OR that, -without, a prefix*.'),
    "themes": Parameter("theme", "A theme's id or name.", several=True),
    "statuses": Parameter("status", f"One of: {', '.join(Status)}.", Status, several=True),
    "choices": Parameter("choice", "A ticked choice.", several=True),
    "groups": Parameter("group", "A group column's key and a value, as c11:29.", _read_group, ":".join, several=True),
    "since": Parameter("since", "The first day, as 2019-01-22.", date.fromisoformat),
    "until": Parameter("until", "The last day, as 2019-03-18.", date.fromisoformat),
    "date_column": Parameter("date_column", "The key of the column that since and until read. The first by default."),
    "min_words": Parameter("min_words", "The fewest words.", int),
    "max_words": Parameter("max_words", "The most words.", int),
    "lasso": Parameter("lasso", "An outline on the map, as x,y,x,y,x,y.", _read_lasso, _write_lasso),
    "campaign": Parameter("campaign", "A campaign's number.", int),
    "minority": Parameter("minority", "A minority view's number.", int),
    "starred": _switch("starred", "keep starred answers."),
    "repeats": _switch("repeats", "keep the answers of authors who answered more than once."),
    "once": _switch("once", "count each campaign once."),
}
