"""Learn from a sample of ideas where the themes and sub-themes lie, and sort any idea into them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from doleances.text.spans import unroll
from doleances.text.stance import AGAINST, FOR
from doleances.text.tokens import Role, Tokens
from doleances.themes.clustering import k_means, merge
from doleances.themes.ideas import Ideas, Material
from doleances.vectors import Indices, Matrix, spread_sample, sum_by, unit

CLUSTERS = 160
IDEAS_A_CLUSTER = 8
TERMS_REPEAT_FROM = 2_000
FEWEST_THEMES = 8
SAME_THEME_FROM = 0.5
SENTENCES_CLOSER_BY = 0.18
"""To a transformer, all the answers to one question are alike."""
NONE_FROM = 0.02
"""The share of bare refusals from which "none" is a way to answer the question."""
AGAINST_FROM = 0.45
MOST_SUBTHEMES = 7
SIDE_FROM = 0.2
"""A sub-theme is cut in two when each side has this share of its ideas."""


@dataclass(frozen=True, kw_only=True)
class Sorting:
    """For each idea, the nearest theme and sub-theme, however far."""

    theme: Indices
    subtheme: Indices
    likeness: Matrix


@dataclass(frozen=True, kw_only=True)
class Classifier:
    probes: Matrix
    """A theme is not a ball: it is made of small clusters, each drawn half-way to the theme's centre."""
    theme_of_probe: Indices
    centres: Matrix
    refusal: int
    """The theme of those who answer "none", or -1."""
    subcentres: Matrix
    parent: Indices
    side: NDArray[np.int8]
    """For each sub-theme, the stance that it refuses, or 0."""

    @classmethod
    def learn(cls, ideas: Ideas, vectors: Matrix, material: Material, *, most: int) -> Self:
        lines, weights = unit(vectors), ideas.weight
        # In a handful of answers, each may be a theme of its own.
        count = min(CLUSTERS, max(len(ideas) // IDEAS_A_CLUSTER, int(len(ideas) ** 0.5) + 2))
        clusters, labels = k_means(lines, weights, count, _starting_points(ideas, lines, material.tokens), rounds=5)
        fewest = min(FEWEST_THEMES, len(clusters) // 4 + 1)
        refusing = _refusing(ideas, labels)
        joined = np.unique(np.where(refusing, -1, np.arange(len(clusters))), return_inverse=True)[1]
        until = SAME_THEME_FROM + SENTENCES_CLOSER_BY * material.from_sentences
        group = merge(lines, weights, joined[labels], until=until, fewest=fewest, most=most)[joined]
        theme = group[labels]
        centres = unit(sum_by(theme, lines, weights, int(group.max()) + 1))
        found = [
            (centre, parent, side)
            for parent in range(len(centres))
            for centre, side in _subthemes(lines[theme == parent], ideas[theme == parent])
        ]
        return cls(
            probes=(clusters + centres[group]) / 2,
            theme_of_probe=group,
            centres=centres,
            refusal=int(group[refusing][0]) if refusing.any() else -1,
            subcentres=np.array([centre for centre, _, _ in found]),
            parent=np.array([parent for _, parent, _ in found]),
            side=np.array([side for _, _, side in found], np.int8),
        )

    def sort(self, ideas: Ideas, vectors: Matrix) -> Sorting:
        closeness = vectors @ self.probes.T
        probe = closeness.argmax(axis=1)
        likeness = closeness[np.arange(len(probe)), probe]
        theme = self.theme_of_probe[probe]
        subtheme = np.full(len(theme), -1)
        for parent in range(len(self.centres)):
            members, children = np.flatnonzero(theme == parent), np.flatnonzero(self.parent == parent)
            refused = np.where(ideas.stance[members] == AGAINST, AGAINST, FOR)[:, None] == self.side[children]
            subtheme[members] = children[(vectors[members] @ self.subcentres[children].T - 2 * refused).argmax(axis=1)]
        return Sorting(theme=theme, subtheme=subtheme, likeness=likeness)


def _starting_points(ideas: Ideas, lines: Matrix, tokens: Tokens) -> Matrix:
    """The centre of the ideas that hold each of the commonest words and pairs of words.

    Unlike a sample of ideas, these barely move when answers are added or misspelt, so the themes stay the same.
    """
    if len(ideas) < TERMS_REPEAT_FROM:
        return lines[spread_sample(len(lines), TERMS_REPEAT_FROM // 2)]
    idea, token = unroll(ideas.spans.start, ideas.spans.end)
    meaningful = tokens.role[token] <= Role.NEGATION
    idea, word = idea[meaningful], tokens.word[token[meaningful]]
    paired = np.flatnonzero(idea[1:] == idea[:-1])
    pair = (word[paired].astype(np.int64) + 1) * len(tokens.words) + word[paired + 1]
    idea, term = np.concatenate([idea, idea[paired]]), np.unique(np.concatenate([word, pair]), return_inverse=True)[1]
    holding = csr_array((ideas.weight[idea], (term, idea)), dtype=np.float32)
    return unit(holding[np.argsort(-holding.sum(axis=1), kind="stable")[: 3 * CLUSTERS]] @ lines)


def _refusing(ideas: Ideas, labels: Indices) -> NDArray[np.bool_]:
    """Where many answer "none", the clusters in which they say why ("on paie déjà trop") are that same theme."""
    sizes = np.bincount(labels, ideas.weight)
    if ideas.weight[ideas.refusal].sum() < NONE_FROM * sizes.sum():
        return np.zeros(len(sizes), bool)

    def share(marked: NDArray[np.bool_]) -> NDArray[np.float64]:
        return np.bincount(labels, ideas.weight * marked) / sizes

    beside = np.isin(ideas.spans.text, ideas.spans.text[ideas.refusal])
    usual = np.average(beside & ~ideas.refusal, weights=ideas.weight)
    return (share(ideas.stance == AGAINST) >= AGAINST_FROM) & (share(beside) > usual)


def _subthemes(lines: Matrix, ideas: Ideas) -> list[tuple[Matrix, int]]:
    """Each sub-theme's centre, and the stance that it refuses."""
    count = int(np.clip(len(ideas) ** 0.5 / 2.5, 2, MOST_SUBTHEMES))
    centres, labels = k_means(lines, ideas.weight, count, lines[spread_sample(len(lines), 50)], rounds=3)
    found = []
    for label, centre in enumerate(centres):
        stance = ideas.stance[labels == label]
        divided = min((stance == FOR).sum(), (stance == AGAINST).sum()) >= max(3, SIDE_FROM * len(stance))
        found += [(centre, FOR), (centre, AGAINST)] if divided else [(centre, 0)]
    return found
