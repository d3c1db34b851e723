"""The Memory Network of Weston, Chopra and Bordes (2014).

A score is the dot product of two sums of embeddings. As in the paper, a word has one embedding for each place where
it can stand, one more when it matches a word of the question or of a picked fact, and time counts only between pairs.

Shapes are given as B problems, N sentences (the question first), V words and H hops.
"""

from collections.abc import Sequence

import numpy as np

from doleances.memnet.bags import bags_of
from doleances.memnet.layers import Array, Weights, namespace, softmax
from doleances.memnet.network import Look, Reasoning, likeliest
from doleances.memnet.story import Words

HOPS = 3
CAPACITY = 50
TIME_FEATURES = 4
"""Older than the last fact, right after it, newer than a rival, and the empty memory that ends the hops."""


def _queries(weights: Weights, bags: Array, trail: Array) -> tuple[Array, Array]:
    """The summed embeddings of what is known before each hop and before the response, and the words of each source."""
    xp = namespace(bags)
    sources = bags[xp.arange(len(bags))[:, None], trail] * (trail >= 0)[..., None]
    embedded = (sources.transpose(1, 0, 2) @ weights["sources"]).transpose(2, 0, 1, 3)
    known = xp.tri(HOPS + 1, dtype=bags.dtype)
    return (embedded * known[..., None]).sum(axis=2), xp.minimum(sources, 1)


def fact_scores(weights: Weights, bags: Array, times: Array, trail: Array) -> tuple[Array, Array]:
    """(B, H, N) scores, with the empty memory at place 0, and (B, H) what the newer of two memories gains.

    `trail` (B, H + 1) holds 0, the question, then the facts picked, then -1.
    """
    xp = namespace(bags)
    queries, sources = _queries(weights, bags, trail)
    queries = queries[:, :HOPS]
    worth = (queries @ weights["facts"]).reshape(len(bags), HOPS, HOPS + 1, -1)
    matched = worth[:, :, 1:] * sources[:, None, :HOPS] * xp.tri(HOPS, dtype=bags.dtype)[..., None]
    older, following, newer, empty = xp.split(queries @ weights["times"], TIME_FEATURES, axis=-1)
    gap = (times - times[trail[:, :HOPS]][..., None]) * (trail[:, :HOPS] > 0)[..., None]
    scores = (worth[:, :, 0] + matched.sum(axis=2)) @ bags.mT + older * (gap < 0) + following * (gap == 1)
    return xp.where(xp.arange(len(times)) == 0, empty, scores), newer[..., 0]


def word_scores(weights: Weights, bags: Array, trail: Array) -> Array:
    """(B, V) scores of each word as the response."""
    queries, sources = _queries(weights, bags, trail)
    query = queries[:, HOPS]
    return query @ weights["words"] + ((query @ weights["matches"])[..., None] * sources).sum(axis=1)


class MemNN:
    capacity = CAPACITY

    def __init__(self, weights: Weights, vocabulary: list[str]) -> None:
        self._weights, self._vocabulary = weights, vocabulary

    def reason(self, question: Words, story: Sequence[Words], times: Sequence[int]) -> Reasoning:
        bags = bags_of(self._vocabulary, [question, *story])[None, :, 0]
        trail = np.array([[0] + [-1] * HOPS])
        looks = []
        for hop in range(HOPS):
            scores, gain = (part[0, hop] for part in fact_scores(self._weights, bags, np.array([-1, *times]), trail))
            winner = 0
            for place in range(1, len(scores)):
                if place not in trail and scores[place] + gain * (winner > 0) > scores[winner]:
                    winner = place
            # A margin is no probability: these chances only show how far apart the scores are.
            handicap = gain * np.sign(np.arange(len(scores)) - winner) * (np.arange(len(scores)) > 0) * (winner > 0)
            taken = np.isin(np.arange(len(scores)), trail[0, 1:])
            ranked = np.where(taken, -np.inf, scores + handicap)
            looks.append(Look(winner, ranked, softmax(ranked)))
            if not winner:
                break
            trail[0, hop + 1] = winner
        if not looks[0].pick:
            return Reasoning(looks, [(None, 1.0)], float(looks[0].chances[0]))
        answers = likeliest(self._vocabulary, softmax(word_scores(self._weights, bags, trail)[0]))
        return Reasoning(looks, [*answers], answers[0][1])
