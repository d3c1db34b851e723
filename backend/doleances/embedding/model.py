"""A word model, and its folder: a manifest, two Parquet tables and three NumPy arrays."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.errors import DoleancesError
from doleances.files import replacing
from doleances.vectors import Matrix

FORMAT = 1
MANIFEST = "manifest.json"


@dataclass(frozen=True, kw_only=True)
class WordModel:
    language: str
    credits: tuple[str, ...]
    """Where its parts come from, with their licences."""
    lexicon: pl.DataFrame
    """See `text.lexicon`."""
    words: pl.DataFrame
    """`word` and `usual` (its count in ordinary text), the commonest first."""
    vectors: NDArray[np.int8]
    """Each word's direction."""
    autoencoder: Matrix
    """W, which binarises a vector."""
    projected: NDArray[np.int8] | None = None
    """Each word's direction after the simulated OPU, reduced. Without it, a build projects the words that it needs."""


def quantise(lines: Matrix) -> NDArray[np.int8]:
    """Keep each line's direction in a quarter of the space."""
    return np.asarray(np.rint(lines * 127 / np.maximum(np.abs(lines).max(axis=1, keepdims=True), 1e-12)), np.int8)


def save_model(model: WordModel, folder: Path) -> None:
    """The manifest comes last: a folder without one is no model."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).unlink(missing_ok=True)
    digest = hashlib.sha256()
    for name, table in {"lexicon": model.lexicon, "words": model.words}.items():
        table.write_parquet(folder / f"{name}.parquet", compression_level=19)
        digest.update((folder / f"{name}.parquet").read_bytes())
    arrays: dict[str, NDArray[Any]] = {"vectors": model.vectors, "autoencoder": model.autoencoder.astype(np.float16)}
    for name, array in (arrays | {"projected": np.asarray(model.projected, np.int8)}).items():
        np.save(folder / f"{name}.npy", array)
        digest.update(array.tobytes())
    manifest = {"format": FORMAT, "language": model.language, "hash": digest.hexdigest(), "credits": model.credits}
    with replacing(folder / MANIFEST) as file:
        file.write_text(json.dumps(manifest, indent=2, ensure_ascii=False) + "\n", "utf-8")


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text("utf-8"))
        supported = manifest["format"] == FORMAT
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise DoleancesError(f"{folder} is not a word model: make one with `doleances model`.") from error
    if not supported:
        raise DoleancesError(f"The word model in {folder} is of a newer format: upgrade Doléances.")
    return manifest


def load_model(folder: Path) -> WordModel:
    manifest = read_manifest(folder)
    return WordModel(
        language=manifest["language"],
        credits=tuple(manifest["credits"]),
        lexicon=pl.read_parquet(folder / "lexicon.parquet", glob=False),
        words=pl.read_parquet(folder / "words.parquet", glob=False),
        vectors=np.load(folder / "vectors.npy", mmap_mode="r"),
        autoencoder=np.load(folder / "autoencoder.npy").astype(np.float32),
        projected=np.load(folder / "projected.npy", mmap_mode="r"),
    )
