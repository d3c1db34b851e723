"""Themes that need no finding: ticked choices, and a bare yes, no or "all of them". Their counts are exact."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.replies import Reply
from doleances.text.spans import Spans, marks
from doleances.text.tokens import Tokens
from doleances.themes.naming import tidy


@dataclass(frozen=True, kw_only=True)
class Given:
    names: list[str]
    ticked: list[bool]
    spans: Spans
    theme: NDArray[np.intp]
    """For each span, its place in `names`."""

    def ticks(self, texts: int) -> NDArray[np.intp]:
        """How many choices each text ticks."""
        return np.bincount(self.spans.text[self.theme < sum(self.ticked)], minlength=texts)


def find_given(
    parts: Spans,
    replies: NDArray[np.uint8],
    tokens: Tokens,
    texts: pl.Series,
    copies: NDArray[np.integer],
    choices: Sequence[str],
) -> Given:
    """`replies` says which `Reply` each of the `parts` is."""
    theme, names = np.full(len(parts), -1), list[str]()
    for choice, members in zip(choices, _ticks(parts, tokens, texts, choices), strict=True):
        if len(members):
            theme[members] = len(names)
            names.append(choice)
    ticked = len(names)
    for reply in (Reply.ALL_OF_THEM, Reply.YES, Reply.NO):
        if len(members := np.flatnonzero((replies == reply) & (theme < 0))):
            theme[members] = len(names)
            commonest = members[[copies[parts.text[members]].argmax()]]
            names.append(tidy(parts[commonest].written(tokens, texts)[0].capitalize().strip(" .!,")))
    return Given(
        names=names,
        ticked=[place < ticked for place in range(len(names))],
        spans=parts[theme >= 0],
        theme=theme[theme >= 0],
    )


def _ticks(parts: Spans, tokens: Tokens, texts: pl.Series, choices: Sequence[str]) -> list[NDArray[np.intp]]:
    """For each choice, the parts that are exactly it."""
    if not choices:
        return []
    bars = np.flatnonzero(marks(tokens, frozenset("|")))
    position = np.searchsorted(bars, parts.start) - np.searchsorted(bars, tokens.offsets[parts.text])
    written = texts.str.split("|").gather(parts.text).list.get(pl.Series(position)).str.strip_chars()
    return [np.flatnonzero((written == choice).to_numpy()) for choice in choices]
