"""Words that carry a theme wherever they stand, even in a clause that is mostly about something else."""

import numpy as np

from doleances.themes.ideas import Ideas, Material
from doleances.themes.naming import Names
from doleances.vectors import Indices

TELLING_FROM = 1.1
"""A word's cosine with the main word of a name, plus what its loyalty to that theme adds."""
LOYALTY = 0.6
"""What a word gains when all its uses are in the theme."""
DOUBT = 3
"""Added to a word's uses: a few are little proof of loyalty."""
WHOLE_FROM = 0.2
"""A name that is less often a whole clause is a word of many senses, whose cosine counts for down to half."""


def find_keywords(ideas: Ideas, theme: Indices, names: Names, material: Material) -> Indices:
    """For each word, the theme that it carries, or -1. A last -1 answers for the word -1."""
    idea, _, written = ideas.words(material, vague=False)
    words, word = np.unique(written, return_inverse=True)
    uses = np.zeros((len(words), len(names.found) + 1))
    np.add.at(uses, (word, theme[idea]), 1)
    loyalty = uses[:, :-1] / (uses.sum(axis=1, keepdims=True) + DOUBT)
    likeness = material.word_vectors[words] @ material.word_vectors[names.wordings.words[:, 0]].T
    telling = likeness * (1 + np.minimum(names.wholeness / WHOLE_FROM, 1)) / 2 + LOYALTY * loyalty
    telling *= names.found
    # Beside a transformer, which reads whole clauses well, a lone word must tell more.
    carried = np.full(len(material.word_vectors), -1)
    carried[words] = np.where(
        telling.max(axis=1) >= TELLING_FROM + material.from_sentences / 3, telling.argmax(axis=1), -1
    )
    return carried
