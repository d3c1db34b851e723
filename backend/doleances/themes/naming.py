"""Name each theme with a short phrase that its members wrote."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.spans import Spans, unroll
from doleances.text.stance import AGAINST, NEITHER, Stances
from doleances.text.tokens import Role, Tokens
from doleances.themes.ideas import Ideas, Place
from doleances.vectors import Indices, Matrix, unit

MOST_WORDS = 4
MOST_TOKENS = 7
LONGEST_NAME = 60
SHORTLIST = 16
AGREED_FROM = 0.5
"""A name may take a side when this share of the theme's ideas take it. When so many refuse, the name must."""


@dataclass(frozen=True)
class Name:
    text: str
    meaning: int
    """Equal for two phrases made of the same words."""
    stance: int


def list_phrases(ideas: Ideas, tokens: Tokens, stances: Stances, vague: NDArray[np.bool_]) -> pl.DataFrame:
    """Every run of an idea's words that could be a name. `vague` marks the words that have no subject."""
    idea, token = unroll(ideas.spans.start, ideas.spans.end)
    role, word, form = tokens.role[token], tokens.word[token], tokens.form[token]
    codes = np.random.default_rng(0).integers(2**40, size=len(tokens.forms))
    meaningful = role <= Role.NEGATION
    # Capitals and dropped accents are people's own, but another member will have written it better.
    written = tokens.forms["form"]
    flaws = written.str.contains(r"\p{Lu}{6}").to_numpy() * 2 - written.str.contains("[À-ÿ]").to_numpy()
    meanings, spellings, subjects, flawed = (
        np.concatenate([[0], np.cumsum(values)])
        for values in (codes[word] * meaningful, codes[form], meaningful & ~vague[word], flaws[form])
    )
    places = np.flatnonzero(meaningful)
    first = np.tile(np.arange(len(places)), MOST_WORDS)
    last = first + np.repeat(np.arange(MOST_WORDS), len(places))
    first, last = first[last < len(places)], last[last < len(places)]
    fits = (idea[places[first]] == idea[places[last]]) & (places[last] - places[first] < MOST_TOKENS)
    first, last = first[fits], last[fits]
    start, end, owner = places[first], places[last] + 1, idea[places[first]]
    opens = (first == 0) | (idea[places[first - 1]] != owner)
    spans = Spans(ideas.spans.text[owner], token[start], token[end - 1] + 1)
    return pl.DataFrame(
        {
            "idea": owner,
            "start": spans.start,
            "end": spans.end,
            "meaning": meanings[end] - meanings[start],
            "spelling": spellings[end] - spellings[start],
            "flaws": flawed[end] - flawed[start],
            "words": last - first + 1,
            "subject": subjects[end] > subjects[start],
            "stance": stances.read(spans),
            "opens": opens | (role[start - 1] == Role.STOP),
            "closes": spans.end == ideas.spans.end[owner],
            "weight": ideas.weight[owner],
        }
    )


def rank_names(phrases: pl.DataFrame, ideas: Ideas, theme: Indices, centres: Matrix, place: Place) -> pl.DataFrame:
    """Each theme's best phrases, best first: common in it, rare outside it, close to its centre, and whole."""
    weight = pl.col("weight")
    members = pl.DataFrame({"theme": theme, "stance": ideas.stance, "weight": ideas.weight})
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
    shortlist = (
        phrases.lazy()
        .with_columns(theme=theme[phrases["idea"].to_numpy()], everywhere=weight.sum().over("meaning"))
        .filter(pl.col("theme") >= 0)
        .group_by("theme", "meaning", maintain_order=True)
        .agg(
            pl.col("stance", "subject", "words", "everywhere", "idea", "start", "end").first(),
            pl.col("opens", "closes").mean(),
            weight.sum(),
            uses=pl.len(),
        )
        .join(sides.lazy(), on=["theme", "stance"], how="left", maintain_order="left")
        .with_columns(
            fitting=fitting,
            score=weight**0.5
            * (weight / pl.col("everywhere")) ** 0.5
            * ((pl.col("opens") + 0.1) * (pl.col("closes") + 0.1)) ** 0.5
            * pl.when(pl.col("uses") > 1).then(pl.col("words").clip(1, 2) ** 0.6).otherwise(0.5)
            * pl.when("subject").then(1).otherwise(0.1),
        )
        .sort("theme", "fitting", "score", descending=[False, True, True], maintain_order=True)
        .filter(pl.int_range(pl.len()).over("theme") < SHORTLIST)
        .collect()
    )
    closeness = (unit(place(_spans(shortlist, ideas))) * centres[shortlist["theme"].to_numpy()]).sum(axis=1)
    return shortlist.with_columns(pl.col("score") * np.maximum(closeness, 0.01) ** 3).sort(
        "theme", "fitting", "score", descending=[False, True, True], maintain_order=True
    )


class Namer:
    """Hands out names, never two for one thing."""

    def __init__(self, phrases: pl.DataFrame, ideas: Ideas, tokens: Tokens, texts: pl.Series, taken: list[str]) -> None:
        self._ideas, self._tokens, self._texts = ideas, tokens, texts
        self._phrases, self._meanings, self._names = phrases, set[int](), {name.casefold() for name in taken}

    def name(self, ranked: pl.DataFrame, sizes: Matrix, *, insist: bool) -> dict[int, Name]:
        """Large themes choose first. One whose best name is taken gets its next, or none unless we `insist`."""
        shortlists = ranked.join(self._best_spellings(ranked), on="meaning", maintain_order="left").rows_by_key(
            "theme", named=True
        )
        names = {}
        for theme in sorted(shortlists, key=lambda theme: -sizes[theme]):
            for name in self._names_from(shortlists[theme][: None if insist else 1]):
                self._meanings.add(name.meaning)
                self._names.add(name.text.casefold())
                names[theme] = name
                break
        return names

    def _names_from(self, shortlist: list[dict[str, int]]) -> Iterator[Name]:
        for phrase in shortlist:
            if phrase["meaning"] not in self._meanings:
                text, start, end = (np.array([phrase[key]]) for key in ("best_text", "best_start", "best_end"))
                written = tidy(Spans(text, start, end).written(self._tokens, self._texts)[0])
                if written.casefold() not in self._names:
                    yield Name(written, phrase["meaning"], phrase["stance"])

    def _best_spellings(self, ranked: pl.DataFrame) -> pl.DataFrame:
        best = (
            self._phrases.join(ranked, on="meaning", how="semi", maintain_order="left")
            .sort(
                pl.col("weight").sum().over("spelling") / 3.0 ** pl.col("flaws"), descending=True, maintain_order=True
            )
            .unique("meaning", keep="first")
        )
        return best.select("meaning", best_text=_spans(best, self._ideas).text, best_start="start", best_end="end")


def tidy(written: str) -> str:
    """On one line, with a capital, and without shouting."""
    name = " ".join(written.split())
    if name.isupper() and max(map(len, name.split())) > 5:
        name = name.lower()
    return name[:1].upper() + (name[1:] if len(name) <= LONGEST_NAME else name[1 : LONGEST_NAME - 1] + "…")


def _spans(phrases: pl.DataFrame, ideas: Ideas) -> Spans:
    return Spans(ideas.spans.text[phrases["idea"].to_numpy()], phrases["start"].to_numpy(), phrases["end"].to_numpy())
