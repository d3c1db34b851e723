"""Searches that go beyond one question's exact words: by meaning, by an acronym's other form, in every question."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from doleances.explore.answers import Answer, describe
from doleances.explore.arrays import Reals, lowest
from doleances.explore.explorer import Explorer, View
from doleances.explore.query import Query, Term, parse
from doleances.explore.selection import Selection


@dataclass(frozen=True)
class Match:
    answer: Answer
    similarity: float
    """The cosine between the two vectors. It ranks, and is no ground for a count."""


@dataclass(frozen=True)
class OtherForm:
    form: str
    q: str
    """The search, widened to both forms."""
    answers: int
    """What the view would then hold."""


@dataclass(frozen=True)
class Hits:
    map_id: str
    question: str
    answers: int


@dataclass(frozen=True)
class Everywhere:
    questions: tuple[Hits, ...]
    respondents: int | None
    """Distinct authors with a hit. Withheld from the public, who could tie two answers together with it."""


def by_meaning(view: View, text: str, count: int = 30) -> list[Match]:
    """The view's distinct answers that are closest in meaning to some text, closest first."""
    query = Selection(q=text).q
    return _closest(view, view.corpus.search.reader.vector(query), count) if query else []


def like_answer(view: View, row: int, count: int = 30) -> list[Match]:
    text = int(view.corpus.text[view.corpus.answer_at(row)])
    return _closest(view, view.corpus.vectors[text], count, but=text)


def other_forms(view: View) -> list[OtherForm]:
    """For each acronym in the search, or its long form: the other one, if it finds more."""
    query = parse(view.selection.q)
    if not query.needed:
        return []
    pairs = view.corpus.map.acronyms.select("short", "long").rows()
    offers: dict[str, OtherForm] = {}
    for short, long in pairs:
        for typed, other in ((short, long), (long, short)):
            if widened := _widen(view, query, typed, other):
                answers = len(view.explorer.select(replace(view.selection, q=str(widened))))
                offers.setdefault(other.casefold(), OtherForm(other, str(widened), answers))
    return [offer for offer in offers.values() if offer.answers > len(view)]


def search_everywhere(explorers: Sequence[Explorer], q: str) -> Everywhere:
    """Search several questions of one file."""
    views = [explorer.select(Selection(q=q)) for explorer in explorers]
    hits = tuple(Hits(view.explorer.id, view.explorer.question, len(view)) for view in views)
    if any(explorer.public for explorer in explorers):
        return Everywhere(hits, None)
    authors = np.concatenate([np.zeros(0, np.intp), *(view.corpus.author[view.chosen.answers] for view in views)])
    return Everywhere(hits, int(np.count_nonzero(np.bincount(authors))))


def _closest(view: View, vector: Reals, count: int, but: int = -1) -> list[Match]:
    if not (length := np.linalg.norm(vector)):
        return []
    similarity = view.corpus.vectors @ (vector / length).astype(np.float32)
    texts = view.chosen.texts[view.chosen.texts != but]
    texts = texts[lowest(-similarity[texts], count)]
    return list(map(Match, describe(view, view.chosen.first[texts]), similarity[texts].tolist(), strict=True))


def _widen(view: View, query: Query, typed: str, other: str) -> Query | None:
    """Offer `other` beside `typed`, which may be one term or, typed with no quotation marks, several in a row."""
    search = view.corpus.search
    wanted = search.words(typed)
    for start, terms in enumerate(query.needed):
        if any(_same(search.words(term.text), wanted) for term in terms):
            return replace(query, needed=(*query.needed[:start], (*terms, Term(other)), *query.needed[start + 1 :]))
        words: list[list[int]] = []
        for end, later in enumerate(query.needed[start : start + len(wanted)], start + 1):
            words = words + search.words(later[0].text) if len(later) == 1 else [[]]
            if _same(words, wanted):
                both = (Term(typed), Term(other))
                return replace(query, needed=(*query.needed[:start], both, *query.needed[end:]))
    return None


def _same(words: list[list[int]], wanted: list[list[int]]) -> bool:
    return len(words) == len(wanted) > 0 and all(set(a) & set(b) for a, b in zip(words, wanted, strict=True))
