"""Shuffle people, places and things among their own kind, for a network that has an embedding for each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from doleances.memnet.lexicon import Lexicon, Shape
from doleances.memnet.training.lessons import Lesson


def recast(lexicon: Lexicon, lessons: Sequence[Lesson], random: Random) -> Iterator[Lesson]:
    """The lessons of one task, each with another cast."""
    standing: dict[tuple[Shape, int], set[str]] = defaultdict(set)
    for sentence in {sentence for lesson in lessons for sentence in lesson.story}:
        for place, name in enumerate(lexicon.names(sentence)):
            standing[lexicon.shape(sentence), place].add(name)
    kinds: list[set[str]] = []
    for names in standing.values():
        kinds = [*(kind for kind in kinds if not kind & names), names.union(*(kind for kind in kinds if kind & names))]
    # Where nouns carry meaning, so may names: the thirsty go to the kitchen.
    if any(kind.intersection(lexicon.nouns) for kind in kinds):
        kinds = []
    ordered = sorted(map(sorted, kinds))
    for lesson in lessons:
        cast = {old: new for kind in ordered for old, new in zip(kind, random.sample(kind, len(kind)), strict=True)}
        question, answer, *story = (
            tuple(cast.get(word, word) for word in words) for words in (lesson.question, lesson.answer, *lesson.story)
        )
        yield replace(lesson, question=question, answer=answer, story=story)
