"""Training the default network, with the supporting facts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from doleances.memnet import relational as network
from doleances.memnet.layers import IMPOSSIBLE, Array, Weights
from doleances.memnet.lexicon import END, NAME, Lexicon
from doleances.memnet.relational import MAX_ANSWER, Inputs, Sizes
from doleances.memnet.training.augmentation import Draft, Material, vary
from doleances.memnet.training.fitting import Descent, Parameters, initial_weights
from doleances.memnet.training.lessons import Lesson, lessons_from, shortcuts
from doleances.memnet.training.vocabulary import Tasks

WORD, WIDTH, ROLE, SLOT, HIDDEN = 32, 64, 32, 48, 96


class Bucket(NamedTuple):
    """JAX compiles once for each size of batch, so there are only two."""

    problems: int
    hops: int
    sizes: Sizes


SHORT = Bucket(40, 5, Sizes(shapes=160, words=12, sentences=14, slots=4))
LONG = Bucket(14, 9, Sizes(shapes=128, words=12, sentences=37, slots=4))


class Batch(NamedTuple):
    inputs: Inputs
    trail: Array
    """(B, H) 0, then the facts in order, then -1."""
    graded: Array
    """(B, H) the hops that count in the loss."""
    answer: Array
    """(B, steps, options) every option that spells each word of the answer."""


def _initial(lexicon: Lexicon, seed: int) -> Parameters:
    layers = {
        "read.0": (3 * WORD, WIDTH),
        "read.1": (3 * WIDTH, WIDTH),
        "read.sentence": (WIDTH, WIDTH),
        "read.role": (WIDTH + WORD, ROLE),
        "read.setting": (WIDTH, ROLE),
        **{f"hop.{name}": (WIDTH, WIDTH) for name in ("last", "asked", "fact", "state")},
        **{f"hop.{name}": (ROLE, ROLE) for name in ("tag", "role")},
        **{f"hop.{name}": (WIDTH, ROLE) for name in ("key", "query", "hidden")},
        "hop.pair": (2 * ROLE + 3, WIDTH),
        "hop.score": (ROLE, 1),
        **{f"say.{name}": (WIDTH, WIDTH) for name in ("fact", "option", "pool", "look")},
        "say.slot": (ROLE, WIDTH),
        "say.start": (2 * WIDTH, WIDTH),
        "say.gru.gates": (2 * WIDTH, 2 * WIDTH),
        "say.gru.update": (2 * WIDTH, WIDTH),
        "say.hidden": (2 * WIDTH, HIDDEN),
        "say.query": (HIDDEN, WIDTH),
    }
    for name, channels in (("survey", 2), ("reread", 3)):
        for layer in (f"{name}.{turn}" for turn in range(network.ROUNDS)):
            layers |= {
                f"{layer}.spread": (WIDTH, ROLE + SLOT),
                f"{layer}.message": (ROLE, 2 * ROLE),
                f"{layer}.slot": ((2 + channels) * ROLE, SLOT),
                f"{layer}.mix": (WIDTH + SLOT, HIDDEN),
                f"{layer}.asked": (WIDTH, HIDDEN),
                f"{layer}.sentence": (HIDDEN, WIDTH),
                f"{layer}.role": (SLOT, ROLE),
            }
    tables = {
        "words": (NAME + 1 + len(lexicon.words), WORD),
        "hop.number": (5, WIDTH),
        "reread.order": (LONG.hops, WIDTH),
        "say.answers": (len(lexicon.answers), WIDTH),
    }
    weights = initial_weights(seed, layers=layers, tables=tables, spread=0.5)
    weights["hop.score.bias"] -= 2  # Few sentences fit.
    return weights


def _loss(weights: Weights, batch: Batch) -> Array:
    memory = network.encode(weights, batch.inputs)
    times = jnp.arange(memory.names.shape[1])
    picks = network.pick_chances(network.fit_scores(weights, network.survey(weights, memory), times, batch.trail))
    wanted = jnp.maximum(jnp.pad(batch.trail[:, 1:], ((0, 0), (0, 1))), 0)
    picking = (picks * (wanted[..., None] == times) * batch.graded[..., None]).sum(axis=(1, 2))

    words = network.word_chances(weights, network.reread(weights, memory, batch.trail), batch.answer[:, :-1])
    saying = jax.nn.logsumexp(jnp.where(batch.answer, words, IMPOSSIBLE), axis=-1)
    return -picking - (saying * batch.answer.any(axis=-1)).sum(axis=1)


def _batch(lexicon: Lexicon, drafts: Sequence[Draft], bucket: Bucket) -> Batch:
    inputs, numberings = network.pack(lexicon, [[draft.question, *draft.story] for draft in drafts], bucket.sizes)
    spoken = len(lexicon.answers)
    trail = np.full((len(drafts), bucket.hops), -1, np.int32)
    answer = np.zeros((len(drafts), MAX_ANSWER + 1, spoken + bucket.hops * bucket.sizes.slots), bool)
    for row, (draft, numbering) in enumerate(zip(drafts, numberings, strict=True)):
        places = [0, *(fact + 1 for fact in draft.facts)]
        trail[row, : len(places)] = places
        slots = inputs.names[row, places].ravel()
        for step, word in enumerate((*draft.answer, END) if len(places) > 1 else ()):
            answer[row, step, spoken : spoken + len(slots)] = slots == numbering.get(word, -1)
            if not answer[row, step].any():
                answer[row, step, lexicon.answers.index(word)] = True
    graded = trail >= 0
    graded[:, 0] = [not draft.leads_nowhere for draft in drafts]
    return Batch(inputs, trail, graded, answer)


class _Syllabus:
    """Draws lessons, more often from the tasks that go badly and, within a task, from its rare kinds."""

    def __init__(self, tasks: Sequence[Sequence[Lesson]], lexicon: Lexicon, random: Random) -> None:
        self._random = random
        self._struggle = [1.0] * len(tasks)
        self._pools: dict[tuple[int, Bucket], tuple[list[Lesson], list[float]]] = {}
        for task, lessons in enumerate(tasks):
            for bucket in (SHORT, LONG):
                fitting = [lesson for lesson in lessons if len(lesson.facts) < bucket.hops]
                kinds = [
                    (len(one.facts), *(word * (word in lexicon.answers) for word in one.answer)) for one in fitting
                ]
                counts = Counter(kinds)
                self._pools[task, bucket] = fitting, list(accumulate(counts[kind] ** -0.5 for kind in kinds))

    def draw(self, bucket: Bucket) -> Iterator[tuple[int, Lesson]]:
        floor = 0.5 * sum(self._struggle) / len(self._struggle)
        shares = [floor + struggle for struggle in self._struggle]
        for task in self._random.choices(range(len(shares)), shares, k=bucket.problems):
            lessons, bounds = self._pools[task, bucket]
            yield task, self._random.choices(lessons, cum_weights=bounds)[0]

    def note(self, task: int, loss: float) -> None:
        self._struggle[task] += 0.005 * (min(loss, 1) - self._struggle[task])


def _draw(material: Material, syllabus: _Syllabus, bucket: Bucket) -> list[tuple[int, Draft]]:
    """Drafts for one batch, each with its task. The few batches that have too many shapes are drawn again."""
    while True:
        drawn = [(task, vary(material, one, bucket.sizes, bucket.hops - 1)) for task, one in syllabus.draw(bucket)]
        shapes = {material.lexicon.shape(sentence) for _, draft in drawn for sentence in (draft.question, *draft.story)}
        if len(shapes) < bucket.sizes.shapes:
            return drawn


def fit(tasks: Tasks, lexicon: Lexicon, *, steps: int, seed: int) -> Iterator[Descent]:
    """Train, pausing after each step."""
    random = Random(seed)
    by_task = [lessons_from(lexicon, problems) for problems in tasks.values()]
    if one_step := shortcuts(lexicon, [lesson for task in by_task for lesson in task]):
        by_task.append(one_step)
    material = Material(lexicon, [lesson for task in by_task for lesson in task], random)
    syllabus = _Syllabus(by_task, lexicon, random)
    descent = Descent(_initial(lexicon, seed), _loss, steps=steps, rate=3e-3, decay=0.03)
    for step in range(steps):
        bucket = LONG if step % 4 == 3 else SHORT
        drawn = _draw(material, syllabus, bucket)
        losses = descent.step(_batch(lexicon, [draft for _, draft in drawn], bucket))
        for (task, draft), loss in zip(drawn, losses.tolist(), strict=True):
            if not draft.garbled:
                syllabus.note(task, loss)
        yield descent
