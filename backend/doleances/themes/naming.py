"""Name each theme with a short phrase that its members wrote."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.spans import Spans
from doleances.themes.ideas import Ideas, Material
from doleances.themes.matching import Wordings
from doleances.themes.phrases import best, list_phrases, shortlist, spans_of
from doleances.vectors import Indices, Matrix, unit

LONGEST_NAME = 60
FINALISTS = 5


@dataclass(frozen=True, kw_only=True)
class Names:
    """For each theme."""

    found: NDArray[np.bool_]
    """A theme that has no name takes no member."""
    spans: Spans
    wordings: Wordings
    uses: NDArray[np.uint32]
    wholeness: Matrix
    """The share of its uses in which the name is all that a clause says: high for "Santé", low for "Vie"."""

    def texts(self, material: Material) -> list[str]:
        return [tidy(written) for written in self.spans.written(material.tokens, material.texts)]


class Namer:
    """Hands out names, never the same twice."""

    def __init__(self, ideas: Ideas, material: Material, taken: list[str]) -> None:
        self._ideas, self._material, self._phrases = ideas, material, list_phrases(ideas, material)
        self._taken: set[int | str] = {name.casefold() for name in taken}
        suitability = pl.col("weight").sum().over("spelling") / 10.0 ** pl.col("flaws")
        self._spellings = (
            self._phrases.select("meaning", "idea", "start", "end", suitability=suitability)
            .group_by("meaning")
            .agg(pl.col("idea", "start", "end").get(pl.col("suitability").arg_max()))
        )

    def draft(self, theme: Indices, centres: Matrix) -> Names:
        """Each theme's best name, taken or not. `theme` is each idea's, or -1."""
        return self._names(self._rank(theme, centres).unique("theme", keep="first"), len(centres))

    def name(self, theme: Indices, centres: Matrix, *, insist: bool) -> Names:
        """Large themes choose first. One whose best name is taken gets its next, or none unless we `insist`."""
        ranked, sizes = self._rank(theme, centres), np.bincount(theme + 1, self._ideas.weight)[1:]
        shortlists, spans = ranked.with_row_index().select("theme", "index", "meaning"), spans_of(ranked, self._ideas)
        chosen = []
        for _, lines in sorted(shortlists.rows_by_key("theme").items(), key=lambda entry: -sizes[entry[0]]):
            for line, meaning in lines[: None if insist else 1]:
                text = tidy(*spans[line : line + 1].written(self._material.tokens, self._material.texts)).casefold()
                if self._taken.isdisjoint((meaning, text)):
                    self._taken |= {meaning, text}
                    chosen.append(line)
                    break
        return self._names(ranked[chosen], len(centres))

    def _rank(self, theme: Indices, centres: Matrix) -> pl.DataFrame:
        """The shortlists, with first the names that are nearest to their theme and that cover most of it."""
        listed = shortlist(self._phrases, self._ideas, theme).join(self._spellings, on="meaning", maintain_order="left")
        vectors = unit(self._material.place(spans_of(listed, self._ideas)))
        central = np.maximum((vectors * centres[listed["theme"].to_numpy()]).sum(axis=1), 0.01)
        finalists = best(listed.with_columns(pl.col("score") * central**2.5), FINALISTS)
        wordings = Wordings.of(spans_of(finalists, self._ideas), self._material)
        covered = wordings.coverage(finalists["theme"].to_numpy(), self._ideas, theme, self._material)
        return best(finalists.with_columns(pl.col("score") * (covered + 0.01)), FINALISTS)

    def _names(self, chosen: pl.DataFrame, themes: int) -> Names:
        lines = pl.DataFrame({"theme": np.arange(themes)}).join(chosen, on="theme", how="left", maintain_order="left")
        # Any token can stand in for a name that was not found.
        start = pl.col("start").fill_null(self._ideas.spans.start[0])
        filled = lines.with_columns(start, pl.col("end").fill_null(start + 1)).fill_null(0)
        spans, uses = spans_of(filled, self._ideas), filled["uses"].to_numpy()
        return Names(
            found=lines["uses"].is_not_null().to_numpy(),
            spans=spans,
            wordings=Wordings.of(spans, self._material),
            uses=uses,
            # A few uses tell little: they start from a middling share.
            wholeness=((filled["whole"].to_numpy() * uses + 2) / (uses + 10)).astype(np.float32),
        )


def tidy(written: str) -> str:
    """On one line, with a capital, and without shouting."""
    name = " ".join(re.sub(r'["«»“”|]', " ", written).split())
    if name.isupper() and max(map(len, name.split())) > 5:
        name = name.lower()
    return name[:1].upper() + (name[1:] if len(name) <= LONGEST_NAME else name[1 : LONGEST_NAME - 1] + "…")
