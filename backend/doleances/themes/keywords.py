"""Words that carry a theme wherever they stand, even in a clause that is mostly about something else."""

import numpy as np

from doleances.text.spans import Spans, unroll
from doleances.themes.ideas import Ideas, Material
from doleances.themes.naming import Names
from doleances.vectors import Indices, unit

FEWEST_USES = 5
LOYAL_FROM = 0.6
"""The share of a keyword's uses that are in its theme."""
TELLING_FROM = 0.5
"""The cosine of a keyword, alone, with its theme's name."""
SAME_AS_NAME_FROM = 0.95
"""A word that is the name needs no loyalty: whoever writes "sécheresse" is counted under "Sécheresse"."""


def find_keywords(ideas: Ideas, theme: Indices, names: Names, material: Material) -> Indices:
    """For each word, the theme that it carries, or -1. A last -1 answers for the word -1."""
    tokens, place = material.tokens, material.place
    idea, token = unroll(ideas.spans.start, ideas.spans.end)
    counted = material.subjects[token] >= 0
    idea, token = idea[counted], token[counted]
    words, first, word = np.unique(material.subjects[token], return_index=True, return_inverse=True)
    uses = np.zeros((len(words), len(names.texts) + 1))
    np.add.at(uses, (word, theme[idea]), 1)
    home = uses[:, :-1].argmax(axis=1)
    common = np.flatnonzero(uses[:, :-1].max(axis=1) >= FEWEST_USES)
    at, loyal = token[first[common]], uses[common, home[common]] >= LOYAL_FROM * uses[common].sum(axis=1)
    closeness = names.closeness(home[common], unit(place(Spans(tokens.text[at], at, at + 1))))
    telling = common[closeness >= np.where(loyal, TELLING_FROM, SAME_AS_NAME_FROM)]
    carried = np.full(len(tokens.words) + 1, -1)
    carried[words[telling]] = home[telling]
    return carried
