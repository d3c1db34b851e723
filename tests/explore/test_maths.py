import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import spatial, stats

from doleances.explore.arrays import lowest
from doleances.explore.lasso import enclosed
from doleances.explore.memo import Memo
from doleances.explore.statistics import fisher, stratified_share, wilson

seeded = settings(derandomize=True, deadline=None, max_examples=150)
sizes = st.integers(0, 30) | st.integers(0, 3000)


@seeded
@given(sizes, sizes, sizes, sizes)
def test_fishers_p_is_never_understated_and_is_tight_where_it_matters(a, b, c, d):
    total = a + b + c + d
    law = stats.hypergeom(total, a + c, a + b)
    exact = min(1, 2 * law.cdf(a), 2 * law.sf(a - 1)) if total else 1
    ours = fisher(np.array(a), np.array(a + b), np.array(a + c), total)
    assert ours >= exact * (1 - 1e-6) - 1e-300
    assert exact > 1e-3 or ours <= exact * 1.1 + 1e-300


@seeded
@given(sizes, sizes)
def test_wilsons_interval_is_scipys(hits, misses):
    expected = stats.binomtest(hits, hits + misses).proportion_ci(method="wilson") if hits + misses else (0, 1)
    assert wilson(np.array(hits), np.array(hits + misses)) == pytest.approx(tuple(expected), abs=1e-6)


@pytest.mark.parametrize("members", [200, 5_000])
@pytest.mark.parametrize(("precision", "missed"), [(0.98, 0.001), (0.85, 0.004), (0.85, 0.03), (0.5, 0.15)])
def test_a_checked_shares_interval_covers_the_truth(members, precision, missed):
    rng, others = np.random.default_rng(0), 20_000 - members
    fitting = round(members * precision), round(others * missed)
    truth = sum(fitting) / 20_000
    inside = rng.hypergeometric(fitting[0], members - fitting[0], 20, 500)
    outside = rng.hypergeometric(fitting[1], others - fitting[1], 40, 500)
    checks = [stratified_share([(members, 20, a), (others, 40, b)]) for a, b in zip(inside, outside, strict=True)]
    share, low, high = np.array(checks).T
    assert np.mean((low <= truth) & (truth <= high)) >= 0.93
    assert share.mean() == pytest.approx(truth, abs=0.006)
    assert np.mean(high - low) < 0.26


@seeded
@given(st.integers(0, 10_000), st.integers(3, 30))
def test_a_lasso_encloses_what_a_triangulation_does(seed, corners):
    rng = np.random.default_rng(seed)
    cloud, points = rng.normal(size=(corners, 2)), rng.normal(size=(200, 2))
    points = points[points[:, 1].argsort()]
    outline = cloud[spatial.ConvexHull(cloud).vertices].tolist()
    assert enclosed(outline, *points.T).tolist() == (spatial.Delaunay(cloud).find_simplex(points) >= 0).tolist()


def test_a_lasso_leaves_out_its_hollow():
    u_shape = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
    assert enclosed(u_shape, np.array([1.5, 0.5, 1.5]), np.array([0.5, 2, 2])).tolist() == [True, True, False]


@seeded
@given(st.lists(st.integers(0, 5)), st.integers(0, 12))
def test_the_lowest_keys_are_the_start_of_a_stable_sort(keys, count):
    assert lowest(np.array(keys), count).tolist() == np.argsort(keys, kind="stable")[:count].tolist()


def test_a_memo_forgets_the_least_used_and_the_out_of_date():
    memo, computed = Memo(2), []
    for key, version in [("a", 1), ("b", 1), ("a", 1), ("c", 1), ("a", 1), ("b", 1), ("b", 2)]:
        memo.get(key, lambda key=key: computed.append(key) or key, version=version)
    assert computed == ["a", "b", "c", "b", "b"]


def test_threads_that_ask_together_share_one_computation():
    memo, everyone, computed = Memo(), threading.Barrier(8), []

    def compute():
        computed.append(threading.Event().wait(0.05))
        return "value"

    def ask(_):
        everyone.wait()
        return memo.get("key", compute)

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(ask, range(8))) == {"value"}
    assert len(computed) == 1
