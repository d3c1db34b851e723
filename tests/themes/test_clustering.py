import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances.themes.clustering import k_means, merge
from doleances.vectors import sum_by, unit

seeded = settings(derandomize=True, max_examples=20, deadline=None)


@seeded
@given(st.integers(2, 8), st.integers(0, 99))
def test_planted_groups_are_found_from_many_small_clusters(groups, seed):
    random = np.random.default_rng(seed)
    planted = np.arange(300) % groups
    lines = unit((np.eye(30)[planted] + random.normal(0, 0.08, (300, 30))).astype(np.float32))
    weights = random.uniform(0.5, 2, 300).astype(np.float32)
    _, labels = k_means(lines, weights, 25, lines, rounds=3)
    found = merge(lines, weights, labels, np.zeros((labels.max() + 1,) * 2), until=0.5, fewest=1, most=40)[labels]
    assert len(set(found)) == len(set(zip(found, planted, strict=True))) == groups


@seeded
@given(st.integers(1, 5), st.integers(5, 12), st.floats(-2, 2))
def test_the_number_of_groups_stays_within_its_bounds(fewest, most, until):
    lines = unit(np.random.default_rng(0).normal(size=(100, 8)).astype(np.float32))
    group = merge(
        lines, np.ones(100, np.float32), np.arange(100) % 20, np.zeros((20, 20)), until=until, fewest=fewest, most=most
    )
    assert fewest <= len(set(group)) <= most


@seeded
@given(st.lists(st.integers(0, 3), max_size=20))
def test_sum_by_adds_each_groups_lines(groups):
    group, lines = np.array(groups, int), np.random.default_rng(0).normal(size=(len(groups), 3)).astype(np.float32)
    weights = np.arange(len(groups), dtype=float)
    expected = [weights[group == each] @ lines[group == each] for each in range(4)]
    np.testing.assert_allclose(sum_by(group, lines, weights, 4), expected, atol=1e-4)
