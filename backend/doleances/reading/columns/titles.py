"""What a column's title says of it, in the languages of the usual survey tools."""

import re

from doleances.reading.columns import vocabulary as known
from doleances.reading.wording import words

_PREFIX = re.compile(r"Q(?:UXVlc3Rpb246[\w=+/]+|\d+) - |G\d+Q\d+\. ")
"""What the Grand Débat and LimeSurvey write before a question."""


def without_prefix(title: str) -> str:
    prefix = _PREFIX.match(title)
    return title[prefix.end() :] or title if prefix else title


def names_answers(title: str) -> bool:
    """Whether a title is a bare word for free text, such as "answer" or "Commentaires"."""
    return Title(title).is_only(known.ANSWERS)


class Title:
    """A title as words, with the code that some tools give the column beside it."""

    def __init__(self, title: str, code: str = "") -> None:
        self.text = without_prefix(title.strip())[:500]
        self.words = _split(self.text)
        self._names = [_telling(self.text), _telling(code[:500])]

    def is_only(self, meaning: frozenset[str], beside: frozenset[str] = frozenset()) -> bool:
        """Whether it has a word of `meaning`, and no other that tells anything but those of `beside`.

        "Nom du destinataire" is a person's name, and "Nom de la commune" is not.
        """
        return any(name & meaning and not name - meaning - beside for name in self._names)

    def has(self, meaning: frozenset[str]) -> bool:
        return any(name & meaning for name in self._names)

    def says(self, pattern: str) -> bool:
        """Whether a pattern matches whole words, in lower case and without accents."""
        return bool(re.search(rf"\b(?:{pattern})\b", " ".join(self.words)))

    @property
    def asks(self) -> bool:
        """Whether it reads as a question, or as the code of one."""
        return "?" in self.text or "？" in self.text or len(self.words) > 4 or self.has(known.ANSWERS | known.ASKING)


def _split(text: str) -> list[str]:
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})", " ", text))


def _telling(text: str) -> frozenset[str]:
    """The words that tell what a column is. A remark in brackets, such as "(optional)", does not."""
    bare = re.sub(r"(?<=\S)\s*\([^()]*\)", " ", text)
    return frozenset(word for word in _split(bare) if not word.isdigit()) - known.FILLERS
