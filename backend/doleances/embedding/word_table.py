"""From words to the vectors that are pooled: look up, binarise, project."""

import zlib

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from doleances.embedding.autoencoder import binarise
from doleances.embedding.model import WordModel
from doleances.embedding.opu import Opu, project
from doleances.vectors import Matrix, spread_sample, unit

SUBWORD = 5
"""How many characters two words must share, their ends included, to lend each other a vector."""
OWN_SHARE = 0.5
"""How much of an unknown word's vector is its own, so that "Brexit" is not just any word in "-exit"."""
COMMON_WORDS = 8_000
_BACKGROUND = 500


def word_lines(words: pl.Series, model: WordModel) -> NDArray[np.int64]:
    """Each word's line in the model, or -1."""
    found = words.to_frame("word").join(model.words.with_row_index(), on="word", how="left", maintain_order="left")
    return found["index"].cast(pl.Int64).fill_null(-1).to_numpy()


def look_up(words: pl.Series, model: WordModel, table: NDArray[np.int8]) -> Matrix:
    """Each word's line of one of the model's tables. A word that the model lacks gets one from its subwords."""
    lines = word_lines(words, model)
    vectors = unit(table[lines].astype(np.float32))
    if (unknown := lines < 0).any():
        strangers = words.filter(unknown)
        own = _own_directions(strangers, table.shape[1])
        vectors[unknown] = unit(_from_subwords(strangers, model, table) + OWN_SHARE * own)
    return vectors


def through_opu(vectors: Matrix, model: WordModel, opu: Opu) -> Matrix:
    """Binarise and project, then take away the speckle that all words share."""
    background = model.vectors[spread_sample(min(len(model.vectors), COMMON_WORDS), _BACKGROUND)].astype(np.float32)
    speckles = project(binarise(np.concatenate([vectors, background, -background]), model.autoencoder), opu)
    words = speckles[: len(vectors)]
    words -= speckles[len(vectors) :].mean(axis=0)
    return words


def _from_subwords(words: pl.Series, model: WordModel, table: NDArray[np.int8]) -> Matrix:
    """As in fastText, sum a word's character n-grams. An n-gram's vector is the mean of the words that have it."""
    framed = "<" + pl.col("word").str.head(40) + ">"
    grams = (
        words.to_frame("word")
        .select(framed.alias("framed"))
        .with_row_index("stranger")
        .with_columns(at=pl.int_ranges((pl.col("framed").str.len_chars().cast(pl.Int64) - SUBWORD + 1).clip(1)))
        .explode("at")
        .select("stranger", "at", gram=pl.col("framed").str.slice(pl.col("at"), SUBWORD))
    )
    distinct = grams["gram"].unique(maintain_order=True)
    number = pl.col("gram").cast(pl.Enum(distinct)).to_physical()
    holders = (
        model.words.select(gram=framed.str.extract_many(distinct.to_list(), overlapping=True))
        .with_row_index("line")
        .explode("gram")
        .drop_nulls()
        .select("line", number)
    )
    used, line = np.unique(holders["line"].to_numpy(), return_inverse=True)
    gram = holders["gram"].to_numpy()
    means = csr_array((1 / np.bincount(gram)[gram], (gram, line)), (len(distinct), len(used)), np.float32)
    # The start of a word says more about its meaning than its ending does.
    earliness = 1 / (1 + grams["at"].to_numpy() / 2)
    places = grams["stranger"].to_numpy(), grams.select(number)["gram"].to_numpy()
    sums = csr_array((earliness, places), (len(words), len(distinct)), np.float32)
    return unit(sums @ means @ unit(table[used].astype(np.float32)))


def _own_directions(words: pl.Series, dimensions: int) -> Matrix:
    """A random direction for each word, which depends on its spelling alone."""
    codes = np.array([zlib.crc32(word.encode()) for word in words])
    halves = np.random.default_rng(0).standard_normal((2, 512, dimensions), np.float32)
    return unit(halves[0, codes % 512] * halves[1, codes // 512 % 512])
