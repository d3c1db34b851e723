"""The runs of words that some texts use more than others do, as people wrote them."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from doleances.explore.arrays import Numbers
from doleances.explore.concordance import roles_at, texts_at, words_at
from doleances.text.spans import unroll
from doleances.text.tokens import Role, Tokens
from doleances.workspace.answer_map import AnswerMap

LONGEST = 4
"""In words, small ones included."""
_TOKENS_READ = 25_000
_TOKENS_A_TEXT = 600
_MIXER = np.uint64(1_000_003)


@dataclass(frozen=True)
class Wording:
    written: str
    words: tuple[int, ...]


def wordings(answer_map: AnswerMap, inside: Numbers, outside: Numbers, count: int) -> list[Wording]:
    """Best first, with no word in two of them. Only the first texts of each list are read, so shuffle them."""
    tokens = answer_map.tokens
    found: list[Wording] = []
    taken: set[int] = set()
    for text, start, length in _shortlist(tokens, inside, outside, 12 * count).iter_rows():
        places = np.arange(start, start + length)
        words = words_at(tokens, places)
        meaty = set(words[roles_at(tokens, places) == Role.CONTENT].tolist())
        if len(found) < count and not meaty & taken:
            taken |= meaty
            answer, first = answer_map.written[text], start - tokens.offsets[text]
            spans = tokens.characters(text, answer)[first : first + length]
            found.append(Wording(" ".join(answer[spans[0][0] : spans[-1][1]].split()), tuple(words.tolist())))
    return found


def _shortlist(tokens: Tokens, inside: Numbers, outside: Numbers, count: int) -> pl.DataFrame:
    """One place where each of the best runs stands, in its commonest spelling."""
    (ours, size), (theirs, other_size) = _runs(tokens, inside), _runs(tokens, outside)
    used = ours.group_by("key").agg(pl.col("length", "meaty").min(), here=pl.col("text").n_unique())
    elsewhere = theirs.group_by("key").agg(there=pl.col("text").n_unique())
    # One use is no habit, and one or two more may be luck.
    here = (pl.col("here") - min(1.5, size - 0.5)) / max(size, 1)
    there = (pl.col("there") + 0.5) / (other_size + 1)
    contrast = (here / there).log() if other_size else pl.lit(1)
    best = (
        used.filter(here > 0)
        .join(elsewhere, on="key", how="left")
        .fill_null(0)
        .with_columns(score=here * contrast * pl.col("meaty") ** 1.3)
        .filter(pl.col("score") > 0)
        .sort("score", "length", "key", descending=[True, False, False])
        .head(count)
        .select("key")
    )
    usual = ours.join(best, on="key").sort(pl.len().over("spelling"), "spelling", descending=True)
    examples = best.join(usual.unique("key", keep="first"), on="key", maintain_order="left")
    return examples.select("text", "start", "length")


def _runs(tokens: Tokens, texts: Numbers) -> tuple[pl.DataFrame, int]:
    """Each run of words that starts and ends on a word that matters, and the number of texts read."""
    starts = tokens.offsets[texts]
    ends = np.minimum(tokens.offsets[texts + 1], starts + _TOKENS_A_TEXT)
    size = min(int(np.searchsorted((ends - starts).cumsum(), _TOKENS_READ)) + 1, len(texts))
    _, places = unroll(starts[:size], ends[:size])
    start = places[roles_at(tokens, places) <= Role.NEGATION]
    text = texts_at(tokens, start)
    key = spelling = np.zeros(len(start), np.uint64)
    meaty = np.zeros(len(start), np.int32)
    unbroken = np.ones(len(start), np.bool_)
    runs = []
    for length in range(1, LONGEST + 1):
        last = np.minimum(start + length - 1, len(tokens.form) - 1)
        role = roles_at(tokens, last)
        unbroken &= (start + length <= tokens.offsets[text + 1]) & (role < Role.COMMA)
        key = key * _MIXER + (words_at(tokens, last) + 1).astype(np.uint64)
        spelling = spelling * _MIXER + (tokens.form[last] + 1).astype(np.uint64)
        meaty = meaty + (role <= Role.NEGATION)
        frame = pl.DataFrame({"key": key, "spelling": spelling, "meaty": meaty, "start": start, "text": text})
        runs.append(frame.filter(unbroken & (role == Role.CONTENT)).with_columns(length=length))
    return pl.concat(runs), size
