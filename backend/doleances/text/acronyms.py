"""Find the long forms of the acronyms that answers use: "IR" and "impôt sur le revenu"."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.spans import Spans
from doleances.text.splitting import fold
from doleances.text.tokens import Role, Tokens

SHORTEST, LONGEST = 2, 5
_SEARCHED = 200_000
"""In tokens. A long form that matters has turned up by then."""
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def spelled_out(tokens: Tokens) -> pl.DataFrame:
    """Runs of words whose initials spell a word that is mostly written in capitals. Many are chance.

    Returns `short` (a word), `long` (the run's meaningful words), and the `start` and `end` of each use.
    """
    plain = tokens.words.select(fold(pl.col("word")))["word"]
    initial = plain.str.head(1).replace_strict(list(_LETTERS), range(1, 27), default=27).to_numpy()
    acronyms = {_code(plain[word]): word for word in _in_capitals(tokens).tolist() if plain[word].isascii()}
    word, role = tokens.word[:_SEARCHED], tokens.role[:_SEARCHED]
    clause = np.cumsum(role >= Role.COMMA) + tokens.text[:_SEARCHED]
    found = set()
    # Small words are mostly skipped ("taxe sur la valeur ajoutée"), but not always ("impôt sur la fortune").
    for counted in (role == Role.CONTENT, (role == Role.CONTENT) | (plain.str.len_chars().to_numpy() == 3)[word]):
        places = np.flatnonzero(counted)
        codes = initial[word[places]].astype(np.int64)
        for size in range(SHORTEST, min(LONGEST, len(places)) + 1):
            first, last = places[: len(places) - size + 1], places[size - 1 :]
            codes = codes[:-1] * 32 + initial[word[last]]
            for at in np.flatnonzero(np.isin(codes, list(acronyms))):
                start, end = int(first[at]), int(last[at])
                if clause[start] == clause[end] and role[start] == role[end] == Role.CONTENT:
                    found.add((acronyms[codes[at]], start, end + 1))
    uses = [
        (short, word[start:end][role[start:end] <= Role.NEGATION].tolist(), start, end)
        for short, start, end in sorted(found)
    ]
    schema = {"short": pl.Int32, "long": pl.List(pl.Int32), "start": pl.Int64, "end": pl.Int64}
    return pl.DataFrame(uses, schema, orient="row").filter(~pl.col("long").list.contains(pl.col("short")))


def as_written(acronyms: pl.DataFrame, tokens: Tokens, texts: pl.Series) -> pl.DataFrame:
    """`short` and `long`, as text."""
    start = acronyms["start"].to_numpy()
    long = Spans(tokens.text[start], start, acronyms["end"].to_numpy()).written(tokens, texts)
    short = tokens.words["word"].gather(acronyms["short"]).str.to_uppercase()
    return pl.DataFrame({"short": short, "long": pl.Series(long, dtype=pl.String).str.to_lowercase()})


def _in_capitals(tokens: Tokens) -> NDArray[np.intp]:
    uses = np.bincount(tokens.form[:_SEARCHED], minlength=len(tokens.forms))
    capitals = tokens.forms["form"].str.contains(rf"^(?:[A-Z]\.?){{{SHORTEST},{LONGEST}}}$").to_numpy()
    word, content = tokens.forms["word"].to_numpy(), tokens.forms["role"].to_numpy() == Role.CONTENT
    in_capitals, in_all = (np.bincount(word, uses * content * kind, len(tokens.words)) for kind in (capitals, 1))
    return np.flatnonzero((in_capitals > 0) & (2 * in_capitals >= in_all))


def _code(acronym: str) -> int:
    return sum((_LETTERS.find(letter) + 1) * 32**place for place, letter in enumerate(reversed(acronym[:LONGEST])))
