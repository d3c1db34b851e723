"""Learn from a sample of ideas where the themes and sub-themes lie, and sort any idea into them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from doleances.text.stance import AGAINST, FOR
from doleances.themes.clustering import k_means, merge
from doleances.themes.ideas import Ideas
from doleances.vectors import Indices, Matrix, sum_by, unit

CLUSTERS = 120
IDEAS_A_CLUSTER = 8
FEWEST_THEMES = 8
SAME_THEME_FROM = 0.45
FITS_FROM = 0.3
"""An idea that is less like its nearest theme than this has none."""
MOST_SUBTHEMES = 7
SIDE_FROM = 0.2
"""A sub-theme is cut in two when each side has this share of its ideas."""


@dataclass(frozen=True, kw_only=True)
class Sorting:
    """For each idea. A theme or sub-theme of -1 is none."""

    theme: Indices
    subtheme: Indices
    likeness: Matrix


@dataclass(frozen=True, kw_only=True)
class Classifier:
    probes: Matrix
    """A theme is not a ball: it is made of small clusters, each drawn half-way to the theme's centre."""
    theme_of_probe: Indices
    centres: Matrix
    subcentres: Matrix
    parent: Indices
    side: NDArray[np.int8]
    """For each sub-theme, the stance that it refuses, or 0."""

    @classmethod
    def learn(cls, ideas: Ideas, vectors: Matrix, *, most: int) -> Self:
        lines, weights = unit(vectors), ideas.weight
        # In a handful of answers, each may be a theme of its own.
        count = min(CLUSTERS, max(len(ideas) // IDEAS_A_CLUSTER, int(len(ideas) ** 0.5) + 2))
        clusters, labels = k_means(lines, weights, count)
        fewest = min(FEWEST_THEMES, len(clusters) // 4 + 1)
        group = merge(lines, weights, labels, until=SAME_THEME_FROM, fewest=fewest, most=most)
        theme = group[labels]
        centres = unit(sum_by(theme, lines, weights, int(group.max()) + 1))
        found = [
            (centre, parent, side)
            for parent in range(len(centres))
            for centre, side in _subthemes(lines[theme == parent], ideas[theme == parent])
        ]
        return cls(
            probes=(clusters + centres[group]) / 2,
            theme_of_probe=group,
            centres=centres,
            subcentres=np.array([centre for centre, _, _ in found]),
            parent=np.array([parent for _, parent, _ in found]),
            side=np.array([side for _, _, side in found], np.int8),
        )

    def sort(self, vectors: Matrix, stance: NDArray[np.int8]) -> Sorting:
        closeness = vectors @ self.probes.T
        probe = closeness.argmax(axis=1)
        likeness = closeness[np.arange(len(probe)), probe]
        theme = np.where(likeness >= FITS_FROM, self.theme_of_probe[probe], -1)
        subtheme = np.full(len(theme), -1)
        for parent in range(len(self.centres)):
            members, children = np.flatnonzero(theme == parent), np.flatnonzero(self.parent == parent)
            refused = np.where(stance[members] == AGAINST, AGAINST, FOR)[:, None] == self.side[children]
            subtheme[members] = children[(vectors[members] @ self.subcentres[children].T - 2 * refused).argmax(axis=1)]
        return Sorting(theme=theme, subtheme=subtheme, likeness=likeness)


def _subthemes(lines: Matrix, ideas: Ideas) -> list[tuple[Matrix, int]]:
    """Each sub-theme's centre, and the stance that it refuses."""
    count = int(np.clip(len(ideas) ** 0.5 / 2.5, 2, MOST_SUBTHEMES))
    centres, labels = k_means(lines, ideas.weight, count, rounds=3)
    found = []
    for label, centre in enumerate(centres):
        stance = ideas.stance[labels == label]
        divided = min((stance == FOR).sum(), (stance == AGAINST).sum()) >= max(3, SIDE_FROM * len(stance))
        found += [(centre, FOR), (centre, AGAINST)] if divided else [(centre, 0)]
    return found
