"""The phrases that set some answers apart from the rest."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from doleances.explore.arrays import Mask, Numbers, lowest, mask_of
from doleances.explore.corpus import Corpus
from doleances.explore.explorer import View
from doleances.explore.index import Pattern
from doleances.explore.statistics import share_of
from doleances.text.spans import Spans, unroll
from doleances.text.tokens import Role, Tokens

LONGEST = 4
"""In words, small ones included."""
_SAMPLE = 1_200
_TOKENS_EACH = 60
_SAMPLE_TOKENS = 25_000
_SHORTLIST = 150


@dataclass(frozen=True)
class Phrase:
    phrase: str
    count: int
    """The view's answers that have it, as a search for it in quotation marks finds."""
    share: float
    """Of the view's answers."""
    others_share: float
    """Of the question's other answers."""


@dataclass(frozen=True)
class Wording:
    written: str
    words: tuple[int, ...]


def distinctive_phrases(view: View, count: int = 12) -> list[Phrase]:
    """They are picked from a sample, then counted in full. With nothing selected, they are the commonest."""
    corpus, weights = view.corpus, view.chosen.weights
    # One wording copied a thousand times says no more about the others than one written once.
    original = view.coding.counted_once[corpus.first]
    inside = (weights > 0) & original
    phrases = []
    for wording in wordings(corpus, inside if inside.any() else weights > 0, (weights == 0) & original, count):
        pattern = Pattern([np.array([word]) for word in wording.words])
        texts = np.flatnonzero(mask_of(corpus.search.index.texts(pattern), len(weights)))
        here, everywhere = int(weights[texts].sum()), int(corpus.copies[texts].sum())
        others_share = share_of(everywhere - here, len(corpus) - len(view))
        phrases.append(Phrase(wording.written, here, share_of(here, len(view)), others_share))
    return [phrase for phrase in phrases if phrase.share > phrase.others_share]


def wordings(corpus: Corpus, inside: Mask, outside: Mask, count: int) -> list[Wording]:
    """The runs of words most particular to the texts `inside`, best first, with no word in two of them."""
    tokens = corpus.map.tokens
    (ours, size), (theirs, other_size) = _runs(corpus, inside), _runs(corpus, outside)
    used = ours.group_by("key").agg(pl.col("length", "meaty").first(), here=pl.col("text").n_unique())
    elsewhere = theirs.group_by("key").agg(there=pl.col("text").n_unique())
    here, there = pl.col("here") / max(size, 1), (pl.col("there") + 0.5) / (other_size + 1)
    contrast = (here / there).log() if other_size else pl.lit(1)
    best = (
        used.filter(pl.col("here") >= min(2, size))
        .join(elsewhere, on="key", how="left")
        .fill_null(0)
        .with_columns(score=here * contrast * pl.col("meaty") ** 1.5)
        .filter(pl.col("score") > 0)
        .sort("score", "length", "key", descending=[True, False, False])
        .head(max(_SHORTLIST, 8 * count))
    )
    usual = ours.join(best.select("key"), on="key").sort(pl.len().over("spelling"), "spelling", descending=True)
    examples = best.select("key").join(usual.unique("key", keep="first"), on="key", maintain_order="left")
    found: list[Wording] = []
    taken: set[int] = set()
    for start, length, text in examples.select("start", "length", "text").iter_rows():
        words = tokens.word[start : start + length]
        meaty = set(words[tokens.role[start : start + length] == Role.CONTENT].tolist())
        if len(found) < count and not meaty & taken:
            taken |= meaty
            [written] = Spans(*np.array([[text], [start], [start + length]])).written(tokens, corpus.written)
            found.append(Wording(" ".join(written.split()), tuple(words.tolist())))
    return found


def _runs(corpus: Corpus, among: Mask) -> tuple[pl.DataFrame, int]:
    """Each run of words in a sample of texts that starts and ends on a word that matters, and the sample's size."""
    tokens = corpus.map.tokens
    texts = np.flatnonzero(among)
    texts = texts[lowest(corpus.lot[texts], _SAMPLE)]
    starts, ends = tokens.offsets[texts], tokens.offsets[texts + 1]
    ends = np.minimum(ends, starts + max(_TOKENS_EACH, _SAMPLE_TOKENS // max(len(texts), 1)) * 10)
    size = min(int(np.searchsorted((ends - starts).cumsum(), _SAMPLE_TOKENS)) + 1, len(texts))
    return pl.concat(_grown(tokens, unroll(starts[:size], ends[:size])[1])), size


def _grown(tokens: Tokens, places: Numbers) -> list[pl.DataFrame]:
    start = places[tokens.role[places] <= Role.NEGATION]
    key = spelling = np.zeros(len(start), np.uint64)
    meaty = np.zeros(len(start), np.int32)
    alive = np.ones(len(start), np.bool_)
    text = tokens.text[start]
    runs = []
    for length in range(1, LONGEST + 1):
        last = np.minimum(start + length - 1, len(tokens.form) - 1)
        alive &= (start + length <= tokens.offsets[text + 1]) & (tokens.role[last] < Role.COMMA)
        key = key * np.uint64(1_000_003) + tokens.word[last].astype(np.uint64) + np.uint64(1)
        spelling = spelling * np.uint64(1_000_003) + tokens.form[last].astype(np.uint64) + np.uint64(1)
        meaty = meaty + (tokens.role[last] <= Role.NEGATION)
        frame = pl.DataFrame({"key": key, "spelling": spelling, "meaty": meaty, "start": start, "text": text})
        runs.append(frame.filter(alive & (tokens.role[last] == Role.CONTENT)).with_columns(length=length))
    return runs
