"""Give each written form its word and role, from a table in which the slow language work is already done.

A lexicon is a frame of `lower` (a form in lower case), `word`, `role` and `usual` (its count in the corpus that the
lexicon was made from). It also lists each accented form without its accents.
"""

import polars as pl

from doleances.text.spelling import correct
from doleances.text.splitting import COMMAS, FULL_STOPS, Pieces
from doleances.text.tokens import Role, Tokens

USUAL_ENOUGH = 25
"""A misspelling may be led to a form that no answer uses, if the lexicon's corpus has it this often."""
USUAL_IF_SHORT = 150
"""Two letters that are rarer than this, and no acronym, are debris."""
OBSCURE_WORTH = 10
"""A form of the dictionary that its corpus never had may be a slip too: "anté". It is this much harder to outnumber."""
LONGEST_ACRONYM = 5
_MEANINGLESS = r"^(\p{Latin}|[\d.,]+|\[.*)$"
"""A lone letter, a number, or the mask of a contact detail."""


def read_tokens(pieces: Pieces, lexicon: pl.DataFrame) -> Tokens:
    """Drop nothing: stop words and punctuation keep their place, and their role says what they are."""
    forms = look_up(pieces.forms, lexicon)
    words = forms.select("word").unique(maintain_order=True)
    numbered = forms.select("form", pl.col("word").cast(pl.Enum(words["word"])).to_physical().cast(pl.Int32), "role")
    return Tokens(offsets=pieces.offsets, form=pieces.form, forms=numbered, words=words)


def look_up(forms: pl.DataFrame, lexicon: pl.DataFrame) -> pl.DataFrame:
    """Add `word` and `role` to the forms of `Pieces`. A form that cannot be found is a word of its own."""
    spellings = pl.concat([forms["lower"], forms["plain"]])
    nearby = lexicon.filter(pl.col("lower").is_in(spellings.implode()) | (pl.col("usual") >= USUAL_ENOUGH))
    forms = _fill(_fill(forms.with_columns(word=None, role=None), "lower", nearby), "plain", nearby)
    forms = forms.join(_corrections(forms, nearby), on="plain", how="left", maintain_order="left")
    forms = _fill(forms.with_columns(pl.when(pl.col("meant").is_null()).then(pl.col("word", "role"))), "meant", nearby)
    form = pl.col("form")
    is_usual = pl.col("lower").is_in(nearby.filter(pl.col("usual") >= USUAL_IF_SHORT)["lower"].implode())
    role = (
        pl.when(form.is_in(list(FULL_STOPS)))
        .then(Role.FULL_STOP)
        .when(form.is_in([*COMMAS, " - "]))
        .then(Role.COMMA)
        .when(pl.col("role") > Role.CONTENT)
        .then("role")
        .when(form.str.contains(_MEANINGLESS) | (form.str.contains(r"^\p{Latin}[a-zà-ÿ]$") & ~is_usual))
        .then(Role.STOP)
        .otherwise(Role.CONTENT)
    )
    # Spellings of an unknown word that differ by their accents all take the commonest one.
    commonest = pl.col("lower").sort_by("count", descending=True, maintain_order=True).first().over("plain")
    return forms.with_columns(word=pl.coalesce("word", commonest), role=role.cast(pl.UInt8)).drop("meant")


def _fill(forms: pl.DataFrame, spelling: str, lexicon: pl.DataFrame) -> pl.DataFrame:
    entries = lexicon.select(pl.col("lower").alias(spelling), found_word="word", found_role="role")
    found = forms.join(entries, on=spelling, how="left", maintain_order="left")
    filled = found.with_columns(word=pl.coalesce("word", "found_word"), role=pl.coalesce("role", "found_role"))
    return filled.drop("found_word", "found_role")


def _corrections(forms: pl.DataFrame, lexicon: pl.DataFrame) -> pl.DataFrame:
    def uses(pattern: str) -> pl.Expr:
        return pl.col("count") * pl.col("form").str.contains(pattern)

    counts = (
        forms.with_columns(capitalised=uses(r"^\p{Lu}"), acronym=uses(rf"^\p{{Lu}}{{2,{LONGEST_ACRONYM}}}$"))
        .group_by("plain")
        .agg(pl.col("count", "capitalised", "acronym").sum(), pl.col("word").first())
    )
    obscure = pl.col("plain").is_in(lexicon.filter(usual=0, role=Role.CONTENT)["lower"].implode())
    suspects = counts.filter(pl.col("word").is_null() | obscure, 2 * pl.col("acronym") <= pl.col("count")).with_columns(
        pl.col("count", "capitalised") * pl.when(obscure).then(OBSCURE_WORTH).otherwise(1)
    )
    targets = lexicon.filter(~pl.col("lower").str.contains(r"[À-ÿ]")).select("usual", plain="lower")
    used = counts.select("plain", "count", "capitalised")
    return correct(suspects.select(used.columns), targets.join(used, on="plain", how="left").fill_null(0))
