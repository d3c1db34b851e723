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

    def __init__(self, heading: Heading, values: pl.Series) -> None:
        self.heading = heading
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
        # Choices come back in many combinations, whereas the pieces of sentences do not.
        distinct = self.counts["value"].head(2000)
        for separator in _PARTS:
            least, recurring = (1, 0.25) if separator == "|" else (len(distinct) / 10, 0.7)
            joined = distinct.filter(distinct.str.contains(separator, literal=True))
            if len(joined) >= max(2, least):
                pieces = count_values(_split(joined.head(300), separator).explode())["count"]
                if pieces.filter(pieces > 1).head(40).sum() >= recurring * pieces.sum() > 0:
                    return separator
        return None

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


def _split(cells: pl.Series, separator: str) -> pl.Series:
    parts = cells.str.extract_all(_PARTS[separator]).list.eval(pl.element().str.strip_chars())
    return parts.list.filter(pl.element() != "")
