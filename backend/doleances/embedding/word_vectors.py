"""Where word vectors come from: fastText trained here, fastText's own files, or a sentence encoder as teacher."""

import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl

from doleances.errors import DoleancesError
from doleances.text.tokens import Role, Tokens
from doleances.vectors import Matrix

DIMENSIONS = 96
MOST_WORDS_READ = 200_000
"""fastText's files list the commonest words first. The rest of their two million are mostly noise."""


def learn_vectors(tokens: Tokens, words: pl.Series) -> Matrix:
    """Train fastText on the texts' lemmas, and return its vectors for `words`, seen or not."""
    import fasttext

    kept = tokens.role <= Role.NEGATION
    lemmas = pl.DataFrame({"text": tokens.text[kept], "word": tokens.words["word"].gather(tokens.word[kept])})
    lines = lemmas.group_by("text", maintain_order=True).agg(pl.col("word").str.join(" "))["word"].shuffle(seed=0)
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "lemmas.txt")
        corpus.write_text("\n".join([*lines, "."]) + "\n", "utf-8")
        model = fasttext.train_unsupervised(
            str(corpus),
            dim=DIMENSIONS,
            epoch=int(np.clip(1_000_000 // max(len(lemmas), 1), 8, 50)),
            minCount=3 if len(lemmas) > 100_000 else 1,
            minn=4,
            bucket=200_000,
            thread=1,  # Several threads would not give the same vectors twice.
            verbose=0,
        )
    return np.array([model.get_word_vector(word) for word in words], np.float32).reshape(-1, DIMENSIONS)


def read_vectors(path: Path) -> tuple[pl.Series, Matrix]:
    """The first words of a fastText `.bin` or `.vec` file, and their vectors."""
    try:
        words, vectors = _read_bin(path) if path.suffix.lower() == ".bin" else _read_vec(path)
    except ValueError as error:
        raise DoleancesError(f"{path.name} is not a whole fastText .vec or .bin file: download it again.") from error
    if not words or not np.isfinite(vectors).all():
        raise DoleancesError(f"{path.name} holds no usable word vectors: pick a fastText .vec or .bin file.")
    return pl.Series("form", words), vectors


def _read_bin(path: Path) -> tuple[list[str], Matrix]:
    import fasttext

    model = fasttext.load_model(str(path))
    words = model.get_words(on_unicode_error="replace")[:MOST_WORDS_READ]
    return words, np.array([model.get_word_vector(word) for word in words], np.float32)


def _read_vec(path: Path) -> tuple[list[str], Matrix]:
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        count, dimensions = map(int, file.readline().split())
        lines = [line.partition(" ") for line in islice(file, MOST_WORDS_READ) if line.strip()]
    if not lines or len(lines) < min(count, MOST_WORDS_READ):
        raise ValueError("fewer lines than the header announces")
    vectors = np.loadtxt((numbers for _, _, numbers in lines), np.float32)
    return [word for word, _, _ in lines], vectors.reshape(len(lines), dimensions)
