"""Runs of tokens: whole answers, clauses and phrases."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.languages import Language
from doleances.text.tokens import Role, Tokens


@dataclass(frozen=True)
class Spans:
    """Span `i` holds tokens `start[i]` to `end[i]`, counted over all texts, and lies in text `text[i]`."""

    text: NDArray[np.integer]
    start: NDArray[np.integer]
    end: NDArray[np.integer]

    @classmethod
    def whole(cls, tokens: Tokens) -> Self:
        return cls(np.arange(len(tokens)), tokens.offsets[:-1], tokens.offsets[1:])

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, chosen: slice | NDArray[np.integer] | NDArray[np.bool_]) -> Self:
        return type(self)(self.text[chosen], self.start[chosen], self.end[chosen])

    def tokens(self) -> NDArray[np.intp]:
        return unroll(self.start, self.end)[1]

    def count(self, marked: NDArray[np.bool_]) -> NDArray[np.int32]:
        """How many marked tokens each span holds."""
        running = np.zeros(len(marked) + 1, np.int32)
        np.cumsum(marked, dtype=np.int32, out=running[1:])
        return np.asarray(running[self.end] - running[self.start])

    def plain(self, tokens: Tokens, spellings: pl.Series) -> pl.Series:
        """Each span's words joined by spaces, without punctuation. `spellings` has one for each form."""
        owner, token = unroll(self.start, self.end)
        words = pl.DataFrame({"span": owner, "word": spellings.gather(tokens.form[token])})
        joined = words.filter(tokens.role[token] <= Role.STOP).group_by("span").agg(pl.col("word").str.join(" "))
        return pl.repeat("", len(self), eager=True).scatter(joined["span"], joined["word"])

    def written(self, tokens: Tokens, texts: pl.Series) -> list[str]:
        """Each span as it stands in its text."""
        found, current = [], -1
        for index, start, end in zip(self.text.tolist(), self.start.tolist(), self.end.tolist(), strict=True):
            if index != current:
                current, text, first = index, texts[index], int(tokens.offsets[index])
                places = tokens.characters(index, text)
            found.append(text[places[start - first][0] : places[end - first - 1][1]] if end > start else text)
        return found


def unroll(start: NDArray[np.integer], end: NDArray[np.integer]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Every number of every range, beside the range that it is from."""
    sizes = end - start
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (start - np.cumsum(sizes) + sizes)[owner]


def marks(tokens: Tokens, words: frozenset[str]) -> NDArray[np.bool_]:
    """Which tokens are one of these words."""
    listed = tokens.words["word"].is_in(list(words)).to_numpy()
    return np.asarray(listed[tokens.forms["word"].to_numpy()][tokens.form])


def between(tokens: Tokens, is_cut: NDArray[np.bool_]) -> Spans:
    """The runs that are left when the texts are cut at these tokens."""
    edge = np.zeros(len(is_cut) + 1, bool)
    edge[tokens.offsets] = True
    edge[:-1] |= is_cut
    edge[1:] |= is_cut
    start, last = (np.flatnonzero(side & ~is_cut).astype(np.int32) for side in (edge[:-1], edge[1:]))
    return Spans(tokens.text[start], start, last + 1)


def cell_parts(tokens: Tokens, *, joined: bool) -> Spans:
    """The cells of a question with choices are `joined`: `|` stands between ticked choices and free text."""
    return between(tokens, marks(tokens, frozenset("|" if joined else "")))


def clauses(tokens: Tokens, language: Language, *, without: NDArray[np.integer]) -> Spans:
    """Cut at punctuation and conjunctions, since people list their ideas: "la santé, l'école et la justice"."""
    is_cut = (tokens.role >= Role.COMMA) | marks(tokens, language.conjunctions)
    is_cut[without] = True
    return between(tokens, is_cut)
