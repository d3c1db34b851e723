"""Find islands: a few texts that share words of their own, and lie together, apart from the rest.

Vectors alone would not do, since the principal components have little room for rare words. So each rare word seeds a
group, and all groups are refined at once: a group's own words are those used mostly by its texts, and its texts are
those that use its own words and lie near its centre.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from doleances.explore.arrays import Mask, Numbers, Reals
from doleances.explore.wordings import wordings
from doleances.text.tokens import Role
from doleances.vectors import unit
from doleances.workspace.answer_map import AnswerMap

SAMPLE = 20_000
"""Islands are found among this many texts, then extended to all."""
MOST_ISLANDS = 30
SMALLEST, LARGEST, COMMON_WORD = 0.0008, 0.012, 0.02
"""Shares of the texts: an island's least and greatest, and that from which a word is nobody's own."""

_ROUNDS = 5
_OWN_FROM = 0.1
_MEMBER_FROM = 0.3
_NEAR_FROM = 0.4
_OVERLAP = 0.3


@dataclass(frozen=True)
class Island:
    name: str
    texts: Numbers
    """The most typical first."""


def find_islands(answer_map: AnswerMap, eligible: Mask, sample: Numbers, length: Numbers) -> list[Island]:
    """The clearest first. `sample` is some of the `eligible` texts, in random order; `length` is each text's."""
    if not len(sample):
        return []
    # A long text meets some word of any group by chance.
    brevity = np.minimum(1, max(12, np.median(length[sample])) / np.maximum(length, 1)).astype(np.float32)
    uses = _uses(answer_map, np.isin(np.arange(len(eligible)), sample))[:, sample]
    spread = uses.sum(axis=1)
    rare = np.flatnonzero((spread >= 2) & (spread <= max(COMMON_WORD * len(sample), 20)))
    texts = _Texts(uses[rare], answer_map.vectors[sample].astype(np.float32), brevity[sample])
    groups = _clearest(_refined(texts), texts)
    everywhere = _Texts(_uses(answer_map, eligible, rare), answer_map.vectors, brevity)
    members = _Traits.of(groups, texts).members(everywhere)
    ranked = (members[[island]].tocoo() for island in range(members.shape[0]))
    return [_named(answer_map, each.col[np.argsort(-each.data, kind="stable")], sample) for each in ranked if each.nnz]


@dataclass(frozen=True)
class _Texts:
    uses: sparse.csr_array
    """Rare words by texts."""
    vectors: Reals
    brevity: Reals


@dataclass(frozen=True)
class _Traits:
    own: sparse.csr_array
    """Groups by rare words: the share of each word's texts that the group holds."""
    centres: Reals

    @classmethod
    def of(cls, groups: sparse.csr_array, texts: _Texts) -> Self:
        members = groups.sign()
        own = members @ texts.uses.T
        # Less one, or each text would vouch for itself.
        own.data = (own.data - 1) / (texts.uses.sum(axis=1)[own.indices] + 1)
        own.data[own.data < _OWN_FROM] = 0
        own.eliminate_zeros()
        return cls(own, unit(members @ texts.vectors))

    def members(self, texts: _Texts) -> sparse.csr_array:
        """Groups by texts: how typical each member is."""
        hits = (self.own @ texts.uses).tocoo()
        strength = hits.data * texts.brevity[hits.col]
        group, text, strength = (each[strength >= _OWN_FROM] for each in (hits.row, hits.col, strength))
        nearness = np.einsum("ij,ij->i", self.centres[group], texts.vectors[text].astype(np.float32, copy=False))
        kept = (nearness >= _NEAR_FROM) & (strength + 0.6 * (nearness - 0.5) >= _MEMBER_FROM)
        return sparse.csr_array(((np.minimum(strength, 2) * nearness)[kept], (group[kept], text[kept])), hits.shape)


def _uses(answer_map: AnswerMap, texts: Mask, words: Numbers | slice = slice(None)) -> sparse.csr_array:
    """These words by all texts, with 1 where one of these texts has the word."""
    tokens = answer_map.tokens
    wanted = np.zeros(len(tokens.words), np.bool_)
    wanted[words] = True
    places = np.flatnonzero(np.repeat(texts, np.diff(tokens.offsets)) & (tokens.role == Role.CONTENT))
    places = places[wanted[tokens.word[places]]]
    pairs = (np.ones(len(places), np.bool_), (tokens.word[places], tokens.text[places]))
    return sparse.csr_array(pairs, (len(wanted), len(texts)))[words].astype(np.float32)


def _refined(texts: _Texts) -> sparse.csr_array:
    least, most = max(5, SMALLEST * len(texts.vectors)), max(12, LARGEST * len(texts.vectors))

    def sized(groups: sparse.csr_array, fewest: float) -> sparse.csr_array:
        sizes = np.diff(groups.indptr)
        return groups[(sizes >= fewest) & (sizes <= most)]

    groups = sized(texts.uses, max(3, least / 4))
    for _ in range(_ROUNDS):
        groups = sized(_Traits.of(groups, texts).members(texts), 3)
    return sized(groups, least)


def _clearest(groups: sparse.csr_array, texts: _Texts) -> sparse.csr_array:
    """Rank groups by how typical their members are and how far their surroundings, and drop those found twice."""
    sizes, sums = np.diff(groups.indptr), groups.sign() @ texts.vectors
    cohesion = np.linalg.norm(sums, axis=1) / sizes
    surroundings = np.quantile(unit(sums) @ texts.vectors[:2_000].T, 0.975, axis=1)
    clarity = groups.sum(axis=1) / sizes**0.75 * np.maximum(cohesion - surroundings + 0.2, 0.01)
    taken = np.zeros(len(texts.vectors), np.bool_)
    kept = []
    for group in np.argsort(-clarity, kind="stable"):
        members = groups.indices[groups.indptr[group] : groups.indptr[group + 1]]
        if taken[members].mean() < _OVERLAP:
            taken[members] = True
            kept.append(group)
    return groups[np.array(kept[:MOST_ISLANDS], np.intp)]


def _named(answer_map: AnswerMap, texts: Numbers, sample: Numbers) -> Island:
    others = np.setdiff1d(sample[:300], texts)
    names = [each.written for each in wordings(answer_map, texts[:150], others, 3)]
    name = ", ".join(names) or answer_map.texts["answer"][int(texts[0])][:60]
    return Island(name[0].upper() + name[1:], texts)
