"""Intervals and tests for shares. `scipy.stats` would add half a second to the first comparison."""

import numpy as np

from doleances.explore.arrays import Numbers, Reals

_Z = 1.959964


def share_of(count: float, base: float) -> float:
    return float(count / base) if base else 0.0


def wilson(count: Numbers, base: Numbers) -> tuple[Reals, Reals]:
    """The 95% interval of each share. It is 0 to 1 where the base is 0."""
    spread = _Z * np.sqrt(count * ((base - count) / np.maximum(base, 1)) + _Z**2 / 4)
    centre, width = count + _Z**2 / 2, base + _Z**2
    return np.where(count > 0, (centre - spread) / width, 0), np.where(count < base, (centre + spread) / width, 1)


def fisher(count: Numbers, group: Numbers, theme: Numbers, total: int) -> Reals:
    """The two-sided p-value of Fisher's exact test, never understated, and within a few percent where it is small.

    The `theme` has `count` members in a `group`, out of `total` answers. The hypergeometric terms fall ever faster
    away from their peak, so a geometric series bounds each tail, without summing it.
    """
    from scipy.special import gammaln

    a, b, c, d = (
        np.asarray(n, np.float64) for n in (count, group - count, theme - count, total - group - theme + count)
    )
    margins = sum(gammaln(n + 1) for n in (a + b, c + d, a + c, b + d))
    probability = np.exp(margins - sum(gammaln(n + 1) for n in (a, b, c, d, total)))
    ratio = np.where(a * d > b * c, b * c / ((a + 1) * (d + 1)), a * d / ((b + 1) * (c + 1)))
    p: Reals = np.minimum(2 * probability / (1 - ratio), 1)
    return p


def stratified_share(strata: list[tuple[int, int, int]]) -> tuple[float, float, float]:
    """A share with its 95% interval, from each stratum's size, the size of its random sample and the hits in it.

    Each stratum's Clopper-Pearson interval is weighted and combined as in Zou and Donner's MOVER. Wilson's would be
    narrower, but covers too seldom when hits are rare, as they are outside a theme.
    """
    from scipy.special import betaincinv

    size, drawn, hits = np.array([stratum for stratum in strata if stratum[0]], np.float64).T
    share = np.where(drawn > 0, hits / np.maximum(drawn, 1), 0.5)
    low = np.where(hits > 0, betaincinv(hits, drawn - hits + 1, 0.025), 0)
    high = np.where(hits < drawn, betaincinv(hits + 1, drawn - hits, 0.975), 1)
    weight = size / size.sum()
    uncertain = weight * (drawn < size)
    estimate = float(weight @ share)
    below, above = (float(np.linalg.norm(uncertain * (end - share))) for end in (low, high))
    return estimate, max(estimate - below, 0), min(estimate + above, 1)
