"""French and English. Each phrase is written in both where it is used, so neither can be missing."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date

from doleances.workspace.answer_map import Status

LANGUAGES = ("en", "fr")
language: ContextVar[str] = ContextVar("language", default="en")

_THIN_SPACE = "\u202f"
_MONTHS = (
    ("Jan", "janv."),
    ("Feb", "févr."),
    ("Mar", "mars"),
    ("Apr", "avr."),
    ("May", "mai"),
    ("Jun", "juin"),
    ("Jul", "juil."),
    ("Aug", "août"),
    ("Sep", "sept."),
    ("Oct", "oct."),
    ("Nov", "nov."),
    ("Dec", "déc."),
)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Word everything in this language. In a page, the browser's language is already set."""
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


def say(english: str, french: str) -> str:
    return french if language.get() == "fr" else english


def number(value: float) -> str:
    return f"{value:,.0f}".replace(",", say(",", _THIN_SPACE))


def percent(share: float) -> str:
    """A share from 0 to 1. One that is neither none nor all never reads as 0% or 100%."""
    digits = "<0.1" if 0 < share < 0.0005 else ">99.9" if 0.9995 <= share < 1 else f"{100 * share:.1f}"
    return say(f"{digits}%", f"{digits.replace('.', ',')}{_THIN_SPACE}%")


def counted(count: int, english: str, french: str) -> str:
    """A count and its noun, given in the singular: "1 answer", "1 204 réponses"."""
    plural = count > 1 if language.get() == "fr" else count != 1
    return f"{number(count)} {say(english, french)}{'s' if plural else ''}"


def day(when: date) -> str:
    return f"{when.day} {say(*_MONTHS[when.month - 1])} {when.year}"


def quoted(text: str) -> str:
    return say(f"“{text}”", f"«{_THIN_SPACE}{text}{_THIN_SPACE}»")


def status_name(status: Status) -> str:
    return {
        Status.THEMED: say("In a theme", "Dans un thème"),
        Status.NO_THEME: say("No theme", "Sans thème"),
        Status.NOTHING_TO_SAY: say("Nothing to say", "Rien à dire"),
        Status.NOT_CONCERNED: say("Not concerned", "Non concerné"),
        Status.SEE_ABOVE: say("See above", "Voir plus haut"),
    }[status]


def not_a_sample() -> str:
    return say(
        "Respondents chose to answer: they are not a sample of the population, and these shares describe them alone.",
        "Les répondants sont volontaires : ils ne forment pas un échantillon de la population, et ces parts ne "
        "décrivent qu’eux.",
    )
