"""The values to keep of a question, a group or a date."""

import re
import unicodedata
from dataclasses import replace

import polars as pl

from doleances.errors import DoleancesError
from doleances.reading.cleaning import clean
from doleances.reading.columns import vocabulary as known
from doleances.reading.columns.choices import join_choices
from doleances.reading.columns.dates import read_dates
from doleances.reading.columns.places import holds_postcodes, roll_up
from doleances.reading.columns.profile import Profile, count_values
from doleances.reading.survey import Column, Kind
from doleances.reading.wording import counted, quoted

_NO_VALUE = r"NaN|nan|NULL|null|#N/A|#[A-Z/0]+[!?]"
"""What programs and spreadsheets write for a missing value."""
_AGE_BANDS = {18: "0–17", 25: "18–24", 35: "25–34", 50: "35–49", 65: "50–64", 120: "65+"}


def read_values(column: Column, profile: Profile, notices: list[str]) -> tuple[Column, pl.Series]:
    """The column as it is kept, and its values. Whatever could not be read is told in `notices`."""
    if column.kind is Kind.DATE:
        values = _dates(column, profile, notices)
    elif column.kind is Kind.GROUP and profile.filled and holds_postcodes(profile):
        values, french = roll_up(profile)
        _tell_lost(column, profile, values, "a postcode", notices)
        column = replace(column, label=f"{column.label} ({'département' if french else 'area'})", choices=())
    elif column.kind is Kind.QUESTION and (not column.choices or profile.separator in (None, "|")):
        values = clean(profile.values)
    elif column.choices:
        values = join_choices(clean(profile.values), profile, column.choices)
    else:
        values = _group(profile)
    return replace(column, filled=values.count()), values


def _dates(column: Column, profile: Profile, notices: list[str]) -> pl.Series:
    dates, assumed = read_dates(profile.values)
    if profile.filled and not dates.count():
        raise DoleancesError(
            f"{quoted(column.label)} holds no dates. Write them as 2019-01-31, or give it another kind."
        )
    if assumed:
        notices.append(
            f"The dates of {quoted(column.label)} can be read in two ways, and were read with the {assumed} first. "
            "If that is wrong, write them as 2019-01-31."
        )
    _tell_lost(column, profile, dates, "a date", notices)
    return dates


def _tell_lost(column: Column, profile: Profile, values: pl.Series, what: str, notices: list[str]) -> None:
    if lost := profile.filled - values.count():
        first = (profile.values.is_not_null() & values.is_null()).arg_true()[0] + 1
        notices.append(
            f"In {quoted(column.label)}, {counted(lost, 'value')} could not be read as {what} "
            f"and will count as empty, first on row {first}."
        )


def _group(profile: Profile) -> pl.Series:
    """One value for each group: "Oui", "oui" and "Oui." all take the most frequent spelling."""
    if not profile.filled:
        return profile.values
    texts = count_values(profile.values.drop_nulls())["value"]
    tidy = [text and _tidy(text) for text in clean(texts)]
    if profile.title.has(known.AGES) and profile.distinct > 12 and profile.share(r"\d[\d.E+]*(?: ?[^\W\d]+)?") >= 0.9:
        tidy = [text and _age_band(text) for text in tidy]
    elif profile.title.is_only(known.DEPARTMENTS, known.GROUP_DETAILS | known.IDS):
        tidy = [text.zfill(2) if text and text.isdigit() else text for text in tidy]
    spellings: dict[str, str] = {}
    names = [
        text and spellings.setdefault(unicodedata.normalize("NFKC", text).casefold().rstrip("."), text) for text in tidy
    ]
    return profile.values.replace_strict(texts, pl.Series(names, dtype=pl.String), default=None)


def _tidy(text: str) -> str | None:
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if re.fullmatch(_NO_VALUE, text):
        return None
    return f"{float(text):g}" if re.fullmatch(r"\d{1,5}\.0+|\d(\.\d+)?[Ee]\+0?[0-4]", text) else text


def _age_band(text: str) -> str:
    """An exact age makes groups too small to compare, and helps to single out a person."""
    years = re.match(r"\d{1,3}\b", text)
    return next((band for end, band in _AGE_BANDS.items() if years and int(years[0]) < end), text)
