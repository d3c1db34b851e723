"""Nearest neighbours by cosine."""

import faiss

from doleances.vectors import Indices, Matrix, spread_sample

EXACT_UP_TO = 6_000
PROBES = 4


def nearest(known: Matrix, asked: Matrix, count: int) -> Indices:
    """For each asked line, its `count` nearest known lines, nearest first. All have length 1."""
    if len(known) <= EXACT_UP_TO:
        found: Indices = faiss.knn(asked, known, count, faiss.METRIC_INNER_PRODUCT)[1]
        return found
    cells = int(len(known) ** 0.5)
    index = faiss.IndexIVFFlat(faiss.IndexFlatIP(known.shape[1]), known.shape[1], cells, faiss.METRIC_INNER_PRODUCT)
    index.cp.niter, index.cp.spherical, index.cp.min_points_per_centroid = 4, True, 1
    index.train(known[spread_sample(len(known), 40 * cells)])
    index.add(known)
    index.nprobe = PROBES
    found = index.search(asked, count)[1]
    if (short := found[:, -1] < 0).any():  # Its cells held too few.
        index.nprobe = cells
        found[short] = index.search(asked[short], count)[1]
    return found
