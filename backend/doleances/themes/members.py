"""Learn named themes from a sample of ideas, and tell which themes any idea earns its answer."""

from dataclasses import replace

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.spans import Spans
from doleances.text.stance import AGAINST
from doleances.themes.classifier import REFUSES_FROM, Classifier, Sorting
from doleances.themes.grouping import FEWEST_THEMES, Grouping
from doleances.themes.ideas import Ideas, Material
from doleances.themes.keywords import find_keywords
from doleances.themes.naming import Namer
from doleances.themes.settling import settle
from doleances.vectors import Indices, Matrix

MOST_THEMES = 40
THEMES_BY_ROOT = 0.85
"""Times the square root of the number of ideas: how many themes a small file may have."""
SMALLEST_THEME = 8
"""In answers. Less in a file of under a thousand."""
BY_NAME = 0.6
"""An idea's fit is this much its match with the theme's name. The rest is its cosine with the theme."""
FITS_FROM = 0.53
LEFT_OUT = 0.04
BEST_FITS_FROM = (0.22, 0.42)
"""An answer's best idea needs less: the fit that leaves that share without a theme, within these bounds."""
SUBTHEME_MATCHES_FROM = 0.45
MENTION_MATCHES_FROM = 0.6
MENTION = 0.15
"""The score of a keyword, where that of a whole idea is at most 1."""


class Themes:
    """Numbered from `len(taken)` on, and sub-themes after the themes."""

    def __init__(self, material: Material, sample: Ideas, taken: list[str]) -> None:
        self._material, self._first = material, len(taken)
        vectors, namer = sample.vectors(material), Namer(sample, material, taken)
        most = max(min(MOST_THEMES - len(taken), round(THEMES_BY_ROOT * len(sample) ** 0.5)), FEWEST_THEMES)
        grouping = settle(Grouping.find(sample, vectors, material, most=most), namer, material, most=most)
        self._classifier = classifier = Classifier.learn(grouping, material)
        sorting = classifier.sort(sample, vectors, material)
        near = np.where(sorting.likeness >= BEST_FITS_FROM[0], sorting.theme, -1)
        self._names = namer.name(near, classifier.centres, insist=True)

        answers, fit = material.copies[sample.spans.text], self._fit(sample, sorting)
        sizes = np.bincount(sorting.theme, answers * (fit >= BEST_FITS_FROM[1]), len(classifier.centres))
        large = sizes >= min(SMALLEST_THEME, len(material.texts) // 150)
        self._names, fit = replace(self._names, found=self._names.found & large), fit * large[sorting.theme]
        self._best_fits_from = _least_fit(sample, fit, answers)

        fits = self._is_enough(sample, fit)
        self._subnames = namer.name(np.where(fits, sorting.subtheme, -1), classifier.subcentres, insist=False)
        self._keywords = find_keywords(sample, np.where(fits, sorting.theme, -1), self._names, material)

    def listed(self) -> list[tuple[int | None, str]]:
        """Each one's parent and name."""
        parents = [None] * len(self._names.found) + (self._classifier.parent + self._first).tolist()
        return list(zip(parents, self._names.texts(self._material) + self._subnames.texts(self._material), strict=True))

    def members(self, ideas: Ideas) -> pl.DataFrame:
        sorting = self._classifier.sort(ideas, ideas.vectors(self._material), self._material)
        fit = self._fit(ideas, sorting)
        top, score = self._is_enough(ideas, fit), ideas.strength * fit**2
        below = top & self._subnames.found[sorting.subtheme]
        match = self._subnames.wordings.match(sorting.subtheme[below], ideas[below], self._material)
        below[below] = match >= SUBTHEME_MATCHES_FROM
        asking = (sorting.theme != self._classifier.refusal) | (sorting.refusing < REFUSES_FROM) | ~top
        found = [
            memberships(ideas.spans[top], sorting.theme[top], score[top]),
            memberships(ideas.spans[below], sorting.subtheme[below] + len(self._names.found), score[below]),
            self._mentions(ideas[asking], np.where(top, sorting.theme, -1)[asking]),
        ]
        return pl.concat(found).with_columns(pl.col("theme") + self._first)

    def _mentions(self, ideas: Ideas, earned: Indices) -> pl.DataFrame:
        """The keywords of themes that their idea has not `earned` as a whole."""
        idea, token, word = ideas.words(self._material, vague=False)
        theme = self._keywords[word]
        kept = (theme >= 0) & (theme != earned[idea])
        kept[kept] = self._names.wordings.match(theme[kept], ideas[idea[kept]], self._material) >= MENTION_MATCHES_FROM
        idea, token = idea[kept], token[kept]
        return memberships(Spans(ideas.spans.text[idea], token, token + 1), theme[kept], ideas.strength[idea] * MENTION)

    def _fit(self, ideas: Ideas, sorting: Sorting) -> Matrix:
        theme, wordings = sorting.theme, self._names.wordings
        match = wordings.match(theme, ideas, self._material)
        named_refusal = (theme == self._classifier.refusal) & (wordings.stances[theme] == AGAINST)
        match = np.maximum(match, sorting.refusing * named_refusal)
        # Being like a name's members makes up for lacking its words, but not for wishing the opposite.
        possible = (
            self._names.found[theme] & ~wordings.opposed(theme, ideas) & ((match > 0) | ~wordings.only_refuse[theme])
        )
        by_name = BY_NAME * (1 - self._material.from_sentences / 2)  # A transformer sees through a change of words.
        return np.where(possible, by_name * match + (1 - by_name) * sorting.likeness, 0)

    def _is_enough(self, ideas: Ideas, fit: Matrix) -> NDArray[np.bool_]:
        return fit >= np.clip(ideas.best_of_answer(fit), self._best_fits_from, FITS_FROM)


def _least_fit(ideas: Ideas, fit: Matrix, answers: NDArray[np.integer]) -> float:
    first = np.diff(ideas.spans.text, prepend=-1) > 0
    worst = np.quantile(ideas.best_of_answer(fit)[first], LEFT_OUT, weights=answers[first], method="inverted_cdf")
    return float(np.clip(worst, *BEST_FITS_FROM))


def memberships(spans: Spans, theme: Indices, score: NDArray[np.floating]) -> pl.DataFrame:
    columns = {"text": spans.text, "theme": theme, "start": spans.start, "end": spans.end, "score": score}
    return pl.DataFrame(columns).cast(
        {"text": pl.UInt32, "theme": pl.Int32, "start": pl.Int64, "end": pl.Int64, "score": pl.Float32}
    )
