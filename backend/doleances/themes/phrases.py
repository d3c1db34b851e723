"""The phrases that could name a theme, and how well each would."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.spans import Spans, unroll
from doleances.text.splitting import describe_forms, fold
from doleances.text.stance import AGAINST, NEITHER
from doleances.text.tokens import Role, Tokens
from doleances.themes.ideas import Ideas, Material
from doleances.vectors import Indices, Matrix

MOST_WORDS = 4
MOST_TOKENS = 7
REPEATED_FROM = 3_000
BARE_FROM = 0.4
"""A phrase claims too much when this many, beside those who wrote it, wrote its first word alone: "TVA"."""
SHORTLIST = 16
AGREED_FROM = 0.5
"""A name may take a side when this share of the theme's ideas take it. When so many refuse, the name must."""


def list_phrases(ideas: Ideas, material: Material) -> pl.DataFrame:
    """Every run of an idea's words that could be a name."""
    tokens, stances, vague = material.tokens, material.stances, material.vague
    idea, token = unroll(ideas.spans.start, ideas.spans.end)
    role, word, form = tokens.role[token], tokens.word[token], tokens.form[token]
    codes = np.random.default_rng(0).integers(2**40, size=len(tokens.forms))
    meaningful = role <= Role.NEGATION
    flaws = _flaws(tokens)
    meanings, spellings, subjects, flawed = (
        np.concatenate([[0], np.cumsum(values)])
        for values in (codes[word] * meaningful, codes[form], (role == Role.CONTENT) & ~vague[word], flaws[form])
    )
    places = np.flatnonzero(meaningful)
    first = np.tile(np.arange(len(places)), MOST_WORDS)
    last = first + np.repeat(np.arange(MOST_WORDS), len(places))
    first, last = first[last < len(places)], last[last < len(places)]
    fits = (idea[places[first]] == idea[places[last]]) & (places[last] - places[first] < MOST_TOKENS)
    first, last = first[fits], last[fits]
    start, end, owner = places[first], places[last] + 1, idea[places[first]]
    opens = (first == 0) | (idea[places[first - 1]] != owner)
    # A short idea with no subject is named by all of it: "Je le fais déjà".
    opening, closing = np.searchsorted(idea, owner), np.searchsorted(idea, owner, "right")
    entire = (subjects[closing] == subjects[opening]) & (closing - opening <= MOST_TOKENS)
    entire &= meanings[closing] - meanings[opening] == meanings[end] - meanings[start]
    entire &= ideas.stance[owner] == NEITHER
    head, start, end = word[start], np.where(entire, opening, start), np.where(entire, closing, end)
    spans = Spans(ideas.spans.text[owner], token[start], token[end - 1] + 1)
    closes = spans.end == ideas.spans.end[owner]
    phrases = pl.DataFrame(
        {
            "idea": owner,
            "start": spans.start,
            "end": spans.end,
            "meaning": meanings[end] - meanings[start],
            "head": codes[head],
            "answers": material.copies[spans.text],
            "spelling": spellings[end] - spellings[start],
            "flaws": flawed[end] - flawed[start],
            "words": last - first + 1,
            "stance": stances.read(spans),
            "opens": opens | (role[start - 1] == Role.STOP),
            "alone": material.copies[spans.text] * (opens & closes),
            "closes": closes,
            "whole": closes & (subjects[start] == subjects[opening]),
            "weight": _whole(ideas.weight)[owner],
        }
    ).filter(((subjects[end] > subjects[start]) & (role[end - 1] != Role.NEGATION)) | ideas.refusal[owner] | entire)
    # Among many ideas, a phrase that only one has is no name, and most phrases are such.
    if len(ideas) >= REPEATED_FROM:
        phrases = phrases.filter(pl.col("meaning").is_duplicated() | (pl.col("weight") > 2 * pl.col("weight").median()))
    bare = pl.col("alone") * (pl.col("words") == 1)
    too_narrow = (pl.col("words") > 1) & (
        bare.sum().over("head") >= BARE_FROM * pl.col("answers").sum().over("meaning")
    )
    return phrases.with_columns(everywhere=pl.col("weight").sum().over("meaning"), too_narrow=too_narrow)


def shortlist(phrases: pl.DataFrame, ideas: Ideas, theme: Indices) -> pl.DataFrame:
    """Each theme's likeliest names, by theme: common in it, rare outside it, whole, and `fitting` its stance."""
    weight = pl.col("weight")
    members = pl.DataFrame({"theme": theme, "stance": ideas.stance, "weight": _whole(ideas.weight)})
    sides = (
        members.group_by("theme", "stance")
        .agg(side=weight.sum())
        .with_columns(pl.col("side") / pl.col("side").sum().over("theme"))
    )
    refusing = sides.filter(pl.col("stance") == AGAINST, pl.col("side") >= AGREED_FROM)["theme"]
    fitting = (
        pl.when(pl.col("stance") != NEITHER)
        .then(pl.col("side").fill_null(0) >= AGREED_FROM)
        .otherwise(~pl.col("theme").is_in(refusing.implode()))
    )
    in_themes = (
        phrases.with_columns(theme=theme[phrases["idea"].to_numpy()])
        .filter(pl.col("theme") >= 0)
        .group_by("theme", "meaning", maintain_order=True)
        .agg(
            pl.col("stance", "too_narrow", "words", "everywhere").first(),
            pl.col("opens", "closes", "whole").mean(),
            pl.col("flaws").min(),
            pl.col("weight", "alone", "answers").sum(),
            uses=pl.len(),
        )
    )
    sided = in_themes.join(sides, on=["theme", "stance"], how="left", maintain_order="left")
    return best(sided.with_columns(fitting=fitting, score=_score()), SHORTLIST)


def best(scored: pl.DataFrame, count: int) -> pl.DataFrame:
    """Each theme's first phrases, in order."""
    ranked = scored.sort("theme", "fitting", "score", descending=[False, True, True], maintain_order=True)
    return ranked.filter(pl.int_range(pl.len()).over("theme") < count)


def _score() -> pl.Expr:
    weight, uses, closes = pl.col("weight"), pl.col("uses"), pl.col("closes")
    dangles = (uses >= 8) & (closes < 0.08)  # "Transition", where people go on with "écologique".
    return (
        weight**0.7
        * (weight / pl.col("everywhere")) ** 0.5
        * ((pl.col("opens") + 0.1) * (closes + 0.1)) ** 0.5
        * pl.when(uses > 1).then(pl.col("words").clip(1, 2) ** 0.7).otherwise(0.5)
        * pl.when(dangles | pl.col("too_narrow")).then(0.2).otherwise(1)
        * (1 + 6 * pl.col("alone") / pl.col("answers").max().over("theme"))  # Many needed no other word.
        * (pl.col("whole") + 0.05) ** 0.3
        * 0.6 ** pl.col("flaws").clip(0)
    )


def _flaws(tokens: Tokens) -> NDArray[np.int64]:
    """How ill each form suits a name: in capitals, misspelt, short of its accents or conjugated."""
    lemma = fold(pl.lit(tokens.words["word"].gather(tokens.forms["word"])))
    plain, accented = pl.col("plain"), pl.col("lower") != pl.col("plain")
    ending = plain.str.strip_prefix(lemma).str.contains(r"^(e?s?|x|[ln]es?)$")
    agrees = ending | plain.str.contains("(aux|ques?|ves?|ies)$")
    bare = ~accented & accented.any().over("plain")
    shouts = pl.col("form").str.contains(r"\p{Lu}{6}")
    flaws = shouts.cast(pl.Int64) + ((bare | ~agrees) & (pl.col("role") == Role.CONTENT))
    return describe_forms(tokens.forms).select(flaws).to_series().to_numpy()


def _whole(weights: Matrix) -> NDArray[np.int64]:
    """Sums of whole numbers do not depend on the order in which threads make them, so ties fall the same way."""
    return (weights * 1000).astype(np.int64) + 1


def spans_of(phrases: pl.DataFrame, ideas: Ideas) -> Spans:
    return Spans(ideas.spans.text[phrases["idea"].to_numpy()], phrases["start"].to_numpy(), phrases["end"].to_numpy())
