import os
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from doleances.errors import DoleancesError
from doleances.layout.framing import DISC, RADIUS, frame
from doleances.layout.gathering import by_company
from doleances.layout.neighbours import nearest
from doleances.layout.starting import head_start, ready_layout
from doleances.layout.tsne import lay_out
from doleances.vectors import closest, unit

seeded = settings(derandomize=True, max_examples=25, deadline=None)


def blobs(count):
    random = np.random.default_rng(0)
    labels = random.integers(20, size=count)
    lines = random.normal(size=(20, 50))[labels] + random.normal(0, 0.6, (count, 50))
    return unit(lines.astype(np.float32)), labels


def purity(places, labels):
    return (labels[KDTree(places).query(places, k=6)[1][:, 1:]] == labels[:, None]).mean()


@seeded
@given(st.integers(1, 60), st.integers(0, 20), st.integers(0, 99))
def test_closest_equals_a_full_sort(known, asked, seed):
    lines = unit(np.random.default_rng(seed).normal(size=(known + asked, 5)).astype(np.float32))
    count, products = min(known, 4), lines[known:] @ lines[:known].T
    assert np.array_equal(closest(lines[:known], lines[known:], count), np.argsort(-products)[:, :count])


def test_the_search_by_cells_finds_most_true_neighbours():
    lines, _ = blobs(8000)
    found, true = nearest(lines, lines, 10)[:300], closest(lines, lines[:300], 10)
    assert (found[:, :, None] == true[:, None]).any(axis=2).mean() > 0.75


def test_identical_lines_still_get_distinct_neighbours():
    lines = unit(np.ones((25_000, 4), np.float32))
    assert np.all(np.diff(np.sort(nearest(lines, lines, 5)), axis=1) > 0)


@pytest.mark.parametrize("count", [600, 5000])
def test_the_map_separates_what_two_components_do_not(count):
    lines, labels = blobs(count)
    assert purity(lines[:, :2], labels) < 0.5
    assert purity(lay_out(lines, seed=0), labels) > 0.95


@seeded
@given(st.integers(1, 12), st.booleans())
def test_any_handful_has_finite_places(count, alike):
    lines = blobs(1)[0].repeat(count, axis=0) if alike else blobs(count)[0]
    assert np.isfinite(frame(lay_out(lines, seed=0), np.ones(count, int))).all()


def test_a_far_island_does_not_squeeze_the_rest():
    places = np.random.default_rng(0).normal(size=(1000, 2)).astype(np.float32)
    places[:10] += 100
    assert np.abs(frame(places, np.ones(1000, int))).max() < 2.5 * RADIUS


def test_much_repeated_texts_get_room():
    places, copies = np.random.default_rng(0).normal(size=(500, 2)).astype(np.float32), np.ones(500, int)
    places[:2], copies[:2] = [[0, 0], [0.01, 0]], 2000
    framed, radius = frame(places, copies), DISC * np.sqrt(2000 / copies.sum())
    assert np.linalg.norm(framed[0] - framed[1]) > 1.99 * radius
    assert np.linalg.norm(framed[2:] - framed[1], axis=1).min() > 0.99 * radius


@pytest.fixture
def not_yet_imported(monkeypatch):
    monkeypatch.delitem(sys.modules, "doleances.layout.tsne")
    monkeypatch.setattr(os, "process_cpu_count", lambda: 2)


def test_the_process_with_a_head_start_gives_the_same_map(not_yet_imported):
    lines, _ = blobs(200)
    with head_start():
        elsewhere = ready_layout(200)(lines, seed=3, literal=False)
    assert "doleances.layout.tsne" not in sys.modules
    assert np.array_equal(elsewhere, lay_out(lines, seed=3))


def test_its_failure_is_told_in_a_sentence(not_yet_imported):
    with head_start(), pytest.raises(DoleancesError, match="The layout stopped"):
        ready_layout(9)(np.zeros(9), seed=0, literal=False)


def test_answers_that_share_words_are_drawn_together():
    lines, _ = blobs(600)
    word = np.arange(600) % 30
    words = csr_array((np.ones(600, np.float32), (np.arange(600), word)))
    same = word[:, None] == word
    still, drawn = (by_company(lines.astype(np.float16), lambda some: words[some], share) for share in (0, 1))
    assert still == pytest.approx(lines, abs=1e-2)
    assert (drawn @ drawn.T)[same].mean() > (lines @ lines.T)[same].mean() + 0.3
