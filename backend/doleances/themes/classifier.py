"""Learn from a sample of ideas where the themes and sub-themes lie, and sort any idea into them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from doleances.text.stance import AGAINST, FOR
from doleances.themes.clustering import k_means
from doleances.themes.grouping import Grouping
from doleances.themes.ideas import Ideas, Material
from doleances.themes.refusals import Refusals
from doleances.vectors import Indices, Matrix, spread_sample, unit

REFUSES_FROM = 0.7
"""An idea that speaks this much as those who answer "none" do goes to their theme, whichever is nearest."""
MOST_SUBTHEMES = 7
SIDE_FROM = 0.2
"""A sub-theme is cut in two when each side has this share of its ideas."""


@dataclass(frozen=True, kw_only=True)
class Sorting:
    """For each idea, the nearest theme and sub-theme, however far."""

    theme: Indices
    subtheme: Indices
    likeness: Matrix
    refusing: Matrix
    """How far it speaks as those who answer "none" do."""


@dataclass(frozen=True, kw_only=True)
class Classifier:
    probes: Matrix
    """A theme is not a ball: it is made of small clusters, each drawn half-way to the theme's centre."""
    theme_of_probe: Indices
    centres: Matrix
    refusal: int
    """The theme of those who answer "none", or -1."""
    refusals: Refusals
    subcentres: Matrix
    parent: Indices
    side: NDArray[np.int8]
    """For each sub-theme, the stance that it refuses, or 0."""

    @classmethod
    def learn(cls, grouping: Grouping, material: Material) -> Self:
        ideas, lines, theme, centres = grouping.ideas, grouping.lines, grouping.theme, grouping.centres
        found = [
            (centre, parent, side)
            for parent in range(len(centres))
            for centre, side in _subthemes(lines[theme == parent], ideas[theme == parent])
        ]
        refusal = int(grouping.group[grouping.refusing].max(initial=-1))
        return cls(
            probes=(unit(grouping.sums) + centres[grouping.group]) / 2,
            theme_of_probe=grouping.group,
            centres=centres,
            refusal=refusal,
            refusals=Refusals.learn(ideas, theme == refusal, material),
            subcentres=np.array([centre for centre, _, _ in found]),
            parent=np.array([parent for _, parent, _ in found]),
            side=np.array([side for _, _, side in found], np.int8),
        )

    def sort(self, ideas: Ideas, vectors: Matrix, material: Material) -> Sorting:
        closeness, refusing = vectors @ self.probes.T, self.refusals.match(ideas, material)
        if self.refusal >= 0:
            # "Trop d'impôts" is nearer to "Impôts" than to "Aucun", but it is a refusal.
            closeness[np.ix_(refusing >= REFUSES_FROM, self.theme_of_probe != self.refusal)] = -1
        probe = closeness.argmax(axis=1)
        likeness = closeness[np.arange(len(probe)), probe]
        theme = self.theme_of_probe[probe]
        subtheme = np.full(len(theme), -1)
        for parent in range(len(self.centres)):
            members, children = np.flatnonzero(theme == parent), np.flatnonzero(self.parent == parent)
            refused = np.where(ideas.stance[members] == AGAINST, AGAINST, FOR)[:, None] == self.side[children]
            subtheme[members] = children[(vectors[members] @ self.subcentres[children].T - 2 * refused).argmax(axis=1)]
        return Sorting(theme=theme, subtheme=subtheme, likeness=likeness, refusing=refusing)


def _subthemes(lines: Matrix, ideas: Ideas) -> list[tuple[Matrix, int]]:
    """Each sub-theme's centre, and the stance that it refuses."""
    count = int(np.clip(len(ideas) ** 0.5 / 2.5, 2, MOST_SUBTHEMES))
    centres, labels = k_means(lines, ideas.weight, count, lines[spread_sample(len(lines), 50)], rounds=3)
    found = []
    for label, centre in enumerate(centres):
        stance = ideas.stance[labels == label]
        divided = min((stance == FOR).sum(), (stance == AGAINST).sum()) >= max(3, SIDE_FROM * len(stance))
        found += [(centre, FOR), (centre, AGAINST)] if divided else [(centre, 0)]
    return found
