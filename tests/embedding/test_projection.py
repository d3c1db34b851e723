import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances.embedding.autoencoder import binarise, loss_and_gradients, train_autoencoder
from doleances.embedding.model import load_model
from doleances.embedding.opu import SimulatedOpu
from doleances.embedding.space import Space
from doleances.embedding.word_table import look_up, through_opu
from doleances.pipeline.models import BUILT_IN
from doleances.vectors import unit

FRENCH = load_model(BUILT_IN / "fr")
seeded = settings(derandomize=True, max_examples=15, deadline=None)


@pytest.mark.filterwarnings("ignore:pkg_resources")
@seeded
@given(st.integers(8, 200), st.integers(1, 300), st.integers(0, 99))
def test_the_simulated_opu_equals_lightonml(features, components, seed):
    from lightonml import OPU

    bits = np.random.default_rng(seed).integers(2, size=(5, features), dtype=np.uint8)
    ours, theirs = SimulatedOpu(components), OPU(n_components=components, max_n_features=features, simulated=True)
    for opu in (ours, theirs):
        opu.fit1d(n_features=features)
    np.testing.assert_allclose(ours.transform(bits), theirs.transform(bits), rtol=1e-3, atol=1e-5)


@seeded
@given(st.integers(0, 999))
def test_the_autoencoders_gradient_is_that_of_its_loss(seed):
    random = np.random.default_rng(seed)
    inputs, weights, bias = random.uniform(-1, 1, (6, 4)), random.normal(0, 0.2, (20, 4)), random.normal(0, 0.2, 4)
    step, shift = random.normal(0, 1e-8, weights.shape), random.normal(0, 1e-8, 4)
    loss, by_weights, by_bias = loss_and_gradients(inputs, weights, bias)
    moved, _, _ = loss_and_gradients(inputs, weights + step, bias + shift)
    assert moved - loss == pytest.approx((by_weights * step).sum() + by_bias @ shift, rel=1e-3)


def test_training_teaches_the_autoencoder_to_give_its_input_back():
    vectors = FRENCH.vectors[:2000, :24].astype(np.float32)
    inputs = vectors / np.abs(vectors).max()

    def error(steps):
        weights, bias = train_autoencoder(vectors, bits=600, steps=steps)
        return np.square(np.tanh(binarise(inputs, weights) @ weights + bias) - inputs).sum() / np.square(inputs).sum()

    assert error(0) > 0.5
    assert error(300) < 0.2


def test_the_shipped_projection_stands_for_the_whole_one():
    words = FRENCH.words["word"][:300]
    whole = unit(through_opu(look_up(words, FRENCH, FRENCH.vectors), FRENCH, SimulatedOpu(3000)))
    shipped, pairs = look_up(words, FRENCH, FRENCH.projected), np.triu_indices(len(words), 1)
    assert np.corrcoef((whole @ whole.T)[pairs], (shipped @ shipped.T)[pairs])[0, 1] > 0.85


def test_a_word_never_seen_gets_a_vector_near_its_relatives():
    words = pl.Series(["hyperhospitalisme", "hospitalier", "voiture", "zzqx"])
    assert words.is_in(FRENCH.words["word"].implode()).to_list() == [False, True, True, False]
    new, relative, stranger, odd = look_up(words, FRENCH, FRENCH.projected)
    assert new @ relative > new @ stranger + 0.3
    assert np.linalg.norm(odd) == pytest.approx(1)


@seeded
@given(st.integers(1, 30), st.integers(1, 12), st.integers(0, 99))
def test_all_the_components_keep_distances_and_come_in_order(count, dimensions, seed):
    lines = np.random.default_rng(seed).normal(size=(count, dimensions)).astype(np.float32)
    placed = Space.fit(lines, 12).place(lines)
    np.testing.assert_allclose(
        np.linalg.norm(placed - placed[0], axis=1), np.linalg.norm(lines - lines[0], axis=1), atol=1e-4
    )
    assert np.all(np.diff(placed.var(axis=0)) < 1e-4)


def test_the_french_model_is_small_enough_to_ship():
    assert sum(file.stat().st_size for file in (BUILT_IN / "fr").iterdir()) < 25e6
