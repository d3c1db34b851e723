"""What is known of each language, beyond its dictionary: see `languages.toml`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Language:
    code: str
    negations: dict[str, str]
    """Each form that negates, and its word."""
    kept: frozenset[str]
    """On spaCy's stop list, but meaningful in an answer."""
    stop_words: frozenset[str]
    """Missing from spaCy's stop list."""
    unchanged: frozenset[str]
    """Forms that the dictionary leads to the wrong lemma."""
    shorthand: dict[str, str]
    """Text-message forms, and what they stand for."""
    conjunctions: frozenset[str]
    """Words that stand between two ideas."""
    more: frozenset[str]
    """Lemmas that ask for more of something."""
    less: frozenset[str]
    """Lemmas that ask for less of it."""
    vague: frozenset[str]
    """Lemmas that have no subject of their own, and so cannot name a theme by themselves."""
    phrases: dict[str, str]
    """Patterns for stock replies, over words in lower case, without accents and joined by spaces."""


@cache
def language_of(code: str) -> Language:
    """Any code is accepted: a language that the table lacks has empty lists."""
    entry = _table().get(code, {})

    def words(key: str) -> frozenset[str]:
        return frozenset(entry.get(key, "").split())

    def pairs(key: str) -> dict[str, str]:
        return {pair.split("=")[0]: pair.split("=")[-1] for pair in words(key)}

    return Language(
        code=code,
        negations=pairs("negations"),
        kept=words("kept"),
        stop_words=words("stop_words"),
        unchanged=words("unchanged"),
        shorthand=pairs("shorthand"),
        conjunctions=words("conjunctions"),
        more=words("more"),
        less=words("less"),
        vague=words("vague"),
        phrases={name: "|".join(patterns) for name, patterns in entry.get("phrases", {}).items()},
    )


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
