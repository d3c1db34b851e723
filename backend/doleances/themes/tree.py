"""From ideas to a tree of named themes and its table of members."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.spans import Spans, unroll
from doleances.text.stance import AGAINST
from doleances.themes.classifier import Classifier, Sorting
from doleances.themes.given import Given
from doleances.themes.grouping import FEWEST_THEMES, Grouping
from doleances.themes.ideas import Ideas, Material
from doleances.themes.keywords import find_keywords
from doleances.themes.naming import Namer
from doleances.vectors import Indices, Matrix

MOST_THEMES = 40
LEFT_OUT = 0.04
FITS_FROM = (0.22, 0.42)
"""The fit that an answer's best idea needs is the one that leaves that share without a theme, within these bounds."""
ALSO_FITS_FROM = 0.43
"""Its other ideas must be surer to earn it further themes."""
SUBTHEME_FITS_FROM = 0.4
THEMES_BY_ROOT = 0.95
"""Times the square root of the number of ideas: how many themes a small file may have."""
SMALLEST_THEME = 8
"""In answers. Less in a file of under a thousand."""
NAME_GAIN = 0.5
"""A transformer sets a short name further from the sentences that it fits. This makes up for it."""
NAME_SLACK = 0.25
"""However typical of its theme an idea is, that adds no more than this to its closeness to the name."""
SAMPLE = 12_000
"""Themes are learned from this many ideas, and every idea is then sorted into them."""
MENTION = 0.3
"""The score of a keyword, where that of a whole idea is at most 1."""
_BATCH = 40_000


@dataclass(frozen=True, kw_only=True)
class Tree:
    themes: pl.DataFrame
    memberships: pl.DataFrame
    """Both as in `AnswerMap`."""


def grow_tree(material: Material, ideas: Ideas, given: Given) -> Tree:
    themes: list[tuple[int | None, str, bool]] = [
        (None, name, ticked) for name, ticked in zip(given.names, given.ticked, strict=True)
    ]
    found = [_one_line_each(_members(given.spans, given.theme, np.full(len(given.theme), 100.0)), material)]
    if len(ideas):
        learned = _Learned(material, ideas.sample(SAMPLE), given.names)
        found += [_one_line_each(learned.members(batch), material) for batch in ideas.batches(_BATCH)]
        themes += learned.themes()
    schema = {"parent": pl.Int32, "name": pl.String, "ticked": pl.Boolean}
    return _numbered(pl.DataFrame(themes, schema, orient="row"), pl.concat(found), material)


class _Learned:
    """Themes are numbered after the given ones, and sub-themes after the themes."""

    def __init__(self, material: Material, sample: Ideas, taken: list[str]) -> None:
        self.material, self.first = material, len(taken)
        vectors = sample.vectors(material)
        room = min(MOST_THEMES - len(taken), round(THEMES_BY_ROOT * len(sample) ** 0.5))
        grouping = Grouping.find(sample, vectors, material, most=max(room, FEWEST_THEMES))
        self.classifier, namer = Classifier.learn(sample, grouping), Namer(sample, material, taken)
        centres, sorting = self.classifier.centres, self.classifier.sort(sample, vectors)
        self.names = namer.name(np.where(sorting.likeness >= FITS_FROM[0], sorting.theme, -1), centres, insist=True)
        answers = material.copies[sample.spans.text]
        sizes = np.bincount(
            sorting.theme, answers * (self._fit(sample, vectors, sorting) >= FITS_FROM[1]), len(centres)
        )
        self.names.withdraw(sizes < min(SMALLEST_THEME, len(material.texts) // 150))
        fit = self._fit(sample, vectors, sorting)
        first = np.diff(sample.spans.text, prepend=-1) > 0
        worst = np.quantile(sample.best_of_answer(fit)[first], LEFT_OUT, weights=answers[first], method="inverted_cdf")
        self.enough = float(np.clip(worst, *FITS_FROM))
        fits = self._is_enough(sample, fit)
        self.subnames = namer.name(np.where(fits, sorting.subtheme, -1), self.classifier.subcentres, insist=False)
        self.keywords = find_keywords(sample, np.where(fits, sorting.theme, -1), self.names, material)

    def themes(self) -> list[tuple[int | None, str, bool]]:
        parents = [None] * len(self.names.texts) + (self.classifier.parent + self.first).tolist()
        return [
            (parent, name, False) for parent, name in zip(parents, self.names.texts + self.subnames.texts, strict=True)
        ]

    def members(self, ideas: Ideas) -> pl.DataFrame:
        vectors = ideas.vectors(self.material)
        sorting = self.classifier.sort(ideas, vectors)
        fit = self._fit(ideas, vectors, sorting)
        top, score = self._is_enough(ideas, fit), ideas.strength * fit**2
        near = self.subnames.closeness(sorting.subtheme, vectors) >= SUBTHEME_FITS_FROM
        below = top & near & self.subnames.accept(sorting.subtheme, ideas.stance)
        idea, token = unroll(ideas.spans.start, ideas.spans.end)
        carried = self.keywords[self.material.subjects[token]]
        idea, token, carried = idea[carried >= 0], token[carried >= 0], carried[carried >= 0]
        mention = ~(top[idea] & (carried == sorting.theme[idea])) & self.names.accept(carried, ideas.stance[idea])
        idea, token = idea[mention], token[mention]
        words = Spans(ideas.spans.text[idea], token, token + 1)
        return pl.concat(
            [
                _members(ideas.spans[top], sorting.theme[top] + self.first, score[top]),
                _members(
                    ideas.spans[below], sorting.subtheme[below] + self.first + len(self.names.texts), score[below]
                ),
                _members(words, carried[mention] + self.first, ideas.strength[idea] * MENTION),
            ]
        )

    def _fit(self, ideas: Ideas, vectors: Matrix, sorting: Sorting) -> Matrix:
        """How like its theme and its theme's name each idea is: a count is read by its name."""
        # However it is worded, a refusal fits a name that refuses.
        refusal = (sorting.theme == self.classifier.refusal) & (ideas.stance == AGAINST)
        refusal &= self.names.stances[sorting.theme] == AGAINST
        by_name = self.names.closeness(sorting.theme, vectors) * (1 + NAME_GAIN * self.material.from_sentences)
        by_name = np.where(refusal, sorting.likeness, by_name)
        return np.where(
            self.names.accept(sorting.theme, ideas.stance),
            np.minimum((by_name + sorting.likeness) / 2, by_name + NAME_SLACK),
            0,
        )

    def _is_enough(self, ideas: Ideas, fit: Matrix) -> NDArray[np.bool_]:
        return fit >= np.clip(ideas.best_of_answer(fit), self.enough, ALSO_FITS_FROM)


def _members(spans: Spans, theme: Indices, score: NDArray[np.floating]) -> pl.DataFrame:
    columns = {"text": spans.text, "theme": theme, "start": spans.start, "end": spans.end, "score": score}
    return pl.DataFrame(columns).cast(
        {"text": pl.UInt32, "theme": pl.Int32, "start": pl.Int64, "end": pl.Int64, "score": pl.Float32}
    )


def _one_line_each(found: pl.DataFrame, material: Material) -> pl.DataFrame:
    """For each text and theme, the best span, counted from the text's start, and the sum of the scores."""
    pair = found["text"].to_numpy().astype(np.int64) << 32 | found["theme"].to_numpy()
    order = np.lexsort((-found["score"].to_numpy(), pair))
    firsts = np.flatnonzero(np.diff(pair[order], prepend=-1))
    best = found[order[firsts]]
    return best.with_columns(
        (pl.col("start", "end") - material.tokens.offsets[best["text"].to_numpy()]).cast(pl.Int32),
        score=np.add.reduceat(found["score"].to_numpy()[order], firsts),
    )


def _numbered(themes: pl.DataFrame, members: pl.DataFrame, material: Material) -> Tree:
    """Drop empty themes, and number the others by falling size, the top level first."""
    sizes = np.bincount(members["theme"].to_numpy(), material.copies[members["text"].to_numpy()], len(themes))
    order = np.lexsort((-sizes, themes["parent"].is_not_null().to_numpy(), sizes == 0))
    number = pl.Series(np.argsort(order), dtype=pl.Int32)
    kept = themes[order[: np.count_nonzero(sizes)]]
    # The bits of a positive float sort as the float does, and one key sorts far quicker than two.
    rank = members["text"].to_numpy().astype(np.int64) << 32 | 2**31 - members["score"].to_numpy().view(np.uint32)
    return Tree(
        themes=kept.select(
            theme=pl.int_range(pl.len(), dtype=pl.Int32),
            parent=number.gather(kept["parent"]),
            name="name",
            ticked="ticked",
        ),
        memberships=members.with_columns(theme=number.gather(members["theme"]))[np.argsort(rank, kind="stable")],
    )
