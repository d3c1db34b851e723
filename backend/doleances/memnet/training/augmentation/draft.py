"""A lesson while it is being changed, and what the changes draw on."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from doleances.memnet.lexicon import Lexicon
from doleances.memnet.story import Words
from doleances.memnet.training.augmentation.paraphrases import ARTICLE, learn_paraphrases
from doleances.memnet.training.augmentation.patterns import Patterns
from doleances.memnet.training.lessons import Lesson


@dataclass(slots=True)
class Passage:
    """Sentences that stay together, such as one with a name and the next with a pronoun."""

    sentences: list[Words]
    hop: int | None = None
    """Its rank in the proof, if it is part of it."""


@dataclass(slots=True)
class Draft:
    question: Words
    passages: list[Passage]
    answer: Words
    most_facts: int
    leads_nowhere: bool = False
    """To pick the first fact is then neither right nor wrong."""
    garbled: bool = False
    """A word was lost or added, and the answer may no longer follow."""

    @property
    def story(self) -> list[Words]:
        return [sentence for passage in self.passages for sentence in passage.sentences]

    @property
    def facts(self) -> list[int]:
        hops = [passage.hop for passage in self.passages for _ in passage.sentences]
        return [place for _, place in sorted((hop, place) for place, hop in enumerate(hops) if hop is not None)]

    @property
    def proof(self) -> list[Words]:
        story = self.story
        return [story[fact] for fact in self.facts]

    @property
    def last_hop(self) -> int:
        return max((passage.hop or 0 for passage in self.passages), default=0)

    @property
    def can_take_a_fact(self) -> bool:
        return len(self.facts) < self.most_facts


class Material:
    """The training set, what was counted in it, and a source of chance."""

    def __init__(self, lexicon: Lexicon, lessons: Sequence[Lesson], random: Random) -> None:
        self.lexicon, self.lessons, self.random = lexicon, lessons, random
        self.patterns = Patterns(lexicon, lessons)
        self.paraphrases = learn_paraphrases(lexicon, lessons, self.patterns.sequels)
        self._count = itertools.count()

    def new_name(self) -> str:
        return f"#{next(self._count)}"

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def is_sequel(self, sentence: Words) -> bool:
        return self.lexicon.shape(sentence) in self.patterns.sequels

    def is_related(self, draft: Draft, passage: Passage) -> bool:
        return self.lexicon.shape(passage.sentences[0]) in self.patterns.related[self.lexicon.shape(draft.question)]

    def cast_of(self, sentences: Sequence[Words]) -> dict[str, bool]:
        """Each name, and whether an article comes before it: a rough way to tell things from people."""
        known = self.lexicon.numbers
        pairs = (pair for sentence in sentences for pair in itertools.pairwise(("", *sentence)))
        return {word: before == ARTICLE for before, word in pairs if word not in known}

    def bystanders(self, draft: Draft) -> dict[str, bool]:
        """The names of which anything can be said without changing the answer."""
        needed = (self.cast_of(draft.proof).keys() - set(draft.answer)) | set(draft.question)
        return {name: is_thing for name, is_thing in self.cast_of(draft.story).items() if name not in needed}

    def passages(self, story: Sequence[Words], facts: Sequence[int] = ()) -> list[Passage]:
        passages: list[Passage] = []
        for place, sentence in enumerate(story):
            if passages and self.is_sequel(sentence):
                passages[-1].sentences.append(sentence)
            else:
                passages.append(Passage([sentence], facts.index(place) if place in facts else None))
        return passages
