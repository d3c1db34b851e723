"""Answers to read: a page of them, or one in full."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl

from doleances.explore.arrays import Numbers, Reals, find, lowest
from doleances.explore.corpus import STATUSES
from doleances.explore.explorer import View
from doleances.explore.groups import OPENING, Dimension
from doleances.explore.search import Span
from doleances.reading.survey import Kind
from doleances.workspace.answer_map import Status

type Order = Literal["file", "typical", "copies", "longest", "shortest"]


@dataclass(frozen=True, kw_only=True)
class Answer:
    row: int
    """Its data row in the file, from 1. For the public, a number that means nothing outside this map."""
    answer: str
    copies: int
    """How many answers of the view have this very text."""
    status: Status
    themes: tuple[str, ...]
    """The ids of its top-level themes, strongest first."""
    campaign: int | None
    starred: bool
    highlights: tuple[Span, ...]
    x: float
    y: float


@dataclass(frozen=True)
class Page:
    total: int
    """The view's answers."""
    listed: int
    """The lines to page through: fewer than `total` when copies are folded."""
    items: tuple[Answer, ...]


@dataclass(frozen=True, kw_only=True)
class Clause:
    """The characters that earned an answer a theme."""

    theme: str
    name: str
    parent: str | None
    start: int
    end: int


@dataclass(frozen=True)
class Fact:
    label: str
    value: str


@dataclass(frozen=True, kw_only=True)
class Detail:
    answer: Answer
    clauses: tuple[Clause, ...]
    groups: tuple[Fact, ...] = ()
    dates: tuple[Fact, ...] = ()
    other_answers: tuple[Fact, ...] = ()
    """What the same row says to the other questions."""


def list_answers(
    view: View, *, offset: int = 0, limit: int = 50, order: Order = "file", distinct: bool = False
) -> Page:
    """With `distinct`, one line stands for all the copies of a text."""
    answers = view.chosen.answers
    if distinct:
        answers = np.sort(view.chosen.first[view.chosen.texts], kind="stable")
    start, end = max(offset, 0), max(offset, 0) + max(limit, 0)
    if order == "file":
        page = answers[start:end]
    else:
        page = answers[lowest(_sort_keys(view, view.corpus.text[answers], order), end)[start:]]
    return Page(len(view), len(answers), tuple(describe(view, page)))


def one_answer(view: View, row: int) -> Answer:
    """Whether or not the view holds it."""
    return describe(view, np.array([view.corpus.answer_at(row)]))[0]


def texts_at_rows(view: View, rows: Numbers) -> pl.Series:
    """The text alone of each of many answers, such as those of `points`."""
    corpus = view.corpus
    return corpus.written.gather(corpus.text[np.searchsorted(corpus.row, rows)])


def answer_detail(view: View, row: int) -> Detail:
    corpus, described = view.corpus, one_answer(view, row)
    answer = corpus.answer_at(row)
    earned = tuple(clauses(view, int(corpus.text[answer]), [theme.id for theme in view.coding.themes.shown]))
    if corpus.public:
        return Detail(answer=described, clauses=earned)
    questions = [column for column in corpus.survey.columns if column.kind is Kind.QUESTION and column != corpus.column]
    others = tuple(Dimension(column.key, column.label) for column in questions)
    line = int(corpus.line[answer])
    return Detail(
        answer=described,
        clauses=earned,
        groups=_facts(corpus.survey.rows, line, corpus.groups),
        dates=_facts(corpus.survey.rows, line, corpus.dates),
        other_answers=_facts(view.explorer.other_answers().rows, line, others) if others else (),
    )


def describe(view: View, answers: Numbers) -> list[Answer]:
    corpus, coding = view.corpus, view.coding
    texts = corpus.text[answers]
    distinct = np.unique(texts)
    themes, highlights = _top_themes(view, distinct), corpus.search.highlights(view.selection.q, distinct)
    return [
        Answer(
            row=row,
            answer=written,
            copies=int(view.chosen.weights[text] or corpus.copies[text]),
            status=STATUSES[coding.themes.status[text]],
            themes=tuple(theme for _, theme in sorted(themes[text])),
            campaign=int(coding.campaign[text]) or None,
            starred=bool(coding.starred[text]),
            highlights=highlights.get(text, ()),
            x=float(corpus.x[text]),
            y=float(corpus.y[text]),
        )
        for row, text, written in zip(
            corpus.row[answers].tolist(), texts.tolist(), corpus.written.gather(texts), strict=True
        )
    ]


def clauses(view: View, text: int, among: list[str]) -> list[Clause]:
    """For each of these themes that a text has, strongest first."""
    themes, written = view.coding.themes, view.corpus.written[text]
    places = view.corpus.map.tokens.characters(text, written)
    found = []
    for theme in map(themes.by_id.__getitem__, among):
        (line,), (is_member,) = find(themes.texts(theme.id), np.array([text]))
        if is_member:
            member = themes.members[theme.id].row(int(line), named=True)
            span = places[member["start"] : member["end"]] or [(0, len(written))]
            clause = Clause(theme=theme.id, name=theme.name, parent=theme.parent, start=span[0][0], end=span[-1][1])
            found.append((member["rank"], clause))
    return [clause for _, clause in sorted(found, key=lambda pair: pair[0])]


def _top_themes(view: View, texts: Numbers) -> dict[int, list[tuple[int, str]]]:
    themes = view.coding.themes
    ranked = defaultdict(list)
    for theme in themes.top:
        lines, found = find(themes.texts(theme.id), texts)
        for text, rank in zip(texts[found].tolist(), themes.ranks(theme.id)[lines[found]].tolist(), strict=True):
            ranked[text].append((rank, theme.id))
    return ranked


def _sort_keys(view: View, texts: Numbers, order: Order) -> Numbers | Reals:
    corpus, themes = view.corpus, view.coding.themes
    match order:
        case "copies":
            return -view.chosen.weights[texts]
        case "typical":
            scores = themes.scores(view.theme_ids) if view.theme_ids else themes.best_score
            return -scores[texts]
        case "longest":
            return -corpus.length[texts]
        case _:
            return corpus.length[texts]


def _facts(rows: pl.DataFrame, line: int, columns: tuple[Dimension, ...]) -> tuple[Fact, ...]:
    cells = ((column.label, rows[column.key][line]) for column in columns if column.key != OPENING)
    return tuple(Fact(label, str(cell).removesuffix(" 00:00:00")) for label, cell in cells if cell is not None)
