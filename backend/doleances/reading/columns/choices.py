"""Tell the choices that people ticked from the text that they typed."""

import re

import polars as pl

from doleances.reading.cleaning import clean
from doleances.reading.columns import vocabulary as known
from doleances.reading.columns.profile import Profile, count_values
from doleances.reading.survey import Kind
from doleances.reading.wording import plain, words

_MOST_CHOICES = 40
_LONGEST_CHOICE = 160


def find_choices(profile: Profile, kind: Kind) -> tuple[str, ...]:
    """The ticked choices of a semi-open question or of a multiple-choice group, the most frequent first."""
    if not profile.filled or kind not in (Kind.QUESTION, Kind.GROUP):
        return ()
    if kind is Kind.GROUP:
        several = profile.separator and profile.values.str.contains(profile.separator, literal=True).any()
        found = profile.parts["value"].head(10 * _MOST_CHOICES).to_list() if several else []
    else:
        found = list(profile.heading.choices) or (_among_joined if profile.separator else _among_single)(profile)
    if not found:
        return ()
    return tuple(clean(pl.Series(found, dtype=pl.String)).drop_nulls().unique(maintain_order=True))


def join_choices(values: pl.Series, profile: Profile, choices: tuple[str, ...]) -> pl.Series:
    """The cells with their choices joined by "|", whatever the survey tool used. Typed text keeps its punctuation."""
    separator = profile.separator or "|"
    any_choice = "|".join(map(re.escape, sorted(choices, key=len, reverse=True)))
    mark = rf"\s*{re.escape(separator)}\s*"
    before = re.compile(rf"\s*({any_choice})(?:{mark}|\s*$)")
    after = re.compile(rf"{mark}({any_choice})(?:{mark}|\s*)$")

    def rejoin(cell: str) -> str:
        first: list[str] = []
        last: list[str] = []
        while len(first) < len(choices) and (match := before.match(cell)):
            first.append(match[1])
            cell = cell[match.end() :]
        while len(last) < len(choices) and (match := after.search(cell)):
            last.insert(0, match[1])
            cell = cell[: match.start()]
        return "|".join(filter(None, [*first, cell, *last]))

    joined = values.filter(values.str.contains(separator, literal=True)).unique().to_list()
    return values.replace(joined, [rejoin(cell) for cell in joined]) if joined else values


def _among_single(profile: Profile) -> list[str]:
    """One box or free text: a few texts make up much of the answers, above a tail of rare ones."""
    counts, size = profile.counts, len(profile.sample)
    if counts["count"].head(10).sum() < 0.4 * size or (counts["count"] <= max(1, size / 200)).sum() < 3:
        return []
    choices = _standing_out(counts, size)
    return choices if len(choices) > 1 and _count(counts, choices) >= 0.4 * size else []


def _among_joined(profile: Profile) -> list[str]:
    """Several boxes and free text."""
    cells, parts, size = profile.cells, profile.parts, len(profile.sample)
    joined = cells.filter(cells.list.len() > 1)
    # Typed text comes last, so what often stands before something else was ticked.
    leading = count_values(joined.list.reverse().list.slice(1).explode())
    often = _at_least(parts, max(3, size / 200))
    ticked = _at_least(leading, max(3, size / 2000)) | (_at_least(leading, 1) & often)
    ticked |= _at_least(parts, max(5, size / 20)) - _typed_often(parts)
    if profile.separator != "|":
        # The pieces of a pasted text with commas always come together.
        ticked &= _at_least(count_values(cells.unique().explode()), 2)
    in_company = set(joined.explode())
    for text in _standing_out(count_values(cells.filter(cells.list.len() == 1).explode()), size):
        # Where people tick several boxes, a text that always stands alone was pasted.
        if text in in_company or _count(parts, [text]) * len(joined) < 3 * size:
            ticked.add(text)
    choices = parts.filter(pl.col("value").is_in(list(ticked)))["value"].head(_MOST_CHOICES).to_list()
    return choices if len(choices) > 1 and _count(parts, choices) >= 0.3 * size else []


def _at_least(counts: pl.DataFrame, least: float) -> set[str]:
    return set(counts.filter(pl.col("count") >= least)["value"])


def _count(counts: pl.DataFrame, texts: list[str]) -> float:
    return float(counts.filter(pl.col("value").is_in(texts))["count"].sum())


def _standing_out(counts: pl.DataFrame, size: int) -> list[str]:
    """The frequent texts that always come in one spelling, down to the last that is far above the next."""
    typed = _typed_often(counts)
    ranked = [(text, count) for text, count in counts.head(3 * _MOST_CHOICES).rows() if text not in typed]
    main = [text for text, count in ranked if count >= size / 10]
    # A rare choice is worded like the main ones. A pasted campaign is longer, and ends as a sentence does.
    longest = max(map(len, main), default=_LONGEST_CHOICE) * 1.5 + 15
    sentences = any(text.endswith((".", "!")) for text in main)
    ranked = [pair for pair in ranked if len(pair[0]) <= longest and (sentences or not pair[0].endswith((".", "!")))]
    following = [count for _, count in ranked[1:]] + [1]
    gaps = [
        place
        for place, ((_, count), below) in enumerate(zip(ranked[:_MOST_CHOICES], following, strict=False), 1)
        if count >= max(4, size / 250, 2.5 * below)
    ]
    return [text for text, _ in ranked[: max(gaps, default=0)]]


def _typed_often(counts: pl.DataFrame) -> set[str]:
    """The frequent texts that people typed or pasted: they come in several spellings, or are words such as "Tous"."""
    spelling = pl.col("value").str.to_lowercase().str.normalize("NFKD").str.replace_all(r"[^\p{L}\p{N}]", "")
    top = counts.with_columns(alike=pl.col("count").sum().over(spelling)).head(3 * _MOST_CHOICES)
    return {
        text
        for text, count, alike in top.rows()
        if count < 0.85 * alike or len(text) > _LONGEST_CHOICE or _says_all_or_nothing(text)
    }


def _says_all_or_nothing(text: str) -> bool:
    said = words(text)
    return not said or plain(text) == "n/a" or (len(said) <= 4 and not known.TYPED_ANSWERS.isdisjoint(said))
