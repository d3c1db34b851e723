"""What a column holds, measured on a sample."""

import re
from functools import cached_property

import polars as pl

from doleances.reading.columns.titles import Title
from doleances.reading.table import Heading

_COUNTED = 20_000
"""Enough to count a choice that 1% of people ticked."""
_READ = 300
_PARTS = {
    "|": r"[^|]+",
    ";": r"[^;]+",
    # A comma inside brackets belongs to its choice: "Transports (bus, train), Vélo".
    ",": r"(?:\([^()]*\)|[^,])+",
}


class Profile:
    """Each measure is taken when it is first asked for: most columns are settled by a few."""

    def __init__(self, heading: Heading, values: pl.Series, *, alone: bool) -> None:
        self.heading = heading
        self.alone = alone
        """Whether it is the only column of its file, and so a plain list of answers."""
        self.title = Title(heading.title, heading.code)
        self.values = values
        self.filled = values.count()

    @cached_property
    def sample(self) -> pl.Series:
        values = self.values.drop_nulls()
        return (values.sample(_COUNTED, seed=0) if self.filled > _COUNTED else values).alias("value")

    @cached_property
    def counts(self) -> pl.DataFrame:
        """Each distinct `value` of the sample and its `count`, the most frequent first."""
        return count_values(self.sample.str.strip_chars())

    @cached_property
    def examples(self) -> list[str]:
        """The start of a few values, to be matched in Python."""
        sample = self.sample.sample(_READ, seed=0) if self.filled > _READ else self.sample
        return [text.strip() for text in sample.str.slice(0, 200)]

    @property
    def distinct(self) -> int:
        return self.counts.height

    @property
    def variety(self) -> float:
        """Near 1 when no two values are alike, and near 0 when they all repeat."""
        return self.distinct / len(self.sample)

    @cached_property
    def words(self) -> float:
        """The mean length of a value in words."""
        return mean_words(self.examples)

    @cached_property
    def separator(self) -> str | None:
        """What joins the choices of a cell: "|" in the Grand Débat, ";" in Microsoft Forms, "," in Google Forms."""
        if self.heading.choices:
            return "|"
        distinct = self.counts["value"].head(2000)
        return next((mark for mark in ("|" if self.alone else _PARTS) if _joins_choices(distinct, mark)), None)

    @cached_property
    def cells(self) -> pl.Series:
        """The sample, as a list of parts for each value."""
        return _split(self.sample, self.separator or "|")

    @cached_property
    def parts(self) -> pl.DataFrame:
        """As `counts`, with each choice of a cell counted apart."""
        return count_values(self.cells.explode()) if self.separator else self.counts

    def share(self, pattern: str) -> float:
        """The share of the values that match a pattern from end to end."""
        return sum(map(bool, map(re.compile(pattern).fullmatch, self.examples))) / max(1, len(self.examples))


def count_values(values: pl.Series) -> pl.DataFrame:
    return values.drop_nulls().alias("value").value_counts().sort("count", "value", descending=[True, False])


def mean_words(texts: list[str]) -> float:
    # Chinese, Japanese and Thai have no spaces: two characters make about a word.
    joined = " ".join(texts)
    return (len(joined.split()) + len(re.findall(r"[\u0e00-\u0e7f\u3040-\u9fff]", joined)) / 2) / max(1, len(texts))


def _joins_choices(distinct: pl.Series, separator: str) -> bool:
    """Choices come back in many combinations and places, whereas the pieces of sentences do not."""
    joined = distinct.filter(distinct.str.contains(separator, literal=True))
    punctuation = separator != "|"
    if len(joined) < max(2, len(distinct) / 10 * punctuation):
        return False
    cells = _split(joined.head(300), separator)
    pieces = count_values(cells.explode())
    recurring = pieces.filter(pl.col("count") > 1).head(40)
    if int(recurring["count"].sum()) <= (0.5 if punctuation else 0.25) * int(pieces["count"].sum()):
        return False
    return not punctuation or bool(set(recurring["value"]) & set(cells.list.first()) & {*cells.list.last(), *distinct})


def _split(cells: pl.Series, separator: str) -> pl.Series:
    parts = cells.str.extract_all(_PARTS[separator]).list.eval(pl.element().str.strip_chars())
    return parts.list.filter(pl.element() != "")
