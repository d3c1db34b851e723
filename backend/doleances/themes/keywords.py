"""Words that carry a theme wherever they stand, even in a clause that is mostly about something else."""

import numpy as np

from doleances.text.spans import Spans, unroll
from doleances.text.tokens import Role
from doleances.themes.ideas import Ideas, Material
from doleances.vectors import Indices, Matrix, unit

FEWEST_USES = 5
LOYAL_FROM = 0.6
"""The share of a keyword's uses that are in its theme."""
TELLING_FROM = 0.65
"""The cosine of a keyword, alone, with its theme."""


def find_keywords(ideas: Ideas, theme: Indices, centres: Matrix, material: Material) -> Indices:
    """For each word, the theme that it carries, or -1."""
    tokens, vague, place = material.tokens, material.vague, material.place
    idea, token = unroll(ideas.spans.start, ideas.spans.end)
    counted = (tokens.role[token] == Role.CONTENT) & ~vague[tokens.word[token]]
    idea, token = idea[counted], token[counted]
    words, first, word = np.unique(tokens.word[token], return_index=True, return_inverse=True)
    uses = np.zeros((len(words), len(centres) + 1))
    np.add.at(uses, (word, theme[idea]), 1)
    home = uses[:, :-1].argmax(axis=1)
    loyal = np.flatnonzero(uses[:, :-1].max(axis=1) >= np.maximum(FEWEST_USES, LOYAL_FROM * uses.sum(axis=1)))
    at = token[first[loyal]]
    telling = (unit(place(Spans(tokens.text[at], at, at + 1))) * centres[home[loyal]]).sum(axis=1) >= TELLING_FROM
    carried = np.full(len(tokens.words), -1)
    carried[words[loyal[telling]]] = home[loyal[telling]]
    return carried
