"""Make a word model out of word vectors."""

from dataclasses import replace

import numpy as np
import polars as pl

from doleances.embedding.autoencoder import STEPS, binarise, train_autoencoder
from doleances.embedding.model import WordModel, quantise
from doleances.embedding.opu import SimulatedOpu
from doleances.embedding.space import Space
from doleances.embedding.word_table import COMMON_WORDS, through_opu
from doleances.progress import Progress
from doleances.vectors import Matrix, spread_sample, unit

DIMENSIONS = 192
PROJECTED_DIMENSIONS = 192


def even_out(vectors: Matrix, dimensions: int, *, whitening: float) -> Matrix:
    """Centre and reduce vectors listed commonest first, so that the angle between two words tells of their meaning."""
    vectors = unit(vectors)
    reduced = Space.fit(vectors[:COMMON_WORDS], min(dimensions, vectors.shape[1])).place(vectors)
    return unit(reduced / (reduced[:COMMON_WORDS].std(axis=0) + 1e-4) ** whitening)


def assemble(
    language: str, lexicon: pl.DataFrame, words: pl.DataFrame, vectors: Matrix, *, credits: tuple[str, ...] = ()
) -> WordModel:
    """Train the autoencoder, and put the parts together."""
    vectors = unit(vectors)
    weights, _ = train_autoencoder(vectors, steps=int(np.clip(len(vectors) // 30, STEPS // 5, STEPS)))
    return WordModel(
        language=language,
        credits=credits,
        lexicon=lexicon,
        words=words.select("word", pl.col("usual").cast(pl.UInt32)),
        vectors=quantise(vectors),
        autoencoder=weights.astype(np.float16).astype(np.float32),  # As it will be once stored.
    )


def with_projection(model: WordModel, progress: Progress) -> WordModel:
    """Send every word through the simulated OPU once, and keep the main components: builds then only look them up."""
    opu, space, parts = SimulatedOpu(), None, []
    for start in range(0, len(model.vectors), COMMON_WORDS):
        progress("Projecting words", start / len(model.vectors))
        speckles = unit(through_opu(model.vectors[start : start + COMMON_WORDS].astype(np.float32), model, opu))
        space = space or Space.fit(speckles, PROJECTED_DIMENSIONS)
        parts.append(quantise(speckles @ space.axes))
    return replace(model, projected=np.concatenate(parts))


def neighbours_kept(model: WordModel, *, neighbours: int = 10, probes: int = 1_000) -> float:
    """Of a word's nearest words by cosine, the share that are also its nearest by Hamming distance once binarised."""
    vectors = unit(model.vectors.astype(np.float32))
    signs = binarise(vectors, model.autoencoder).astype(np.float32) * 2 - 1
    asked = spread_sample(len(vectors), probes)
    before, after = (np.argsort(-(lines[asked] @ lines.T))[:, 1 : neighbours + 1] for lines in (vectors, signs))
    return float((before[:, :, None] == after[:, None, :]).any(axis=2).mean())
