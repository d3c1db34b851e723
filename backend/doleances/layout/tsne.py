"""t-SNE from the principal components, coarse to fine: a sample finds the shape, and the rest start beside it."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from openTSNE import TSNEEmbedding
from openTSNE.affinity import PrecomputedAffinities
from scipy.sparse import csr_matrix

from doleances.layout.neighbours import nearest
from doleances.vectors import Matrix

NEIGHBOURS = 8
DIRECT_UP_TO = 3_000
COARSER_BY = 6
VAST_FROM = 300_000
"""Beyond this, points outnumber a screen's pixels, and are moved less."""

type Phases = tuple[tuple[int, float], ...]
"""Iterations, and how much attraction is exaggerated during them."""
DIRECT: Phases = ((40, 8), (120, 1))
COARSEST: Phases = ((25, 4), (50, 1))
FINER: Phases = ((5, 3), (23, 0.8))
FINEST: Phases = ((3, 3), (15, 0.8))
IN_FULL: Phases = ((250, 12), (500, 1))

FINE = {"negative_gradient_method": "auto", "theta": 0.7}
ROUGH = {
    "negative_gradient_method": "fft",
    "n_interpolation_points": 2,
    "ints_in_interval": 1.5,
    "min_num_intervals": 10,
}
"""Repulsion is far less exact than openTSNE's default, and the map barely differs."""


def lay_out(vectors: Matrix, *, seed: int, literal: bool = False) -> Matrix:
    """Give each line of length 1 a place. Its first two columns are the main components."""
    if len(vectors) < 4:
        return np.array([[0, 0], [2, 0], [1, 1]], np.float32)[: len(vectors)]
    random = np.random.default_rng(seed)
    order = random.permutation(len(vectors))
    sizes = [len(vectors)]
    while sizes[0] > DIRECT_UP_TO and not literal:
        sizes.insert(0, sizes[0] // COARSER_BY)
    coarsest = vectors[order[: sizes[0]]]
    start = coarsest[:, :2] / (coarsest[:, 0].std() + 1e-9) + random.normal(0, 0.01, (sizes[0], 2))
    phases = IN_FULL if literal else COARSEST if sizes[1:] else DIRECT
    places = _optimise(coarsest, start * 1e-4, phases, ROUGH if sizes[1:] else FINE)
    for known, size in pairwise(sizes):
        beside = places[nearest(vectors[order[:known]], vectors[order[known:size]], 1)[:, 0]]
        start = np.concatenate([places, beside + random.normal(0, 0.1, beside.shape)])
        # Neighbours on the map become neighbours in memory, which spares the processor's cache.
        along = np.argsort(start[:, 1] + 1e4 * np.floor(start[:, 0] / 4))
        order[:size] = order[along]
        places = _optimise(vectors[order[:size]], start[along], FINER if size <= VAST_FROM else FINEST, ROUGH)
    return places[np.argsort(order)]


def _optimise(vectors: Matrix, start: NDArray[np.float64], phases: Phases, precision: dict[str, Any]) -> Matrix:
    embedding = TSNEEmbedding(
        start,
        PrecomputedAffinities(_affinities(vectors), normalize=False),
        n_jobs=1,  # The other core is finding themes.
        **precision,
    )
    for iterations, exaggeration in phases:
        rate = len(vectors) / exaggeration
        embedding.optimize(iterations, inplace=True, exaggeration=exaggeration, learning_rate=rate, momentum=0.8)
    return np.asarray(embedding, np.float32)


def _affinities(vectors: Matrix) -> csr_matrix:
    """Each line is drawn to its nearest, and they to it."""
    size, count = len(vectors), min(NEIGHBOURS, len(vectors) // 3)
    found = nearest(vectors, vectors, count + 1)[:, 1:]
    pull = np.tile(np.arange(1.0, count + 1) ** -0.5, size)
    links = csr_matrix((pull / (2 * pull.sum()), found.ravel(), np.arange(size + 1) * count), shape=(size, size))
    return links + links.T
