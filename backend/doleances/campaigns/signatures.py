"""Shortlist near-copies in linear time, by MinHash (Broder, 1997) on pairs of consecutive words.

Two signatures agree at each place with a probability equal to the share of word pairs that their texts have in common.
"""

from itertools import pairwise

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.campaigns.wording import Wordings

type Signatures = NDArray[np.uint32]
"""One line a hash function, one column a text."""
type Numbers = NDArray[np.int64]

BANDS = 6
BAND_WIDTH = 3
HASHES = BANDS * BAND_WIDTH
CLOSE = 7
"""Two copies that each had a tenth of their words changed agree at about 9 places."""
WORTH_COMPARING = 3
_TEXTS_AT_ONCE = 4096
"""Few enough for their words to stay in the processor's cache."""
_MIX = np.uint64(0x9E3779B97F4A7C15)


def sign(wordings: Wordings, texts: Numbers) -> Signatures:
    """The signatures of `texts`, which are in rising order and have two words or more."""
    random = np.random.default_rng(0)
    multipliers = random.integers(2**32, size=HASHES, dtype=np.uint32) | np.uint32(1)
    as_first, as_second = random.integers(2**32, size=(2, wordings.word.max(initial=0) + 1), dtype=np.uint32)
    signatures = np.empty((HASHES, len(texts)), np.uint32)
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        batch = texts[first : first + _TEXTS_AT_ONCE]
        counts = wordings.offsets[batch + 1] - wordings.offsets[batch] - 1
        starts = counts.cumsum() - counts
        places = np.arange(counts.sum()) + np.repeat(wordings.offsets[batch] - starts, counts)
        pairs = as_first[wordings.word[places]] ^ as_second[wordings.word[places + 1]]
        for line, multiplier in zip(signatures, multipliers, strict=True):
            line[first : first + _TEXTS_AT_ONCE] = np.minimum.reduceat(pairs * multiplier, starts)
    return signatures


def find_seeds(signatures: Signatures, copies: Numbers, lengths: Numbers, *, followers: float) -> Numbers:
    """The texts that have at least `followers` answers close to them, most central first."""
    buckets = [_bucket(signatures[start:end]) for start, end in pairwise(range(0, HASHES + 1, BAND_WIDTH))]
    crowds = [np.bincount(bucket, copies)[bucket] for bucket in buckets]
    crowded = np.flatnonzero(np.max(crowds, axis=0) >= followers)
    # An edit moves a copy out of some of the crowded buckets. The original stays in all of them.
    centrality = np.sum(crowds, axis=0)[crowded]
    ranked = crowded[np.lexsort((lengths[crowded], -copies[crowded], -centrality))]
    is_seed = np.zeros(len(copies), np.bool_)
    for bucket, crowd in zip(buckets, crowds, strict=True):
        texts = ranked[crowd[ranked] >= followers]
        _, first, group = np.unique(bucket[texts], return_index=True, return_inverse=True)
        leaders = texts[first]
        close = sum(line[texts] == line[leaders][group] for line in signatures) >= CLOSE
        is_seed[leaders[np.bincount(group, copies[texts] * close) >= followers]] = True
    return ranked[is_seed[ranked]]


def shortlist(signatures: Signatures, seeds: Numbers) -> tuple[Numbers, Numbers]:
    """Pairs of a place in `seeds` and a text that may be a copy of that seed, sorted by place."""
    votes = np.empty(signatures.T.shape, np.int32)
    for column, line in enumerate(signatures):
        # A value stands for the first seed that has it, so a text casts one vote a line, however many seeds there are.
        values, first = np.unique(line[seeds], return_index=True)
        votes[:, column] = pl.Series(line).replace_strict(values, first, default=-1, return_dtype=pl.Int32)
    votes.sort()
    # Once sorted, enough votes for one seed are a run whose two ends are equal.
    starts, ends = votes[:, : 1 - WORTH_COMPARING], votes[:, WORTH_COMPARING - 1 :]
    wins = (starts == ends) & (starts >= 0)
    wins[:, 1:] &= starts[:, 1:] != starts[:, :-1]
    texts, places = wins.nonzero()[0], starts[wins].astype(np.int64)
    order = np.argsort(places, kind="stable")
    return places[order], texts[order]


def _bucket(band: Signatures) -> Numbers:
    """Number the texts so that those with the same values in the whole band share a number."""
    key = np.zeros(band.shape[1], np.uint64)
    for line in band:
        key = key * _MIX + line
    return np.unique(key, return_inverse=True)[1]
