"""Find the long forms of the acronyms that answers use: "IR" and "impôt sur le revenu"."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.languages import Language
from doleances.text.spans import Spans, marks, unroll
from doleances.text.splitting import fold
from doleances.text.tokens import Role, Tokens

SHORTEST, LONGEST = 2, 5
_SEARCHED = 200_000
"""In tokens. A long form that matters has turned up by then."""
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def spelled_out(tokens: Tokens, language: Language) -> pl.DataFrame:
    """Runs of words whose initials spell a word that is mostly written in capitals. Many are chance.

    Returns `short` (a word), `short_uses`, `long` (the run's meaningful words), and the `start` and `end` of each use.
    """
    plain = tokens.words.select(fold(pl.col("word")))["word"]
    initial = plain.str.head(1).replace_strict(list(_LETTERS), range(1, 27), default=27).to_numpy()
    acronyms = {_code(plain[word]): word for word in _in_capitals(tokens).tolist() if plain[word].isascii()}
    word, role = tokens.word[:_SEARCHED], tokens.role[:_SEARCHED]
    clause = (
        np.cumsum((role >= Role.COMMA) | marks(tokens, language.conjunctions)[:_SEARCHED]) + tokens.text[:_SEARCHED]
    )
    found = [np.zeros((0, 3), np.int64)]
    # Small words are mostly skipped ("taxe sur la valeur ajoutée"), but not always ("impôt sur la fortune").
    for counted in (role == Role.CONTENT, (role == Role.CONTENT) | (plain.str.len_chars().to_numpy() == 3)[word]):
        places = np.flatnonzero(counted)
        codes = initial[word[places]].astype(np.int64)
        for size in range(SHORTEST, min(LONGEST, len(places)) + 1):
            first, last = places[: len(places) - size + 1], places[size - 1 :]
            codes = codes[:-1] * 32 + initial[word[last]]
            short = pl.Series(codes).replace_strict(acronyms, default=-1, return_dtype=pl.Int64).to_numpy()
            found.append(np.column_stack([short, first, last])[short >= 0])
    short, first, last = np.concatenate(found).T
    whole = (clause[first] == clause[last]) & (role[first] == Role.CONTENT) & (role[last] == Role.CONTENT)
    uses = pl.DataFrame({"short": short, "start": first, "end": last + 1}).filter(whole).unique(maintain_order=True)
    use, token = unroll(uses["start"].to_numpy(), uses["end"].to_numpy())
    runs = pl.DataFrame({"use": use, "long": word[token]}).filter(role[token] <= Role.NEGATION)
    uses = uses.with_columns(short_uses=np.bincount(word, minlength=len(plain))[uses["short"].to_numpy()])
    uses = uses.with_columns(runs.group_by("use", maintain_order=True).agg("long")["long"])
    return uses.filter(~pl.col("long").list.contains(pl.col("short").cast(pl.Int32)))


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
    return np.flatnonzero((in_capitals > 1) & (2 * in_capitals >= in_all))


def _code(acronym: str) -> int:
    return sum((_LETTERS.find(letter) + 1) * 32**place for place, letter in enumerate(reversed(acronym[:LONGEST])))
