"""Dates as survey tools and spreadsheets write them."""

import re
from contextlib import suppress
from datetime import date

import polars as pl

from doleances.reading.columns import vocabulary as known
from doleances.reading.columns.profile import Profile
from doleances.reading.wording import plain, words

_MONTHS = plain("""
    january janvier januar jänner enero gennaio janeiro januari,
    february février februar febrero febbraio fevereiro februari,
    march mars märz mrz marzo março maart mrt,
    april avril abril aprile,
    may mai mayo maggio maio mei,
    june juin juni junio giugno junho,
    july juillet juli julio luglio julho,
    august août agosto augustus,
    september septembre septiembre settembre setembro,
    october octobre oktober octubre ottobre outubro,
    november novembre noviembre novembro,
    december décembre dezember diciembre dicembre dezembro
""").split(",")
_TIME = (
    r"(?i)T?(?<hour>[0-9]{1,2})(?::| ?h ?)(?<minute>[0-9]{2})(?::(?<second>[0-9]{2})(?:[.,][0-9]+)?)?"
    r"(?:\s?(?<half>[ap])\.?\s?m\b\.?)?\s?(?:GMT|UTC|Z)?(?:(?<sign>[+-])(?<hours>[0-9]{1,2}):?(?<minutes>[0-9]{2})?)?"
)
_IN_DIGITS = r"\d ?([./-]) ?\d\d? ?\1 ?\d|\d[年년] ?\d\d?[月월]|^\d{8}$"
_EPOCH = r"1[0-9]{9}(?:\.[0-9]+)?|1[0-9]{12}(?:\.0)?"
_SERIAL = r"[345][0-9]{4}(?:[.,][0-9]+)?"
"""Days since 1900, which a spreadsheet shows when a date loses its format."""
_SERIAL_OF_1970 = 25569


def holds_dates(profile: Profile) -> bool:
    if profile.share(rf"{_EPOCH}|{_SERIAL}|20\d{{6}}") >= 0.8:
        return profile.title.has(known.TIMES) and not profile.title.has(known.TECHNICAL)
    if profile.share(r"(?=.{6,70}$)\D*\d+\D+\d+.*") < 0.8:
        return False
    dates, _ = read_dates(pl.Series(profile.examples))
    return dates.count() >= 0.8 * len(dates)


def read_dates(texts: pl.Series) -> tuple[pl.Series, str | None]:
    """The dates, in UTC where they give their offset, and the order assumed if nothing told day from month."""
    dates = texts.str.to_datetime("%Y-%m-%d %H:%M:%S", time_unit="us", strict=False, cache=False)
    dates = dates.set(dates.dt.year().fill_null(2000).is_between(1800, 2200).not_(), None)
    if dates.count() == texts.count():
        return dates, None
    text = pl.col("text").str.strip_chars()
    parts = texts.to_frame("text").select(
        text, day=text.str.replace(_TIME, " ").str.slice(0, 80), time=text.str.extract_groups(_TIME)
    )
    # Times are nearly all different but days repeat, so each is read once, in Python.
    days = (
        parts["day"].filter(parts["day"].str.contains(r"[0-9][^0-9]+[0-9]|^[0-9]{8}$")).drop_nulls().unique().to_list()
    )
    read, assumed = _read_days(days)
    day = pl.col("day").replace_strict(days, read, default=None, return_dtype=pl.Date) if days else pl.lit(None)
    moment = day.cast(pl.Datetime("us")) + pl.duration(seconds=_seconds(pl.col("time")))
    return parts.select(pl.coalesce(_counted(text), moment)).to_series(), assumed


def _seconds(time: pl.Expr) -> pl.Expr:
    def number(name: str) -> pl.Expr:
        return time.struct[name].cast(pl.Int64).fill_null(0)

    half = time.struct["half"].str.to_lowercase()
    hour = pl.when(half.is_null()).then(number("hour")).otherwise(number("hour") % 12 + 12 * (half == "p").cast(int))
    offset = (number("hours") * 60 + number("minutes")) * pl.when(time.struct["sign"] == "-").then(-1).otherwise(1)
    return (hour * 60 + number("minute") - offset) * 60 + number("second")


def _counted(text: pl.Expr) -> pl.Expr:
    """Dates written as seconds or milliseconds since 1970, or as days since 1900."""
    number = text.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
    seconds = (
        pl.when(text.str.contains(f"^(?:{_SERIAL})$"))
        .then(((number - _SERIAL_OF_1970) * 86400).round())
        .when(text.str.contains(f"^(?:{_EPOCH})$"))
        .then(pl.when(number > 1e11).then(number / 1000).otherwise(number))
    )
    return (seconds.cast(pl.Int64) * 1_000_000).cast(pl.Datetime("us"))


def _read_days(texts: list[str]) -> tuple[list[date | None], str | None]:
    day_first, month_first = ([_read_day(text, order) for text in texts] for order in (True, False))
    if day_first == month_first or day_first.count(None) < month_first.count(None):
        return day_first, None
    if month_first.count(None) < day_first.count(None):
        return month_first, None
    # A consultation lasts days or weeks, so the reading that spreads it least is the likelier.
    return (month_first, "month") if _span(month_first) < _span(day_first) else (day_first, "day")


def _span(days: list[date | None]) -> int:
    ordinals = [day.toordinal() for day in days if day]
    return max(ordinals, default=0) - min(ordinals, default=0)


def _read_day(text: str, day_first: bool) -> date | None:
    parts = words(re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1 \2 \3", text))
    numbers = [part for part in parts if part.isdecimal()]
    months = [named for part in parts if (named := _month(part))]
    # A weekday, a time zone and a few small words may stand around a date. More make a sentence.
    if len(parts) - len(numbers) > (5 if months else 3):
        return None
    if len(numbers) == 2 and months:
        # The last name is the month, since "mar." is also a Tuesday.
        year, day = numbers if len(numbers[0]) == 4 else reversed(numbers)
        month = str(months[-1])
    elif len(numbers) != 3 or not re.search(_IN_DIGITS, text):
        return None
    elif len(numbers[0]) == 4:
        year, month, day = numbers
    else:
        (day, month), year = numbers[:2] if day_first else numbers[1::-1], numbers[2]
    with suppress(ValueError, OverflowError):
        if len(year) == 2 or 1800 <= int(year) <= 2200:
            return date(int(year) if len(year) > 2 else 1970 + (int(year) - 70) % 100, int(month), int(day))
    return None


def _month(word: str) -> int | None:
    if len(word) < 3:
        return None
    return next((number for number, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"), None)
