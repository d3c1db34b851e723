"""What the default network knows of words, and how it groups the others into names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, repeat

from doleances.memnet.story import Words

PADDING, NAME = 0, 1
END, CANNOT_TELL = "<end>", "<cannot tell>"

type Shape = tuple[int, ...]
"""A sentence as word numbers, with `NAME` in the place of every name."""


@dataclass(frozen=True)
class Lexicon:
    """Learned from the training set. Any word that is not in `words` is a name: of a person, a place or a thing."""

    words: list[str]
    """The words that have an embedding."""
    nouns: list[str]
    """Those of them that can also stand where a name does."""
    joiners: list[str]
    """Those that can stand inside a name."""
    answers: list[str]
    """What the network can say without copying it."""

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words, start=NAME + 1)}

    @cached_property
    def grammar(self) -> frozenset[str]:
        """The words that never refer to anything."""
        return frozenset(self.words) - frozenset(self.nouns)

    def shape(self, sentence: Words) -> Shape:
        return tuple(map(self.numbers.get, sentence, repeat(NAME)))

    def names(self, sentence: Words) -> list[str]:
        grammar = self.grammar
        return [word for word in sentence if word not in grammar]

    def group(self, question: Words, story: Sequence[Words]) -> list[Words]:
        """The question, then the story, with each name of several words ("living room") made one word.

        A run of unknown words is one name, unless a part of it stands alone elsewhere: "Zoé ran" is two.
        """
        asked, *told = (list(self._runs(sentence)) for sentence in (question, *story))
        alone = {run for runs in told for run in runs}
        for run in asked:
            if run not in alone:
                found = any(f" {' '.join(run)} " in f" {' '.join(other)} " for other in alone)
                alone.update([run] if found else ((word,) for word in run))
        return [tuple(name for run in runs for name in self._cut(run, alone)) for runs in (asked, *told)]

    def _runs(self, sentence: Words) -> Iterator[Words]:
        unknown = [False, *(word not in self.numbers for word in sentence), False]
        inside = [
            unknown[place + 1] or (word in self.joiners and unknown[place] and unknown[place + 2])
            for place, word in enumerate(sentence)
        ]
        for is_name, pairs in groupby(zip(inside, sentence, strict=True), key=lambda pair: pair[0]):
            run = tuple(word for _, word in pairs)
            yield from [run] if is_name else ((word,) for word in run)

    def _cut(self, run: Words, alone: set[Words]) -> list[str]:
        for place in range(1, len(run)):
            head, tail = run[:place], run[place:]
            if (head in alone or tail in alone) and head[-1] not in self.joiners and tail[0] not in self.joiners:
                return self._cut(head, alone) + self._cut(tail, alone)
        return [" ".join(run)]
