"""The search syntax: words, "a phrase", this OR that, -without, a prefix*. Anything typed means something."""

import re
from dataclasses import dataclass

from doleances.errors import DoleancesError

MOST_TERMS = 100

_QUOTES = '"“”«»„'
_TERM = re.compile(rf"(?P<minus>-(?=[^\s-]))?(?:[{_QUOTES}](?P<phrase>[^{_QUOTES}]*)[{_QUOTES}]?|[^\s{_QUOTES}]+)")
_STRAY = re.compile(r"[-–—.,;:!?…/()&+|]+")
_OR = ("OR", "OU")
_AND = ("AND", "ET")


@dataclass(frozen=True)
class Term:
    """A word, or words in a row."""

    text: str

    def __str__(self) -> str:
        bare = self.text.removesuffix("*").isalnum() and self.text not in (*_OR, *_AND)
        return self.text if bare else f'"{self.text}"'


@dataclass(frozen=True)
class Query:
    needed: tuple[tuple[Term, ...], ...]
    """An answer has one term, at least, of each of these."""
    excluded: tuple[Term, ...]

    def __str__(self) -> str:
        needed = [" OR ".join(map(str, terms)) for terms in self.needed]
        return " ".join([*needed, *(f"-{term}" for term in self.excluded)])


def parse(q: str) -> Query:
    """OR binds tighter than a space, as in web search: `a b OR c` is a, with either b or c."""
    needed: list[tuple[Term, ...]] = []
    excluded = []
    either = False
    for found in _pieces(q):
        if needed and found[0] in (*_OR, *_AND):
            either = found[0] in _OR
            continue
        written = found[0].removeprefix(found["minus"] or "") if found["phrase"] is None else found["phrase"]
        term = Term(" ".join(written.split()))
        if not term.text:
            continue
        if found["minus"]:
            excluded.append(term)
        else:
            needed.append((*needed.pop(), term) if either else (term,))
        either = False
    return Query(tuple(needed), tuple(excluded))


def _pieces(q: str) -> list[re.Match[str]]:
    """Punctuation that stands alone, as in a pasted French sentence, is looked for only if there is nothing else."""
    pieces = list(_TERM.finditer(q))
    if len(pieces) > MOST_TERMS:
        raise DoleancesError(f"A search has at most {MOST_TERMS} terms: shorten it, or put it in quotation marks.")
    return [piece for piece in pieces if not _STRAY.fullmatch(piece[0])] or pieces
