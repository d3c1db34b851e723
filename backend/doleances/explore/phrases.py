"""The phrases that set a view's answers apart from the rest."""

from dataclasses import dataclass

import numpy as np

from doleances.explore.concordance import Pattern
from doleances.explore.explorer import View
from doleances.explore.statistics import share_of
from doleances.explore.wordings import wordings

_SAMPLE = 1_500


@dataclass(frozen=True)
class Phrase:
    phrase: str
    count: int
    """The view's answers that have it."""
    share: float
    """Of the view's answers."""
    others_share: float
    """Of the question's other answers."""


def distinctive_phrases(view: View, count: int = 12) -> list[Phrase]:
    """They are picked from a sample, then counted in full. With nothing selected, they are the commonest."""
    corpus, weights = view.corpus, view.chosen.weights
    # A campaign's hundred variants would make each of its phrases look common.
    held, original = weights > 0, view.coding.campaign == 0
    inside = corpus.sample(held & original if (held & original).any() else held, _SAMPLE)
    phrases = []
    for wording in wordings(corpus.map, inside, corpus.sample(~held & original, _SAMPLE), count):
        pattern = Pattern([np.array([word]) for word in wording.words])
        texts = np.flatnonzero(corpus.search.concordance.texts(pattern))
        here, everywhere = int(weights[texts].sum()), int(corpus.copies[texts].sum())
        others_share = share_of(everywhere - here, len(corpus) - len(view))
        phrases.append(Phrase(wording.written, here, share_of(here, len(view)), others_share))
    return [phrase for phrase in phrases if phrase.share > phrase.others_share]
