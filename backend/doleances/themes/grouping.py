"""Cut a sample of ideas into many small clusters, and group those into themes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from doleances.text.spans import unroll
from doleances.text.stance import AGAINST
from doleances.text.tokens import Role, Tokens
from doleances.themes.clustering import k_means, merge, smooth
from doleances.themes.ideas import Ideas, Material
from doleances.vectors import Indices, Matrix, spread_sample, sum_by, unit

CLUSTERS = 160
IDEAS_A_CLUSTER = 8
TERMS_REPEAT_FROM = 2_000
FEWEST_THEMES = 8
SAME_THEME_FROM = 0.47
SENTENCES_CLOSER_BY = 0.18
"""To a transformer, all the answers to one question are alike."""
SENTENCES_PULL = 3.2
SENTENCES_EVENNESS = 8.0
"""Its nearest neighbours are surer than its distances, by which large clusters would swallow the rest."""
NONE_FROM = 0.02
"""The share of bare refusals from which "none" is a way to answer the question."""
AGAINST_FROM = 0.45


@dataclass(frozen=True, kw_only=True)
class Grouping:
    ideas: Ideas
    lines: Matrix
    cluster: Indices
    """For each idea."""
    group: Indices
    """For each cluster, its theme."""
    refusing: NDArray[np.bool_]
    """For each cluster, whether it is part of the answer "none"."""

    @classmethod
    def find(cls, ideas: Ideas, vectors: Matrix, material: Material, *, most: int) -> Self:
        lines, weights, sentences = unit(vectors), ideas.weight, material.from_sentences**2
        if sentences:
            lines = smooth(lines, SENTENCES_PULL * sentences)
        # In a handful of answers, each may be a theme of its own.
        count = min(CLUSTERS, max(len(ideas) // IDEAS_A_CLUSTER, int(len(ideas) ** 0.5) + 2))
        centres, cluster = k_means(lines, weights, count, _starting_points(ideas, lines, material.tokens), rounds=10)
        refusing = _refusing(ideas, cluster)
        joined = np.unique(np.where(refusing, -1, np.arange(len(centres))), return_inverse=True)[1]
        until = SAME_THEME_FROM + SENTENCES_CLOSER_BY * material.from_sentences
        fewest = min(FEWEST_THEMES, len(centres) // 4 + 1)
        group = merge(
            lines,
            weights,
            joined[cluster],
            _listed(ideas, joined[cluster], bool(refusing.any())),
            until=until,
            fewest=fewest,
            most=most,
            evenness=SENTENCES_EVENNESS * sentences,
        )[joined]
        return cls(ideas=ideas, lines=unit(vectors), cluster=cluster, group=group, refusing=refusing)

    def keeping(self, kept: NDArray[np.bool_]) -> Self:
        """With these ideas alone, and no empty cluster or group."""
        used, cluster = np.unique(self.cluster[kept], return_inverse=True)
        group = np.unique(self.group[used], return_inverse=True)[1]
        return type(self)(
            ideas=self.ideas[kept], lines=self.lines[kept], cluster=cluster, group=group, refusing=self.refusing[used]
        )

    @cached_property
    def theme(self) -> Indices:
        return self.group[self.cluster]

    @cached_property
    def sums(self) -> Matrix:
        return sum_by(self.cluster, self.lines, self.ideas.weight, len(self.group))

    @cached_property
    def centres(self) -> Matrix:
        return unit(sum_by(self.group, self.sums, np.ones(len(self.group)), int(self.group.max()) + 1))


def _starting_points(ideas: Ideas, lines: Matrix, tokens: Tokens) -> Matrix:
    """The centre of the ideas that hold each of the commonest words and pairs of words.

    Unlike a sample of ideas, these barely move when answers are added or misspelt, which steadies the themes.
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


def _listed(ideas: Ideas, labels: Indices, first_refuses: bool) -> Matrix:
    """How much two clusters are listed side by side. "None" stands as far apart from all that does not refuse."""
    item = ideas.context == 0
    texts = csr_array((np.sqrt(ideas.weight) * item, (labels, ideas.spans.text)))
    listed = np.asarray((texts @ texts.T).toarray(), np.float32)
    if first_refuses:
        sizes, against = (
            np.bincount(labels, ideas.weight),
            np.bincount(labels, ideas.weight * (ideas.stance == AGAINST)),
        )
        listed[0] = listed[:, 0] = sizes * (against < AGAINST_FROM / 2 * sizes)
    return listed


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
