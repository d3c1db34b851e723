"""Compose the stages that make a word model: from texts, from a teacher, or from a fastText file."""

from pathlib import Path

import numpy as np
import polars as pl

from doleances.embedding import transformer
from doleances.embedding.model import WordModel
from doleances.embedding.training import DIMENSIONS, assemble, even_out
from doleances.embedding.word_vectors import learn_vectors, read_vectors
from doleances.progress import Progress, silent
from doleances.text.languages import language_of
from doleances.text.lemmas import CREDITS, make_lexicon
from doleances.text.lexicon import look_up, read_tokens
from doleances.text.splitting import Pieces, describe_forms
from doleances.text.tokens import Role
from doleances.vectors import Matrix, sum_by, unit

MOST_WORDS = 40_000
TEACHER_SHARE = 0.8
"""Beside vectors learned from one corpus, which are sharp but narrow, the weight of the teacher's general ones."""
AMPLE_CORPUS = 200_000
"""Below this many words, fastText's likenesses are partly chance, and each word also gets a direction of its own."""


def train_model(
    pieces: Pieces | None,
    language: str,
    *,
    teacher: str | None = None,
    reusable: bool = True,
    progress: Progress = silent,
) -> WordModel:
    """Learn from a corpus, from a teacher, or from both. A model that is not `reusable` knows its corpus alone."""
    progress("Listing words", 0.0)
    forms = pieces.forms if pieces else _counted_by_rank(transformer.known_forms(teacher or transformer.ENGLISH))
    lexicon = make_lexicon(forms, language_of(language), whole_dictionary=reusable)
    words = _vocabulary(look_up(forms, lexicon), lexicon, teacher, least=3 if reusable and pieces else 1)
    dimensions = DIMENSIONS // 2 if pieces and teacher else DIMENSIONS
    parts = []
    if pieces:
        progress("Training fastText", 0.05)
        parts.append(even_out(learn_vectors(read_tokens(pieces, lexicon), words["word"]), dimensions, whitening=0))
    if teacher:
        progress("Asking the teacher", 0.7)
        taught = transformer.embed(words["word"].to_list(), teacher)
        parts.append(TEACHER_SHARE * even_out(taught, dimensions, whitening=0.5))
    elif (doubt := 1 - int(words["usual"].sum()) / AMPLE_CORPUS) > 0:
        own = unit(np.random.default_rng(0).standard_normal((len(words), DIMENSIONS), np.float32))
        parts.append(doubt * own)
    progress("Training the autoencoder", 0.95)
    return assemble(language, lexicon, words, np.hstack(parts, dtype=np.float32), credits=CREDITS)


def import_model(path: Path, language: str) -> WordModel:
    """A word's vector is the mean of its forms' vectors in a fastText file, weighted by how common they are."""
    listed, vectors = read_vectors(path)
    forms = _counted_by_rank(listed)
    lexicon = make_lexicon(forms, language_of(language), whole_dictionary=True)
    forms = look_up(forms, lexicon)
    words = _vocabulary(forms, lexicon, None, least=1)
    line = forms.join(words.with_row_index(), on="word", how="left", maintain_order="left")["index"]
    pooled: Matrix = sum_by(
        line.fill_null(len(words)).to_numpy(), unit(vectors), forms["count"].to_numpy(), len(words) + 1
    )
    return assemble(language, lexicon, words, even_out(pooled[:-1], DIMENSIONS, whitening=0.25), credits=CREDITS)


def _counted_by_rank(forms: pl.Series) -> pl.DataFrame:
    """By Zipf's law, a list that starts with the commonest forms gives their counts."""
    return describe_forms(forms.to_frame("form")).with_columns(count=2_000_000 // (np.arange(len(forms)) + 20))


def _vocabulary(forms: pl.DataFrame, lexicon: pl.DataFrame, teacher: str | None, *, least: int) -> pl.DataFrame:
    """The words that get a vector, commonest first. A teacher adds the dictionary's words that it knows best."""
    meaningful = pl.col("role") <= Role.NEGATION
    words = forms.filter(meaningful).group_by("word").agg(usual=pl.col("count").sum()).filter(pl.col("usual") >= least)
    words = words.sort("usual", "word", descending=True)
    if teacher:
        rest = lexicon.filter(meaningful).select("word").unique().join(words, on="word", how="anti").sort("word")
        rest = rest.sort(pl.Series(transformer.piece_counts(rest["word"], teacher)), maintain_order=True)
        words = pl.concat([words, rest.with_columns(usual=0)], how="vertical_relaxed")
    # Answers made of marks alone still need a model, so it is never empty.
    return words.head(MOST_WORDS) if len(words) else pl.DataFrame({"word": ["?"], "usual": [1]})
