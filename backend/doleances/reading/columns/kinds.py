"""Decide what kind of thing each column is."""

from collections.abc import Sequence

import polars as pl

from doleances.reading.columns import vocabulary as known
from doleances.reading.columns.dates import holds_dates
from doleances.reading.columns.identity import is_identity
from doleances.reading.columns.people import records_moderation
from doleances.reading.columns.places import holds_postcodes
from doleances.reading.columns.profile import Profile, mean_words
from doleances.reading.columns.titles import names_answers
from doleances.reading.survey import Kind
from doleances.reading.wording import plain

_NUMBER = r"[-+−]?\d[\d\s.,]*(?:[eE][-+]?\d+)?\s?[%€$£]?"
_CODE = r"https?://\S+|(?=\D*\d)[\w=+/.:-]+|[\[{]\s*[\"'{].*"
"""A link, an id or a piece of JSON."""
_FEW = 25
"""A closed question rarely offers more choices."""


def find_kinds(profiles: Sequence[Profile]) -> list[Kind]:
    kinds = [_kind(profile) for profile in profiles]
    titles = [profile.title.text.casefold() for profile in profiles]
    if {"title", "reference", "trashed"} <= set(titles):
        # In the Grand Débat, the title only names the contribution.
        kinds[titles.index("title")] = Kind.OTHER
    if Kind.QUESTION not in kinds:
        for place in _likeliest_answers(profiles, kinds):
            kinds[place] = Kind.QUESTION
    return kinds


def _kind(profile: Profile) -> Kind:
    if profile.alone:
        return Kind.QUESTION if names_answers(profile.title.text) or not is_identity(profile) else Kind.IDENTITY
    if is_identity(profile):
        return Kind.IDENTITY
    if records_moderation(profile) or not profile.filled or profile.title.says("machine translations|response set"):
        return Kind.OTHER
    if holds_dates(profile):
        return Kind.DATE
    if holds_postcodes(profile):
        return Kind.GROUP
    if _names_group(profile):
        return Kind.OTHER if _is_constant(profile) else Kind.GROUP
    if _is_technical(profile):
        return Kind.OTHER
    if profile.share(_NUMBER) >= 0.9:
        return _kind_of_numbers(profile)
    return _kind_of_text(profile)


def _is_technical(profile: Profile) -> bool:
    title = profile.title
    if profile.words >= 4 or profile.heading.free_text:
        return False
    if len(title.words) <= 4 and "?" not in title.text:
        if title.has(known.IDS) and profile.words < 2 and not title.has(known.GROUPS - {"category", "scope"}):
            return True
        if title.has(known.TECHNICAL) and profile.share(rf"{_NUMBER}|{_CODE}|(?i:true|false|anonymous)") > 0.5:
            return True
    return profile.share(_CODE) >= 0.9 > profile.share(_NUMBER) and profile.variety > 0.5 and "?" not in title.text


def _is_constant(profile: Profile) -> bool:
    return profile.distinct == 1 and profile.filled == len(profile.values) > 1


def _kind_of_numbers(profile: Profile) -> Kind:
    title = profile.title
    if _is_constant(profile) or title.is_only(known.ANSWERS):
        return Kind.OTHER
    if title.has(known.AGES):
        return Kind.GROUP
    scale = profile.distinct <= 12 and (profile.variety <= 0.5 or title.asks)
    return Kind.GROUP if scale and profile.share(r".{1,4}") >= 0.9 else Kind.OTHER


def _kind_of_text(profile: Profile) -> Kind:
    rows = len(profile.values)
    if profile.heading.free_text:
        return Kind.QUESTION
    if _is_yes_or_no(profile):
        return Kind.OTHER if _is_constant(profile) else Kind.GROUP
    if profile.title.is_only(known.ANSWERS):
        return Kind.QUESTION
    if profile.filled < 5 and rows >= 50 and profile.words < 4:
        return Kind.OTHER
    counts = profile.parts
    if profile.heading.choices:
        typed = counts.filter(~pl.col("value").is_in([choice.strip() for choice in profile.heading.choices]))
        return Kind.GROUP if typed.is_empty() else Kind.QUESTION
    if _is_constant(profile):
        return Kind.OTHER
    return _kind_by_repeats(profile, counts)


def _kind_by_repeats(profile: Profile, counts: pl.DataFrame) -> Kind:
    """Ticked answers repeat. Typed ones leave a tail of texts that few people wrote."""
    size, asks = len(profile.sample), profile.title.asks
    once = counts.filter(pl.col("count") == 1)["value"]
    if counts.height <= _FEW:
        uneven = _is_uneven(counts["value"])
        typed_tail = len(once) >= (4 if uneven else max(5, size / 20)) and _words(once) >= 3
        if not typed_tail and not (uneven and profile.words >= 8) and len(once) <= size / 2:
            return Kind.GROUP
    elif _words(counts["value"]) < 3.5 and not _is_typed(counts["value"]) and len(once) < size / 10:
        return Kind.GROUP
    if _words(counts["value"]) >= 3 or asks:
        return Kind.QUESTION
    return Kind.GROUP if counts.height <= size / 3 else Kind.OTHER


def _words(texts: pl.Series) -> float:
    return mean_words(texts.gather_every(1 + len(texts) // 300).str.slice(0, 200).to_list())


def _is_typed(distinct: pl.Series) -> bool:
    """Whether the same thing comes in several spellings, which a list of choices never gives."""
    return distinct.str.to_lowercase().str.strip_chars(" .!").n_unique() < 0.95 * len(distinct)


def _is_uneven(distinct: pl.Series) -> bool:
    """Whether texts differ in their capitals or full stops, or run long. A list of choices is tidier."""
    lower, stopped = distinct.str.contains(r"^\p{Ll}").sum(), distinct.str.contains(r"[.!]$").sum()
    return 0 < lower < len(distinct) or 1 < stopped < len(distinct) - 1 or _words(distinct) >= 15


def _likeliest_answers(profiles: Sequence[Profile], kinds: Sequence[Kind]) -> list[int]:
    """A file is brought for its answers. Where all repeat, they are its sentences, or else its only text."""
    texts = {
        place: profile
        for place, (profile, kind) in enumerate(zip(profiles, kinds, strict=True))
        if kind in (Kind.GROUP, Kind.OTHER) and _may_be_answers(profile)
    }
    sentences = [
        place
        for place, profile in texts.items()
        if profile.words >= 8 or (profile.words >= 3 and profile.share(r"(?s).*[.!?。]") >= 0.5)
    ]
    return sentences or (list(texts) if len(texts) == 1 and len(profiles) <= 4 else [])


def _may_be_answers(profile: Profile) -> bool:
    if profile.filled < len(profile.values) / 10 or profile.separator or _names_group(profile):
        return False
    # Single words with a capital, all different, may be surnames.
    surnames = profile.variety > 0.5 and profile.share(r"[^\Wa-z\d]\S+") > 0.9
    return not (surnames or _is_yes_or_no(profile) or _is_technical(profile) or profile.share(_NUMBER) > 0.5)


def _names_group(profile: Profile) -> bool:
    return profile.title.is_only(known.GROUPS, known.GROUP_DETAILS) and profile.words < 8


def _is_yes_or_no(profile: Profile) -> bool:
    return profile.distinct <= 4 and all(plain(text) in known.CLOSED_ANSWERS for text in profile.examples)
