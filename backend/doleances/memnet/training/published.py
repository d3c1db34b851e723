"""Training the two published networks."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple

import jax.numpy as jnp
import numpy as np

from doleances.memnet import memn2n, memnn
from doleances.memnet.bags import bags_of
from doleances.memnet.layers import Array, Weights, log_softmax, relu
from doleances.memnet.lexicon import Lexicon
from doleances.memnet.story import Words
from doleances.memnet.training.augmentation.recasting import recast
from doleances.memnet.training.fitting import Descent, initial_weights
from doleances.memnet.training.lessons import Lesson, lessons_from
from doleances.memnet.training.vocabulary import Tasks, words_in

BATCH = 32
MARGIN = 5.0
"""Only the scale of the scores depends on it. At 5, their softmax reads sensibly."""
EMPTY_SHARE = 0.1
LINEAR_SHARE = 0.3
CASTS = 10
"""MemN2N learns each problem with this many shuffles of its names, or it would learn them by heart."""


class Rows(NamedTuple):
    """Problems, a row each."""

    sentences: Array
    """The question, then the newest sentences in story order, as lines of the table of bags; 0 is padding."""
    trail: Array
    answer: Array


def vocabulary_of(tasks: Tasks, *, lists: bool) -> list[str]:
    """The words, and the answers. With `lists`, each list answer is one more word."""
    answers = {problem.answer.lower() for problems in tasks.values() for problem in problems}
    return sorted({*words_in(tasks), *",".join(answers).split(","), *(answers if lists else ())})


def _tabulate(lessons: Iterable[Lesson], vocabulary: list[str], capacity: int) -> tuple[Array, Rows]:
    lines: dict[Words, int] = {(): 0}
    numbers = {word: number for number, word in enumerate(vocabulary)}
    sentences, trails, answers = [], [], []
    for lesson in lessons:
        story = lesson.story[-capacity:]
        row = [lines.setdefault(sentence, len(lines)) for sentence in (lesson.question, *story)]
        sentences.append(row + [0] * (capacity - len(story)))
        places = [place for fact in lesson.facts if (place := fact + 1 - len(lesson.story) + len(story)) > 0]
        trails.append([0, *places, *[-1] * memnn.HOPS][: memnn.HOPS + 1])
        answers.append(numbers.get(",".join(lesson.answer), numbers[lesson.answer[0]]))
    table = bags_of(vocabulary, [tuple(" ".join(sentence).split()) for sentence in lines])
    return table, Rows(*(np.array(column, np.int32) for column in (sentences, trails, answers)))


def _batches(rows: Rows, steps: int, random: np.random.Generator) -> Iterator[Rows]:
    """Problems of like length go together, since most stories are far shorter than the memory."""
    short = rows.sentences[:, 16] == 0
    pools = [(np.flatnonzero(short), 16), (np.flatnonzero(~short), None)]
    for _ in range(steps):
        pool, width = pools[int(random.random() >= short.mean())]
        chosen = random.choice(pool, BATCH)
        yield Rows(rows.sentences[chosen, :width], rows.trail[chosen], rows.answer[chosen])


def fit_memnn(tasks: Tasks, lexicon: Lexicon, vocabulary: list[str], *, steps: int, seed: int) -> Iterator[Descent]:
    """Train with the margin ranking loss on each hop and on the response, pausing after each step."""
    lessons = [lesson for problems in tasks.values() for lesson in lessons_from(lexicon, problems)]
    table, rows = _tabulate(lessons, vocabulary, memnn.CAPACITY)

    def loss(weights: Weights, batch: Rows) -> Array:
        bags = jnp.asarray(table[:, 0])[batch.sentences]
        places = jnp.arange(bags.shape[1])
        scores, gain = memnn.fact_scores(weights, bags, places, batch.trail)
        wanted = jnp.maximum(batch.trail[:, 1:, None], 0)
        handicap = gain[..., None] * jnp.sign(places - wanted) * (places > 0) * (wanted > 0)
        taken = (jnp.cumsum(batch.trail[:, :-1, None] == places, axis=1) > 0) & (places > 0)
        rivals = (batch.sentences > 0)[:, None] & (places != wanted) & ~taken & (batch.trail[:, :-1, None] >= 0)
        facts = relu(MARGIN + scores + handicap - jnp.take_along_axis(scores, wanted, axis=-1)) * rivals

        words, answer = memnn.word_scores(weights, bags, batch.trail), batch.answer[:, None]
        response = relu(MARGIN + words - jnp.take_along_axis(words, answer, axis=-1))
        response *= jnp.arange(len(vocabulary)) != answer
        return facts.max(axis=-1).sum(axis=-1) + response.max(axis=-1)

    width, sources, size = 64, memnn.HOPS + 1, len(vocabulary)
    tables = {
        "sources": (sources, sources, size, width),
        "facts": (width, sources * size),
        "times": (width, memnn.TIME_FEATURES),
        "words": (width, size),
        "matches": (width, sources),
    }
    weights = initial_weights(seed, layers={}, tables=tables, spread=0.1)
    descent = Descent(weights, loss, steps=steps, rate=5e-3, decay=0.03)
    for batch in _batches(rows, steps, np.random.default_rng(seed)):
        descent.step(batch)
        yield descent


def fit_memn2n(tasks: Tasks, lexicon: Lexicon, vocabulary: list[str], *, steps: int, seed: int) -> Iterator[Descent]:
    """Train from the answers alone, with a linear start and random empty memories, pausing after each step."""
    by_task, chance = [lessons_from(lexicon, problems) for problems in tasks.values()], Random(seed)
    lessons = (lesson for task in by_task for _ in range(CASTS) for lesson in recast(lexicon, task, chance))
    table, rows = _tabulate(lessons, vocabulary, memn2n.CAPACITY)

    def loss(weights: Weights, batch: tuple[Rows, Array, Array]) -> Array:
        (sentences, _, answer), ages, linear = batch
        bags = jnp.asarray(table.reshape(len(table), -1))
        words, _ = memn2n.forward(weights, bags[sentences[:, 0]], bags[sentences[:, 1:]], ages, linear=linear)
        return -jnp.take_along_axis(log_softmax(words), answer[:, None], axis=-1)[:, 0]

    width, oldest = 64, memn2n.CAPACITY + 10
    tables = {"words": (memn2n.HOPS + 1, len(vocabulary), width), "ages": (memn2n.HOPS + 1, oldest, width)}
    weights = initial_weights(seed, layers={}, tables=tables, spread=0.1)
    descent = Descent(weights, loss, steps=steps, rate=5e-3, decay=0.05)
    random = np.random.default_rng(seed)
    for step, batch in enumerate(_batches(rows, steps, random)):
        present = batch.sentences[:, 1:] > 0
        # An empty memory after a sentence makes that sentence, and all before it, one step older.
        strides = present * (1 + (random.random(present.shape) < EMPTY_SHARE))
        ages = np.where(present, np.minimum(np.cumsum(strides[:, ::-1], axis=1)[:, ::-1], oldest) - 1, -1)
        descent.step((batch, ages, step < LINEAR_SHARE * steps))
        yield descent
