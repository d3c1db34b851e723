"""Passages say the same thing if each, alone, gives the same question the same positive answer."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise

from doleances.memnet.lexicon import Lexicon, Shape
from doleances.memnet.story import Words
from doleances.memnet.training.lessons import Lesson

type Line = tuple[str | int, ...]
"""A sentence with a number in the place of each name."""
type Wording = tuple[Line, ...]
type Paraphrases = dict[tuple[Shape, int], list[Wording]]
"""For a shape and a number of sentences. Names are numbered by their order in the shape; higher numbers are new."""

ARTICLE = "the"
NEW_THING, NEW_PERSON = 10, 11
_NOT_POSITIVE = {("no",), ("maybe",)}


def learn_paraphrases(lexicon: Lexicon, lessons: Sequence[Lesson], sequels: Collection[Shape]) -> Paraphrases:
    found: dict[Shape, dict[Wording, None]] = defaultdict(dict)
    for wordings in _groups(lexicon, lessons, sequels):
        everywhere = set.intersection(*({word for line in wording for word in line} for wording in wordings))
        for line, *more in wordings:
            order = _numbers(line)
            if not more and everywhere.issuperset(order):
                found[line_shape(lexicon, line)] |= dict.fromkeys(_renumber(wording, order) for wording in wordings)
    paraphrases: Paraphrases = defaultdict(list)
    for shape, direct in found.items():
        # What a paraphrase can say, the sentence can.
        alike = [line for line, *more in direct if not more and _numbers(line) == [0, 1]]
        for wording in direct | {other: None for line in alike for other in found.get(line_shape(lexicon, line), {})}:
            paraphrases[shape, len(wording)].append(wording)
    return dict(paraphrases)


def fill(line: Line, names: Mapping[int, str]) -> Words:
    return tuple(names[word] if isinstance(word, int) else word for word in line)


def _groups(lexicon: Lexicon, lessons: Sequence[Lesson], sequels: Collection[Shape]) -> Iterator[list[Wording]]:
    groups: dict[tuple[Shape, Words], dict[Wording, None]] = defaultdict(dict)
    for lesson in lessons:
        proof = lesson.proof
        copied = [word for word in lesson.answer if word in proof[-1]]
        is_one_passage = all(lexicon.shape(fact) in sequels for fact in proof[1:])
        has_nouns = any(word in lexicon.nouns for fact in proof for word in fact)
        if is_one_passage and not has_nouns and lesson.answer not in _NOT_POSITIVE:
            key = (lexicon.shape(lesson.question), () if copied else lesson.answer)
            groups[key][_wording(lexicon, proof, lexicon.names(lesson.question) + copied)] = None
    return map(list, groups.values())


def _wording(lexicon: Lexicon, passage: Sequence[Words], bound: list[str]) -> Wording:
    def number(before: str, name: str) -> int:
        return bound.index(name) if name in bound else NEW_THING if before == ARTICLE else NEW_PERSON

    return tuple(
        tuple(word if word in lexicon.grammar else number(before, word) for before, word in pairwise(("", *sentence)))
        for sentence in passage
    )


def _numbers(line: Line) -> list[int]:
    return [word for word in line if isinstance(word, int)]


def line_shape(lexicon: Lexicon, line: Line) -> Shape:
    return lexicon.shape(tuple(map(str, line)))


def _renumber(wording: Wording, order: list[int]) -> Wording:
    return tuple(tuple(order.index(word) if word in order else word for word in line) for line in wording)
