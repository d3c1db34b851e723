"""Regularities counted in the training labels. They tell which changes to a story leave its answer true."""

from collections import defaultdict
from collections.abc import Sequence

from doleances.memnet.lexicon import NAME, Lexicon, Shape
from doleances.memnet.story import Words
from doleances.memnet.training.lessons import Lesson


class Patterns:
    def __init__(self, lexicon: Lexicon, lessons: Sequence[Lesson]) -> None:
        self._lexicon = lexicon
        shape = lexicon.shape
        self.shapes = {shape(sentence) for lesson in lessons for sentence in (lesson.question, *lesson.story)}
        self.sequels = self._sequels(lessons)
        """Shapes that only make sense right after the sentence before ("Then she left"), and their pronoun's place."""
        self.pronouns = {
            word
            for word, number in lexicon.numbers.items()
            if any(one[at] == number for one, at in self.sequels.items())
        }
        self.openings = sorted(
            {fact[: self.sequels[shape(fact)]] for one in lessons for fact in one.proof if shape(fact) in self.sequels}
        )
        """What comes before those pronouns."""
        self.additions: dict[Shape, list[Words]] = defaultdict(list)
        """For a question that any number of facts can answer, the sentences that answer it alone."""
        self.optional: set[tuple[Shape, int]] = set()
        """Places in a question whose name need not be in the facts: the garden in "Is Mary in the garden?"."""
        self._serving: dict[tuple[Shape, int], set[Shape]] = defaultdict(set)
        for lesson in lessons:
            self._count(lesson)
        self.serving: dict[Shape, set[Shape]] = defaultdict(set)
        """For a question's shape, the shapes of its facts."""
        self.related: dict[Shape, set[Shape]] = defaultdict(set)
        """For a question's shape, the shapes that could bear on its answer."""
        for (question, _), shapes in self._serving.items():
            self.serving[question] |= shapes
            self.related[question] |= self._kin(shapes)
        self._questions = {shape(lesson.question): lesson.question for lesson in lessons}

    def subjects(self, question: Words) -> list[str]:
        """The names that the story must mention for the question to have an answer."""
        shape = self._lexicon.shape(question)
        return [
            word
            for place, word in enumerate(question)
            if word not in self._lexicon.grammar and (shape, place) not in self.optional
        ]

    def too_demanding(self, question: Shape, fact: Shape) -> list[Words]:
        """Questions on the same matter that this fact never settles: "Where is Mary?" for "Mary is not in..."."""
        if not any(asked == question for asked, _ in self.optional):
            return []
        return [
            words
            for other, words in self._questions.items()
            if len(self._lexicon.names(words)) == 1
            and self._serving[other, 0] & self._serving[question, 0]
            and fact not in self._serving[other, 0]
        ]

    def near_misses(self, question: Words) -> list[Words]:
        """The question with one word changed so as to make another: east in the place of north."""
        shape = self._lexicon.shape(question)
        found = []
        for other, words in self._questions.items():
            changed = [at for at, (old, new) in enumerate(zip(shape, other, strict=False)) if old != new]
            if len(other) == len(shape) and len(changed) == 1 and NAME not in (shape[at := changed[0]], other[at]):
                found.append((*question[:at], words[at], *question[at + 1 :]))
        return found

    def _count(self, lesson: Lesson) -> None:
        question, proof = self._lexicon.shape(lesson.question), lesson.proof
        for hop, fact in enumerate(proof):
            self._serving[question, hop].add(self._lexicon.shape(fact))
        for place, word in enumerate(lesson.question):
            if word not in self._lexicon.grammar and not any(word in fact for fact in proof):
                self.optional.add((question, place))
        if not lesson.chained and len(proof) == 1 and proof[0][0] in lesson.question:
            self.additions[question].append(proof[0])

    def _sequels(self, lessons: Sequence[Lesson]) -> dict[Shape, int]:
        following: set[Shape] = set()
        free: set[Shape] = set()
        for lesson in lessons:
            for before, fact in zip([-2, *lesson.facts], lesson.facts, strict=False):
                leans = fact == before + 1 and len(self._lexicon.names(lesson.story[fact])) == 1
                (following if leans else free).add(self._lexicon.shape(lesson.story[fact]))
        return {
            shape: place
            for shape in following - free
            for place in range(len(shape))
            if (NAME, *shape[place + 1 :]) in free
        }

    def _kin(self, shapes: set[Shape]) -> set[Shape]:
        """Shapes are kin if they serve the same hop of the same question, or if one only adds words to the other."""
        kin = set[Shape]().union(*(others for others in self._serving.values() if others & shapes))
        return kin | {other for other in self.shapes for own in kin if set(own) <= set(other) or set(other) <= set(own)}
