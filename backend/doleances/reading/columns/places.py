"""Postcodes, rolled up to areas that are large enough to compare and too large to find a person in."""

import polars as pl

from doleances.reading.columns import vocabulary as known
from doleances.reading.columns.profile import Profile

_TITLES = r"codes? postal|postal code|post code|codigo postal|codi postal|codice postale|^cap$"
_FRENCH_TITLES = r"codes? postal|author zip code"
_DIGITS = r"^(?:[A-Z]{1,2}-)?([0-9]{2} ?[0-9]{3}|[0-9]{4})(?:\.0+|-[0-9]{3,4}|\s+\D.*|[A-Z]{2})?$"
_LETTERS = r"^([A-Z]{1,2})[0-9][A-Z0-9]?(?: ?[0-9][A-Z][A-Z0-9])?$"
"""The United Kingdom and Canada."""
_DEPARTMENT = r"^([0-9]{1,2}|2[AB]|9[78][0-9])(?:\.0+)?$"


def holds_postcodes(profile: Profile) -> bool:
    if profile.title.has(known.POSTCODES) or profile.title.says(_TITLES):
        return profile.share(f"(?i){_DIGITS}|{_LETTERS}|{_DEPARTMENT}") >= 0.5
    # Ids and amounts have five digits too, but no leading zero.
    return profile.share(r"\d{5}") >= 0.95 and profile.share(r"0[1-9]\d{3}") > 0 and profile.share(r"\d{4}[01]") > 0.5


def roll_up(profile: Profile) -> tuple[pl.Series, bool]:
    """Each postcode's area, and whether the areas are French départements. Elsewhere "74070" gives "74…"."""
    # Most Belgian, Swiss, Austrian and Dutch codes have four digits. Among longer ones, a spreadsheet took a zero.
    official = profile.title.says("author zip code")
    width = 4 if not official and profile.share(r"(?:[A-Z]{1,2}-)?\d{4}(?:\D.*)?") > 0.9 else 5
    # French codes end in 0 outside the largest cities.
    looks_french = profile.share(r"\d{3,4}0(?:\.0)?|(?:75|69|13)0\d\d(?:\.0)?") > 0.6 and not profile.title.says(
        "plz|postleitzahl|cap|codigo|codi"
    )
    french = width == 5 and (profile.title.says(_FRENCH_TITLES) or looks_french)
    text = pl.first().str.strip_chars().str.to_uppercase().str.replace_all(r"\s", " ")
    code = text.str.extract(_DIGITS).str.replace(" ", "").str.zfill(width)
    if french:
        area = pl.coalesce(_department(code), text.str.extract(_DEPARTMENT).str.zfill(2).replace("00", None))
    else:
        area = pl.coalesce(code.str.head(2), text.str.extract(_LETTERS)) + "…"
    distinct = profile.values.drop_nulls().unique()
    areas = distinct.to_frame().select(area).to_series()
    return profile.values.replace_strict(distinct, areas, default=None), french


def _department(code: pl.Expr) -> pl.Expr:
    start = code.str.head(2)
    return (
        pl.when(start == "20")
        .then(pl.when(code < "20200").then(pl.lit("2A")).otherwise(pl.lit("2B")))
        .when(start.is_in(["97", "98"]))
        .then(code.str.head(3))
        .when(~start.is_in(["00", "96", "99"]))
        .then(start)
    )
