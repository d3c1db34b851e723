"""Each column's title, and the label that it is shown under."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

import polars as pl

from doleances.reading.cleaning import clean
from doleances.reading.columns.titles import without_prefix
from doleances.reading.table import Heading
from doleances.reading.wording import words

_FOLLOW_UP = (
    r"(?:si (?:oui|non|autres?|c est le cas|si|no)|sinon|dans ce cas|if (?:yes|no|so|not|other)"
    r"|(?:si vous avez repondu|if you (?:answered|said|selected|chose))|(?:wenn|falls) (?:ja|nein)"
    r"|se (?:si|no|sim|nao)|en caso afirmativo|(?:zo|indien) (?:ja|nee))\b.*"
    r"|(?:et |and |please |merci de |veuillez |bitte )?"
    r"(?:pourquoi|why|why not|why or why not|warum|por que|perche|porque|waarom|lesquel(?:le)?s|which ones?"
    r"|precise[rz]|explique[rz]|explain|specify|elaborate|autres?|other|sonstiges|otros?|altro|outros?|anders)"
    r"(?: (?:please|specify|precise[rz]|veuillez|merci|de|votre|reponse|your|answer|bitte|angeben|\d+))*"
)


def name_columns(headings: Sequence[Heading]) -> list[tuple[str, str]]:
    """A title and a label for each column, both unique and free of contact details."""
    cleaned = clean(pl.Series([heading.title for heading in headings], dtype=pl.String))
    titles = [
        unicodedata.normalize("NFC", title or "").strip() or f"Column {number}"
        for number, title in enumerate(cleaned, 1)
    ]
    labels, question = [], ""
    for title in titles:
        label = " ".join(without_prefix(title).split())
        if question and re.fullmatch(_FOLLOW_UP, " ".join(words(label[:200]))):
            label = f"{question} › {label}"
        else:
            question = label
        labels.append(label)
    return list(zip(_unique(titles), _unique(labels), strict=True))


def _unique(names: Sequence[str]) -> list[str]:
    taken, times, unique = set(names), Counter[str](), []
    for name in names:
        times[name] += 1
        numbered = name
        while times[name] > 1 and (numbered := f"{name} ({times[name]})") in taken:
            times[name] += 1
        taken.add(numbered)
        unique.append(numbered)
    return unique
