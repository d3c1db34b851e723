"""Any sentence-transformers model, as an encoder of spans or as the teacher of a word model."""

from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
import polars as pl

from doleances.errors import DoleancesError
from doleances.vectors import Matrix, sum_by, unit

ENGLISH = "sentence-transformers/all-MiniLM-L12-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@cache
def load_transformer(name: str) -> Any:  # noqa: ANN401
    try:
        from sentence_transformers import SentenceTransformer
        from transformers.utils import logging
    except ImportError as error:
        raise DoleancesError('Transformers are an extra: install them with `pip install ".[transformer]"`.') from error
    logging.disable_progress_bar()
    try:
        return SentenceTransformer(name)
    except (OSError, ValueError) as error:
        raise DoleancesError(f"The model “{name}” could not be loaded: check its name or folder.") from error


def embed(texts: list[str], name: str) -> Matrix:
    """A text that is longer than the model's window is read in several, weighted by their length."""
    model = load_transformer(name)
    room = model.max_seq_length - 8  # For the special tokens, and for words that are cut otherwise once alone.
    pieces = model.tokenizer(texts, add_special_tokens=False, return_offsets_mapping=True, verbose=False)
    owners, windows = [], []
    for owner, (text, offsets) in enumerate(zip(texts, pieces["offset_mapping"], strict=True)):
        cuts = [0, *(start for start, _ in offsets[room::room]), len(text)]
        windows += [text[start:end] for start, end in pairwise(cuts)]
        owners += [owner] * (len(cuts) - 1)
    vectors = unit(np.asarray(model.encode(windows, batch_size=64, show_progress_bar=False), np.float32))
    sizes = np.array([len(window) + 1.0 for window in windows])
    return unit(sum_by(np.array(owners), vectors, sizes, len(texts)))


def known_forms(name: str) -> pl.Series:
    """The whole words of the model's vocabulary, which lists the commonest first."""
    vocabulary = load_transformer(name).tokenizer.get_vocab()
    return pl.Series("form", [form for form in sorted(vocabulary, key=vocabulary.get) if form.isalpha() and form[1:]])


def piece_counts(words: pl.Series, name: str) -> list[int]:
    """How many pieces the model cuts each word into. The fewer, the better it knows the word."""
    return [len(ids) for ids in load_transformer(name).tokenizer(words.to_list(), add_special_tokens=False).input_ids]
