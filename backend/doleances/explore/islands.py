"""Find islands: a few texts that lie closer to one another than to anything else, and use words that few others do.

Tightness alone would list rewordings of the big themes. A minority view is often loosely worded, so what marks it is
the gap around it and the rarity of its words.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from doleances.explore.arrays import Mask, Numbers, Reals, lowest
from doleances.explore.concordance import roles_at, words_at
from doleances.explore.wordings import wordings
from doleances.text.spans import unroll
from doleances.text.tokens import Role, Tokens
from doleances.vectors import unit
from doleances.workspace.answer_map import AnswerMap

SAMPLE = 20_000
"""Islands are found among this many texts, then extended to all."""
FEWEST_TEXTS = 100
MOST_ISLANDS = 30
CORE = 0.002
"""The share of the texts that makes an island's core. Its surroundings start four times as far down the ranking."""

_SEEDS = 800
_SHIFTS = 3
_LEAST_GAP = 0.1
_SHORE = 0.4
"""Where an island ends, on the way from its surroundings up to its core."""
_OVERLAP = 0.3


@dataclass(frozen=True)
class Island:
    name: str
    texts: Numbers
    """The most typical first."""


def find_islands(answer_map: AnswerMap, vectors: Reals, eligible: Mask, sample: Numbers) -> list[Island]:
    """The clearest first. `sample` is some of the `eligible` texts, in random order."""
    rarity = _rarity(answer_map.tokens, sample)
    # Texts of small words alone all lie at one spot, close to those whose words are all rare.
    sample, rarity = sample[rarity > 0], rarity[rarity > 0]
    if len(sample) < FEWEST_TEXTS:
        return []
    islands = []
    for centre, shore in _clearest(vectors[sample], rarity):
        closeness = vectors @ centre
        texts = np.flatnonzero((closeness >= shore) & eligible)
        texts = texts[np.argsort(-closeness[texts], kind="stable")]
        islands.append(Island(_name(answer_map, texts, sample), texts))
    return islands


def _rarity(tokens: Tokens, texts: Numbers) -> Reals:
    """The mean inverse document frequency of each text's words."""
    owner, places = unroll(tokens.offsets[texts], tokens.offsets[texts + 1])
    meaty = roles_at(tokens, places) == Role.CONTENT
    pairs = (np.ones(meaty.sum(), np.bool_), (owner[meaty], words_at(tokens, places[meaty])))
    uses = sparse.csr_array(pairs, (len(texts), len(tokens.words)))
    rarity: Reals = uses @ np.log((len(texts) + 1) / np.maximum(uses.sum(axis=0), 2)) / np.maximum(uses.sum(axis=1), 1)
    return rarity


def _clearest(vectors: Reals, rarity: Reals) -> list[tuple[Reals, float]]:
    """Each island's centre, and the closeness to it from which a text belongs."""
    size = max(6, int(CORE * len(vectors)))
    centres = vectors[np.sort(lowest(-rarity, len(vectors) // 3))[:_SEEDS]]
    for _ in range(_SHIFTS):
        # Mean shift: each centre moves to the middle of its nearest texts, and those that meet go on as one.
        cores = np.unique(np.sort([np.argpartition(line, -size)[-size:] for line in centres @ vectors.T]), axis=0)
        centres = unit(vectors[cores].sum(axis=1))
    closeness = centres @ vectors.T
    surroundings = np.array([np.partition(line, -4 * size)[-4 * size] for line in closeness])
    gaps = np.take_along_axis(closeness, cores, axis=1).mean(axis=1) - surroundings
    shores = surroundings + _SHORE * gaps
    taken = np.zeros(len(vectors), np.bool_)
    found = []
    for island in np.argsort(-gaps * rarity[cores].mean(axis=1) ** 3, kind="stable"):
        members = closeness[island] >= shores[island]
        if gaps[island] >= _LEAST_GAP and members.sum() >= 4 and taken[members].mean() < _OVERLAP:
            taken |= members
            found.append((centres[island], float(shores[island])))
    return found[:MOST_ISLANDS]


def _name(answer_map: AnswerMap, texts: Numbers, sample: Numbers) -> str:
    some = texts[:: len(texts) // 150 + 1]
    phrases = [each.written for each in wordings(answer_map, some, np.setdiff1d(sample[:300], texts), 3)]
    name = ", ".join(phrases) or answer_map.written[int(texts[0])][:60]
    return name[0].upper() + name[1:]
