"""Stories and questions as people type them, cut into sentences and words."""

import re
import unicodedata
from collections.abc import Sequence, Set

from doleances.errors import DoleancesError

MAX_SENTENCES = 100_000
MAX_CHARACTERS = 10_000_000
MAX_WORDS = 300
"""In one sentence, or in the question."""

type Words = tuple[str, ...]

WORD = re.compile(r"\w+(?:[-'’]\w+)*")
_LINE_NUMBER = re.compile(r"^\s*[(\[]?\d+(?:[.:)\]]\s*|\s+)")
# A short capitalised word before a full stop is a title or an initial (Dr. Who, J. Smith), not an end.
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[DM][rs]\.)(?<!\bMrs\.)\s+(?=\w)")


def words_of(sentence: str) -> Words:
    """The words of a sentence, in lower case."""
    return tuple(WORD.findall(sentence.lower()))


def words_of_all(texts: Sequence[str], reserved: Set[str]) -> list[Words]:
    """The words of a question and of its story. Someone called by a `reserved` word, as Will is, keeps the capital."""
    sentences = [words_of(text) for text in texts]
    for name in WORD.findall(texts[0])[1:]:
        word = name.lower()
        if name.istitle() and word in reserved and any(text.startswith(f"{name} ") for text in texts[1:]):
            written = [WORD.findall(text) for text in texts]
            if not any(word in words for words in written[1:]):
                return [tuple(each if each == name else each.lower() for each in words) for words in written]
    return sentences


def tidy(line: str) -> str:
    """A line without the number pasted before it, and with one spelling for each accented letter."""
    return unicodedata.normalize("NFC", _LINE_NUMBER.sub("", line, count=1)).strip()


def split_story(story: str) -> list[tuple[int, str]]:
    """Each sentence with the number of its line, from 1. Questions pasted with the story are not facts."""
    if len(story) > MAX_CHARACTERS:
        raise DoleancesError(f"The story is too long. Shorten it to {MAX_CHARACTERS:,} characters at most.")
    sentences = [
        (number, sentence)
        for number, line in enumerate(story.splitlines(), start=1)
        if "?\t" not in line and "? \t" not in line
        for sentence in _SENTENCE_END.split(tidy(line))
        if not sentence.endswith("?") and WORD.search(sentence)
    ]
    if len(sentences) > MAX_SENTENCES:
        raise DoleancesError(f"The story has {len(sentences):,} sentences. Shorten it to {MAX_SENTENCES:,} at most.")
    return sentences
