"""Clustering of weighted directions. Nothing here is random: the same answers always give the same themes."""

import numpy as np

from doleances.vectors import Indices, Matrix, closest, lengths, spread_sample, sum_by, unit

LINK_WEIGHT = 0.1
"""How much it counts, beside the cosine of two clusters, that their members are each other's neighbours."""
LISTED_WEIGHT = 2.0
"""What people list side by side is two things to them, however alike: "taxe d'habitation et taxe foncière"."""
USUAL_TIGHTNESS = 0.74
"""The mean cosine of a cluster's members with its centre. Loose clusters all resemble one another, so below this
their cosine is marked down: they would otherwise pile up into one theme about nothing."""
_WITNESSES = 6_000
_LINKED = 2_500
_LINKS = 12
_SMOOTHED_OVER = 9


def k_means(lines: Matrix, weights: Matrix, count: int, candidates: Matrix, *, rounds: int) -> tuple[Matrix, Indices]:
    """At most `count` centres, started from the best of the `candidates`, and each line's centre."""
    centres = _seeds(lines, weights, count, candidates)
    for _ in range(rounds):
        used, labels = np.unique((lines @ centres.T).argmax(axis=1), return_inverse=True)
        centres = unit(sum_by(labels, lines, weights, len(used)))
    return centres, labels


def merge(
    lines: Matrix,
    weights: Matrix,
    labels: Indices,
    listed: Matrix,
    *,
    until: float,
    fewest: int,
    most: int,
    evenness: float = 0,
) -> Indices:
    """Join the two closest clusters, while they are closer than `until`. Returns each cluster's group.

    `listed` weighs, for two clusters, the answers that list both. `evenness` holds large clusters apart.
    """
    count = int(labels.max()) + 1
    sums, sizes = sum_by(labels, lines, weights, count), np.bincount(labels, weights) + 1e-9
    links, listed = _links(lines, weights, labels, count), listed.copy()
    degrees, total, whole = links.sum(axis=1) + 1e-9, links.sum(), sizes.sum()
    # A group is compared by its centre and by its head, the strongest cluster in it, so that it cannot drift.
    centres, heads, strengths = unit(sums), unit(sums), lengths(sums) ** 2 / sizes
    group, tightness = np.arange(count), lengths(sums) / sizes

    def closeness(one: int) -> Matrix:
        cosines = (centres @ centres[one] + heads @ heads[one]) / 2
        beyond_chance = links[one] * total / (degrees[one] * degrees)
        close = cosines * np.sqrt(tightness * tightness[one]) / USUAL_TIGHTNESS + LINK_WEIGHT * np.log1p(beyond_chance)
        close -= LISTED_WEIGHT * listed[one] / np.minimum(sizes[one], sizes)
        close -= evenness * np.sqrt(sizes[one] * sizes / (sizes[one] + sizes) / whole)
        return np.asarray(np.where((group == np.arange(count)) & (group != one), close, -np.inf))

    close = np.array([closeness(one) for one in range(count)])
    for left in range(count, fewest, -1):
        kept, gone = sorted(divmod(int(close.argmax()), count), key=lambda one: -strengths[one])
        if close[kept, gone] < until and left <= most:
            break
        for table in (sums, sizes, links, links.T, listed, listed.T, degrees):
            table[kept] += table[gone]
        centres[kept], tightness[kept] = unit(sums[kept]), lengths(sums[kept]) / sizes[kept]
        group[group == gone] = kept
        close[gone] = close[:, gone] = -np.inf
        close[kept] = close[:, kept] = closeness(kept)
    return np.unique(group, return_inverse=True)[1]


def smooth(lines: Matrix, pull: float) -> Matrix:
    """Draw each line towards its nearest, twice, so that clusters follow the dense places."""
    nearest = closest(lines, lines, min(_SMOOTHED_OVER, len(lines) // 8 + 1))
    for _ in range(2):
        lines = unit(lines + pull * lines[nearest].mean(axis=1))
    return lines


def _seeds(lines: Matrix, weights: Matrix, count: int, candidates: Matrix) -> Matrix:
    """Take in turn the candidate that best stands for the lines that no seed stands for yet."""
    witnesses = spread_sample(len(lines), _WITNESSES)
    standing = np.square(np.maximum(candidates @ lines[witnesses].T, 0)) * weights[witnesses]
    gains, covered, chosen = standing.sum(axis=1), np.zeros(len(witnesses), np.float32), list[int]()
    while len(chosen) < count and (gains.max() > 1e-6 or not chosen):
        # Gains only fall, so a stale one that still leads once refreshed is the best.
        best = int(gains.argmax())
        gains[best] = np.maximum(standing[best] - covered, 0).sum()
        if gains[best] >= gains.max():
            chosen.append(best)
            covered, gains[best] = np.maximum(covered, standing[best]), 0
    return candidates[chosen]


def _links(lines: Matrix, weights: Matrix, labels: Indices, count: int) -> Matrix:
    """How often a member of one cluster has a member of another among its nearest."""
    sample = spread_sample(len(lines), _LINKED)
    nearest = closest(lines[sample], lines[sample], min(_LINKS + 1, len(sample)))
    pairs = labels[sample][:, None] * count + labels[sample][nearest]
    links = np.bincount(pairs.ravel(), np.repeat(weights[sample], nearest.shape[1]), count**2).reshape(count, count)
    return (links + links.T).astype(np.float32)
