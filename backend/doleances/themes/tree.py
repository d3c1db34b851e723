"""From ideas to a tree of named themes and its table of members."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.spans import Spans, unroll
from doleances.text.stance import Stances
from doleances.text.tokens import Tokens
from doleances.themes.classifier import Classifier
from doleances.themes.given import Given
from doleances.themes.ideas import Ideas, Place
from doleances.themes.keywords import find_keywords
from doleances.themes.naming import Name, Namer, list_phrases, rank_names
from doleances.vectors import Indices, Matrix

MOST_THEMES = 40
SAMPLE = 12_000
"""Themes are learned from this many ideas, and every idea is then sorted into them."""
KEYWORD_LIKENESS = 0.5
_BATCH = 40_000


@dataclass(frozen=True, kw_only=True)
class Material:
    """The answers, as themes read them."""

    texts: pl.Series
    copies: NDArray[np.integer]
    tokens: Tokens
    stances: Stances
    vague: NDArray[np.bool_]
    """For each word, whether it has no subject of its own."""
    vectors: Matrix
    place: Place


@dataclass(frozen=True, kw_only=True)
class Tree:
    themes: pl.DataFrame
    memberships: pl.DataFrame
    """Both as in `AnswerMap`."""


def grow_tree(material: Material, ideas: Ideas, given: Given) -> Tree:
    themes = [(None, name, ticked) for name, ticked in zip(given.names, given.ticked, strict=True)]
    found = [_members(given.spans, given.theme, np.full(len(given.theme), 100.0))]
    if len(ideas):
        learned = _Learned(material, ideas.sample(SAMPLE), given.names)
        found += [learned.members(ideas[at : at + _BATCH]) for at in range(0, len(ideas), _BATCH)]
        themes += learned.themes()
    schema = {"parent": pl.Int32, "name": pl.String, "ticked": pl.Boolean}
    return _numbered(pl.DataFrame(themes, schema, orient="row"), pl.concat(found), material)


class _Learned:
    """Themes are numbered after the given ones, and sub-themes after the themes."""

    def __init__(self, material: Material, sample: Ideas, taken: list[str]) -> None:
        self.material, place = material, material.place
        vectors = sample.vectors(place, material.vectors)
        self.classifier = classifier = Classifier.learn(sample, vectors, most=max(MOST_THEMES - len(taken), 8))
        sorting = classifier.sort(vectors, sample.stance)
        self.keywords = find_keywords(sample, sorting.theme, classifier.centres, material.tokens, material.vague, place)
        phrases = list_phrases(sample, material.tokens, material.stances, material.vague)
        namer = Namer(phrases, sample, material.tokens, material.texts, taken)

        def names(label: Indices, centres: Matrix, *, insist: bool) -> list[Name | None]:
            sizes = np.bincount(label + 1, sample.weight, len(centres) + 1)[1:]
            named = namer.name(rank_names(phrases, sample, label, centres, place), sizes, insist=insist)
            return [named.get(number) for number in range(len(centres))]

        self.first, self.first_child = len(taken), len(taken) + len(classifier.centres)
        self.names = [
            *names(sorting.theme, classifier.centres, insist=True),
            *names(sorting.subtheme, classifier.subcentres, insist=False),
        ]
        self.named = np.array([False] * self.first + [name is not None for name in self.names])
        self.sides = np.array([0] * self.first + [name.stance if name else 0 for name in self.names])

    def themes(self) -> list[tuple[int | None, str, bool]]:
        parents = [None] * len(self.classifier.centres) + (self.classifier.parent + self.first).tolist()
        return [(parent, name.text if name else "", False) for parent, name in zip(parents, self.names, strict=True)]

    def members(self, ideas: Ideas) -> pl.DataFrame:
        sorting = self.classifier.sort(ideas.vectors(self.material.place, self.material.vectors), ideas.stance)
        score = ideas.strength * sorting.likeness**2
        top = (sorting.theme >= 0) & self._accepts(sorting.theme + self.first, ideas.stance)
        below = top & self._accepts(sorting.subtheme + self.first_child, ideas.stance)
        idea, token = unroll(ideas.spans.start, ideas.spans.end)
        carried = self.keywords[self.material.tokens.word[token]]
        mention = (carried >= 0) & (carried != sorting.theme[idea])
        mention &= self._accepts(carried + self.first, ideas.stance[idea])
        idea, token = idea[mention], token[mention]
        words = Spans(ideas.spans.text[idea], token, token + 1)
        return pl.concat(
            [
                _members(ideas.spans[top], sorting.theme[top] + self.first, score[top]),
                _members(ideas.spans[below], sorting.subtheme[below] + self.first_child, score[below]),
                _members(words, carried[mention] + self.first, ideas.strength[idea] * KEYWORD_LIKENESS**2 / 2),
            ]
        )

    def _accepts(self, theme: Indices, stance: NDArray[np.int8]) -> NDArray[np.bool_]:
        """A name that states a wish does not count those who wish the opposite."""
        return self.named[theme] & (self.sides[theme] * stance >= 0)  # type: ignore[no-any-return]


def _members(spans: Spans, theme: Indices, score: NDArray[np.floating]) -> pl.DataFrame:
    columns = {"text": spans.text, "theme": theme, "start": spans.start, "end": spans.end, "score": score}
    return pl.DataFrame(columns).cast(
        {"text": pl.UInt32, "theme": pl.Int32, "start": pl.Int64, "end": pl.Int64, "score": pl.Float32}
    )


def _numbered(themes: pl.DataFrame, found: pl.DataFrame, material: Material) -> Tree:
    """Keep one line a text and theme, drop empty themes, and number the others by falling size, the top level first."""
    members = (
        found.sort("text", "theme", "score", descending=[False, False, True], maintain_order=True)
        .group_by("text", "theme", maintain_order=True)
        .agg(pl.col("start", "end").first(), pl.col("score").sum())
    )
    text, theme = members["text"].to_numpy(), members["theme"].to_numpy()
    sizes = np.bincount(theme, material.copies[text], len(themes))
    order = np.lexsort((-sizes, themes["parent"].is_not_null().to_numpy(), sizes == 0))
    number = pl.Series(np.argsort(order), dtype=pl.Int32)
    kept = themes[order[: np.count_nonzero(sizes)]]
    first = material.tokens.offsets[text]
    return Tree(
        themes=kept.select(
            theme=pl.int_range(pl.len(), dtype=pl.Int32),
            parent=number.gather(kept["parent"]),
            name="name",
            ticked="ticked",
        ),
        memberships=members.with_columns(
            (pl.col("start", "end") - first).cast(pl.Int32), theme=number.gather(theme)
        ).sort("text", "score", "theme", descending=[False, True, False]),
    )
