"""Name each theme with a short phrase that its members wrote."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.spans import Spans
from doleances.themes.ideas import Ideas, Material
from doleances.themes.phrases import MOST_TOKENS, list_phrases, shortlist, spans_of
from doleances.vectors import Indices, Matrix, unit

LONGEST_NAME = 60
ONE_WORD_ALLOWANCE = 0.2


@dataclass(frozen=True)
class Names:
    """For each theme. One that found no name has an empty text, and accepts no member."""

    texts: list[str]
    vectors: Matrix
    """Themes × 2 × components: the whole name, and the word of it that the fewest members are near."""
    stances: NDArray[np.int8]

    def withdraw(self, unwanted: NDArray[np.bool_]) -> None:
        for theme in np.flatnonzero(unwanted):
            self.texts[theme] = ""

    def accept(self, theme: Indices, stance: NDArray[np.int8]) -> NDArray[np.bool_]:
        """A name that states a wish does not count those who wish the opposite."""
        named = np.array([bool(text) for text in self.texts])
        return np.logical_and(named[theme], self.stances[theme] * stance >= 0)

    def closeness(self, theme: Indices, vectors: Matrix) -> Matrix:
        return _closeness(np.einsum("ij,ikj->ik", vectors, self.vectors[theme]))


class Namer:
    """Hands out names, never two for one thing."""

    def __init__(self, ideas: Ideas, material: Material, taken: list[str]) -> None:
        self._ideas, self._material, self._phrases = ideas, material, list_phrases(ideas, material)
        self._taken: set[int | str] = {name.casefold() for name in taken}
        suitability = pl.col("weight").sum().over("spelling") / 10.0 ** pl.col("flaws")
        self._spellings = (
            self._phrases.select("meaning", "idea", "start", "end", suitability=suitability)
            .group_by("meaning")
            .agg(pl.col("idea", "start", "end").get(pl.col("suitability").arg_max()).name.prefix("best_"))
        )

    def name(self, theme: Indices, centres: Matrix, *, insist: bool) -> Names:
        """Large themes choose first. One whose best name is taken gets its next, or none unless we `insist`."""
        ranked, vectors = self._rank(theme, centres)
        lines = ranked.join(self._spellings, on="meaning", maintain_order="left")
        shortlists = lines.select("theme", "line", "meaning", "stance", "^best_.*$").rows_by_key("theme")
        sizes = np.bincount(theme + 1, self._ideas.weight)[1:]
        names = Names([""] * len(centres), np.stack([centres, centres], axis=1), np.zeros(len(centres), np.int8))
        for number in sorted(shortlists, key=lambda number: -sizes[number]):
            for line, meaning, stance, *where in shortlists[number][: None if insist else 1]:
                if meaning not in self._taken and (text := self._written(*where)).casefold() not in self._taken:
                    self._taken |= {meaning, text.casefold()}
                    names.texts[number], names.vectors[number], names.stances[number] = text, vectors[line], stance
                    break
        return names

    def _rank(self, theme: Indices, centres: Matrix) -> tuple[pl.DataFrame, Matrix]:
        """The shortlists, with first the names nearest to their theme. A name's `line` is in the vectors."""
        listed = shortlist(self._phrases, self._ideas, theme).with_row_index("line")
        spans, place, tokens = spans_of(listed, self._ideas), self._material.place, self._material.tokens
        whole, of_theme = unit(place(spans)), listed["theme"].to_numpy()
        token = np.minimum(spans.start[:, None] + np.arange(MOST_TOKENS), spans.end[:, None] - 1)
        _, first, word = np.unique(self._material.subjects[token], return_index=True, return_inverse=True)
        at = token.ravel()[first]
        words = unit(place(Spans(tokens.text[at], at, at + 1)))
        has_subject = self._material.subjects[token] >= 0
        weakest = np.where(has_subject, (centres @ words.T)[of_theme[:, None], word], np.inf).argmin(axis=1)
        rarest = np.where(has_subject.any(axis=1)[:, None], words[word[np.arange(len(word)), weakest]], whole)
        vectors = np.stack([whole, rarest], axis=1)
        central = np.maximum((whole * centres[of_theme]).sum(axis=1), 0.01)
        ranked = listed.with_columns(pl.col("score") * central**2.5)
        return ranked.sort("theme", "fitting", "score", descending=[False, True, True], maintain_order=True), vectors

    def _written(self, idea: int, start: int, end: int) -> str:
        span = Spans(self._ideas.spans.text[[idea]], np.array([start]), np.array([end]))
        return tidy(span.written(self._material.tokens, self._material.texts)[0])


def _closeness(cosines: Matrix) -> Matrix:
    """A member must be near each word of a name: not all that speak of "vie" belong under "Fin de vie"."""
    return np.minimum(cosines[..., 0], cosines[..., 1] + ONE_WORD_ALLOWANCE)


def tidy(written: str) -> str:
    """On one line, with a capital, and without shouting."""
    name = " ".join(re.sub(r'["«»“”|]', " ", written).split())
    if name.isupper() and max(map(len, name.split())) > 5:
        name = name.lower()
    return name[:1].upper() + (name[1:] if len(name) <= LONGEST_NAME else name[1 : LONGEST_NAME - 1] + "…")
