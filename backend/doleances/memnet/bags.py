"""Sentences as bags of words, for the two published networks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from doleances.memnet.story import Words


def bags_of(vocabulary: Sequence[str], sentences: Sequence[Words]) -> NDArray[np.float32]:
    """(sentences, 2, vocabulary): how often each word occurs, and the sum of its places, from -1 (first) to 1 (last).

    Words outside the vocabulary are left out.
    """
    numbers = {word: number for number, word in enumerate(vocabulary)}
    bags = np.zeros((len(sentences), 2, len(vocabulary)), np.float32)
    for row, sentence in enumerate(sentences):
        for place, word in enumerate(sentence):
            if word in numbers:
                bags[row, 0, numbers[word]] += 1
                bags[row, 1, numbers[word]] += (2 * place + 1) / len(sentence) - 1
    return bags
