"""Labelled problems, as the default network learns them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from doleances.memnet.lexicon import Lexicon
from doleances.memnet.story import Words, words_of
from doleances.memnet.tasks import Problem

COUNTING = ("none", "one", "two", "three")

type Kind = tuple[str | bool, ...]
"""Words without their names, but for the places of one."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """A problem with its names grouped, and its facts in the order in which the network should pick them."""

    question: Words
    story: list[Words]
    facts: list[int]
    answer: Words
    chained: bool
    """Each fact leads to the next. Otherwise they are a set, picked from the newest back."""

    @property
    def proof(self) -> list[Words]:
        return [self.story[fact] for fact in self.facts]


def lessons_from(lexicon: Lexicon, problems: Sequence[Problem]) -> list[Lesson]:
    """The lessons of one task."""
    chained = len({len(problem.facts) for problem in problems}) == 1
    lessons = []
    for problem in problems:
        facts = list(problem.facts) if chained else sorted(problem.facts, reverse=True)
        question, *story = lexicon.group(words_of(problem.question), [words_of(text) for text in problem.story])
        lessons.append(Lesson(question, story, facts, words_of(problem.answer), chained))
    return lessons


def bridge(lexicon: Lexicon, lesson: Lesson) -> tuple[str, str, str] | None:
    """Where two facts lead from one name of the question to the other: the first, the one between, and the last."""
    if not lesson.chained or len(lesson.facts) != 2:
        return None
    asked, first = lexicon.names(lesson.question), lexicon.names(lesson.proof[0])
    near, far = [name for name in asked if name in first], [name for name in asked if name not in first]
    middle = [name for name in first if name not in asked]
    return (near[0], middle[0], far[0]) if len(near) == len(middle) == len(far) == 1 else None


def shortcuts(lexicon: Lexicon, lessons: Sequence[Lesson]) -> list[Lesson]:
    """Lessons of one fact, cut from longer ones. bAbI never asks what a single sentence says of a size or a path."""
    return [*_first_steps(lexicon, lessons), *_gains(lexicon, lessons)]


def _first_steps(lexicon: Lexicon, lessons: Sequence[Lesson]) -> list[Lesson]:
    """Where a first fact settles the answer's first word whatever follows, ask about the name in the middle."""
    found: dict[Kind, list[Lesson]] = defaultdict(list)
    for lesson in lessons:
        if names := bridge(lexicon, lesson):
            (near, middle, far), first = names, lesson.proof[0]
            question = tuple(middle if word == far else word for word in lesson.question)
            story = [sentence for sentence in lesson.story if near not in sentence]
            place = min(lesson.facts[0], len(story))
            story.insert(place, first)
            step = Lesson(question, story, [place], lesson.answer[:1], chained=True)
            found[_kind(lexicon, (*question, *first), near)].append(step)
    return [step for alike in found.values() if len({one.answer for one in alike}) == 1 for step in alike]


def _gains(lexicon: Lexicon, lessons: Sequence[Lesson]) -> list[Lesson]:
    """A sentence after which a count is never none makes it one by itself."""
    found: dict[Kind, list[Lesson]] = defaultdict(list)
    for lesson in lessons:
        if lesson.answer[0] in COUNTING:
            found[_kind(lexicon, lesson.proof[0], lexicon.names(lesson.question)[0])].append(lesson)
    return [
        Lesson(alike[0].question, alike[0].proof[:1], [0], (COUNTING[1],), chained=False)
        for alike in found.values()
        if all(lesson.answer[0] != COUNTING[0] for lesson in alike)
    ]


def _kind(lexicon: Lexicon, words: Words, marked: str) -> Kind:
    return tuple(word if word in lexicon.grammar else word == marked for word in words)
