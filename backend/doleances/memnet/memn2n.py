"""The End-to-End Memory Network of Sukhbaatar, Szlam, Weston and Fergus (2015).

Adjacent weight tying, position encoding and temporal encoding. Shapes are given as B problems, N sentences, V words.
"""

from collections.abc import Sequence

import numpy as np

from doleances.memnet.bags import bags_of
from doleances.memnet.layers import IMPOSSIBLE, Array, Weights, namespace, softmax
from doleances.memnet.network import Look, Reasoning, likeliest
from doleances.memnet.story import Words

HOPS = 3
CAPACITY = 50


def forward(weights: Weights, question: Array, story: Array, ages: Array, *, linear: Array) -> tuple[Array, Array]:
    """(B, V) scores of each answer, and (B, hops, 1 + N) scores of an empty memory and of each sentence.

    `question` (B, 2V) and `story` (B, N, 2V) are bags. `ages` (B, N) counts back from 0; -1 is padding.
    With `linear` the hops have no softmax, which is how training starts.
    """
    xp = namespace(weights["words"])
    # Position encoding is linear in a word's place, so it is a second table: the first, tilted along its dimensions.
    tilt = xp.linspace(-1, 1, weights["words"].shape[-1], dtype=question.dtype)
    tables = xp.concat([weights["words"], weights["words"] * tilt], axis=1)
    aged = (ages[..., None] == xp.arange(weights["ages"].shape[1])).astype(question.dtype)
    state = question @ tables[0]
    attention = []
    for hop in range(HOPS):
        scores = story @ (state @ tables[hop].T)[..., None] + aged @ (state @ weights["ages"][hop].T)[..., None]
        attention.append(xp.pad(xp.where(ages >= 0, scores[..., 0], IMPOSSIBLE), ((0, 0), (1, 0))))
        shares = xp.where(linear, scores[..., 0], softmax(attention[-1])[:, 1:])[:, None]
        state = state + (shares @ story)[:, 0] @ tables[hop + 1] + (shares @ aged)[:, 0] @ weights["ages"][hop + 1]
    return state @ weights["words"][HOPS].T, xp.stack(attention, axis=1)


class MemN2N:
    capacity = CAPACITY

    def __init__(self, weights: Weights, vocabulary: list[str]) -> None:
        self._weights, self._vocabulary = weights, vocabulary

    def reason(self, question: Words, story: Sequence[Words], times: Sequence[int]) -> Reasoning:
        bags = bags_of(self._vocabulary, [question, *story]).reshape(1, 1 + len(story), -1)
        ages = np.arange(len(story))[None, ::-1]
        words, attention = forward(self._weights, bags[:, 0], bags[:, 1:], ages, linear=False)
        answers = likeliest(self._vocabulary, softmax(words[0]))
        looks = [Look(int(scores.argmax()), scores, softmax(scores)) for scores in attention[0]]
        return Reasoning(looks, [*answers], answers[0][1])
