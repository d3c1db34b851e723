"""Learn from the labels which words carry meaning, and which only refer to someone or something."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from doleances.memnet.lexicon import CANNOT_TELL, END, NAME, Lexicon
from doleances.memnet.story import words_of
from doleances.memnet.tasks import Problem

type Tasks = Mapping[int, Sequence[Problem]]

_MOSTLY = 0.8


def words_in(tasks: Tasks) -> list[str]:
    """Every word of the stories and questions."""
    texts = {text for problems in tasks.values() for problem in problems for text in (problem.question, *problem.story)}
    return sorted({word for text in texts for word in words_of(text)})


def learn_lexicon(tasks: Tasks) -> Lexicon:
    """A name is a word that ties proofs together, yet that no task needs in all its proofs."""
    ties: set[str] = set()
    constant: set[str] = set()
    for problems in tasks.values():
        used: Counter[str] = Counter()
        repeated: Counter[str] = Counter()
        for problem in problems:
            proof = (problem.question, problem.answer, *(problem.sentences[fact] for fact in problem.facts))
            counts = Counter(word for text in proof for word in set(words_of(text)))
            used.update(counts.keys())
            repeated.update(word for word, count in counts.items() if count > 1)
        usual = {word for word, count in used.items() if count == len(problems)}
        ties |= {word for word, count in used.items() if repeated[word] > _MOSTLY * count} - usual
        constant |= usual
    words = [word for word in words_in(tasks) if word not in ties - constant]
    lexicon = Lexicon(words, nouns=[], joiners=sorted(ties & constant), answers=[])
    return replace(lexicon, nouns=_nouns(lexicon, tasks), answers=[END, CANNOT_TELL, *_spoken(tasks)])


def _nouns(lexicon: Lexicon, tasks: Tasks) -> list[str]:
    """Known words that stand where an otherwise identical sentence has a name."""
    texts = {text for problems in tasks.values() for problem in problems for text in problem.story}
    shapes = {lexicon.shape(lexicon.group(words_of(text), [words_of(text)])[0]) for text in texts}
    numbers = {
        number
        for shape in shapes
        for place, number in enumerate(shape)
        if (*shape[:place], NAME, *shape[place + 1 :]) in shapes
    }
    return [word for word, number in lexicon.numbers.items() if number in numbers]


def _spoken(tasks: Tasks) -> list[str]:
    """Answer words that cannot always be copied from the facts."""
    return sorted(
        {
            word
            for problems in tasks.values()
            for problem in problems
            for word in words_of(problem.answer)
            if not any(word in words_of(problem.sentences[fact]) for fact in problem.facts)
        }
    )
