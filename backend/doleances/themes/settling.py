"""Hold groups of ideas to the names that they would get: free what a name misses, join twins, drop the weak."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from doleances.text.stance import AGAINST
from doleances.themes.grouping import FEWEST_THEMES, Grouping
from doleances.themes.ideas import Material
from doleances.themes.matching import sureness
from doleances.themes.naming import Namer, Names
from doleances.themes.refusals import Refusals
from doleances.vectors import Indices, Matrix, sum_by, unit

MATCHES_FROM = 0.6
STRAY_BELOW = 0.42
"""The mean of an idea's match with its group's name, and of its cosine with the group."""
FEWEST_STRAYS = 4
STRAYS_WHOLE_FROM = 0.15
TWINS_WHOLE_FROM = 0.3
TWINS_COVER_FROM = (0.4, 0.9)
"""The share of a group that has the words of another's name: if that name is so whole, and if it is not."""
TWINS_CLOSE_FROM = (0.1, 0.25)
"""Likewise, the cosine of the two groups."""
TWINS_TOGETHER_BELOW = 1.5
"""What answers mention together this many times more than by chance is two things, whatever its names."""
GROUP_REFUSES_FROM = 0.35
"""The share of a group that speaks as those who answer "none" do."""
WHOLE_ENOUGH = 0.4
LEAST_WORTH = 0.001
"""A group's worth is the share of all ideas that its name covers, times that name's wholeness."""


def settle(grouping: Grouping, namer: Namer, material: Material, *, most: int) -> Grouping:
    """At most `most` groups. The ideas of those that are dropped are left out."""
    grouping = _free_strays(grouping, namer, material)
    names = namer.draft(grouping.theme, grouping.centres)
    covered = np.bincount(grouping.theme, grouping.ideas.weight * sureness(_match(grouping, names, material)))
    elder = _elders(grouping, names, material)
    if grouping.refusing.any():
        refuses = _refuses(grouping, names, material)
        elder[refuses | refuses[elder]] = grouping.group[grouping.refusing.argmax()]
    worth = np.bincount(elder, covered, len(elder)) * np.minimum(names.wholeness, WHOLE_ENOUGH)
    rank = np.argsort(np.argsort(-worth, kind="stable"))
    kept = (rank < FEWEST_THEMES) | ((rank < most) & (worth >= LEAST_WORTH * grouping.ideas.weight.sum()))
    joined = replace(grouping, group=elder[grouping.group])
    return joined.keeping(kept[joined.theme])


def _match(grouping: Grouping, names: Names, material: Material) -> Matrix:
    """Those who say why they answer "none" are not held to a wording."""
    match = names.wordings.match(grouping.theme, grouping.ideas, material) * names.found[grouping.theme]
    return np.maximum(match, grouping.refusing[grouping.cluster])


def _free_strays(grouping: Grouping, namer: Namer, material: Material) -> Grouping:
    """In each cluster, the ideas that their group's name misses may make a group: "Déchets" leaves "Crottes"."""
    ideas, cluster, clusters = grouping.ideas, grouping.cluster, len(grouping.group)
    match = _match(grouping, namer.draft(grouping.theme, grouping.centres), material)
    likeness = np.einsum("ij,ij->i", grouping.lines, grouping.centres[grouping.theme])
    stray = (match < MATCHES_FROM) & (match + likeness < 2 * STRAY_BELOW * (1 - material.from_sentences))
    centres = unit(sum_by(cluster, grouping.lines, ideas.weight * stray, clusters))
    names = namer.draft(np.where(stray, cluster, -1), centres)
    sound = (names.uses >= FEWEST_STRAYS) & (names.wholeness >= STRAYS_WHOLE_FROM) & ~names.wordings.only_refuse
    freed = stray & sound[cluster]
    freed[freed] = names.wordings.match(cluster[freed], ideas[freed], material) >= MATCHES_FROM
    widened = replace(
        grouping,
        cluster=cluster + clusters * freed,
        group=np.concatenate([grouping.group, len(grouping.centres) + np.arange(clusters)]),
        refusing=np.pad(grouping.refusing, (0, clusters)),
    )
    return widened.keeping(np.ones(len(ideas), bool))


def _elders(grouping: Grouping, names: Names, material: Material) -> Indices:
    """For each group, the larger one that is the same thing, or itself: "Consommer local" goes to "Local"."""
    ideas, theme, closeness = grouping.ideas, grouping.theme, grouping.centres @ grouping.centres.T
    wordings = names.wordings
    agreed = (wordings.negated[:, None] == wordings.negated) & (wordings.stances[:, None] * wordings.stances >= 0)
    loose = (names.wholeness < TWINS_WHOLE_FROM).astype(int)
    close = closeness >= np.take(TWINS_CLOSE_FROM, loose)[:, None]
    name, other = np.nonzero(close & agreed & (_together(grouping) < TWINS_TOGETHER_BELOW))
    covers = np.zeros_like(closeness)
    covers[name, other] = wordings[name].coverage(other, ideas, theme, material, exact=True)
    covers /= np.take(TWINS_COVER_FROM, loose)[:, None]
    sameness = np.maximum(covers, covers.T)
    elder, by_size = np.arange(len(closeness)), np.argsort(-np.bincount(theme, ideas.weight), kind="stable")
    for place, group in enumerate(by_size[1:], 1):
        larger = by_size[:place][elder[by_size[:place]] == by_size[:place]]
        if sameness[group, larger].max() >= 1:
            elder[group] = larger[sameness[group, larger].argmax()]
    return elder


def _refuses(grouping: Grouping, names: Names, material: Material) -> NDArray[np.bool_]:
    """The groups that answer "none", in that word or in others: "Pas plus d'impôts"."""
    ideas, theme = grouping.ideas, grouping.theme
    match = Refusals.learn(ideas, grouping.refusing[grouping.cluster], material).match(ideas, material)
    alike = np.bincount(theme, ideas.weight * match) >= GROUP_REFUSES_FROM * np.bincount(theme, ideas.weight)
    return np.logical_or(alike & (names.wordings.stances == AGAINST), np.bincount(grouping.group, grouping.refusing))


def _together(grouping: Grouping) -> NDArray[np.float64]:
    """How many times more than by chance two groups share an answer."""
    texts, text = np.unique(grouping.ideas.spans.text, return_inverse=True)
    holds = csr_array((np.ones(len(text)), (grouping.theme, text))).sign()
    shared = (holds @ holds.T).toarray()
    return np.asarray(shared * len(texts) / np.outer(shared.diagonal(), shared.diagonal()))
