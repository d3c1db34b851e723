"""The forward pass of the default network.

Names have no embedding. Each one fills a slot of its sentence, and slots that hold the same name exchange messages,
so the network cannot tell Mary from Zoé or a kitchen from a lighthouse: it only follows who is who.

Shapes are given as B problems, N sentences (the question first), K slots, H hops and T distinct shapes of L words.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from doleances.memnet.layers import (
    IMPOSSIBLE,
    Array,
    Weights,
    dense,
    gru,
    log_sigmoid,
    log_softmax,
    namespace,
    normalise,
    relu,
    softmax,
)
from doleances.memnet.lexicon import PADDING, Lexicon, Shape
from doleances.memnet.story import Words

ROUNDS = 2
MAX_ANSWER = 4
"""Words in the longest answer that training shows."""


class Sizes(NamedTuple):
    """What arrays are padded to."""

    shapes: int
    words: int
    sentences: int
    slots: int


class Inputs(NamedTuple):
    shapes: Array
    """(T, L) word numbers. Sentences that differ only by their names are encoded once."""
    places: Array
    """(T, K) where each slot stands in its shape."""
    shape_of: Array
    """(B, N) each sentence's line in `shapes`; 0 is padding."""
    names: Array
    """(B, N, K) a number for each distinct name of a problem; 0 is an empty slot."""


class Memory(NamedTuple):
    sentences: Array
    """(B, N, width)"""
    roles: Array
    """(B, N, K, role width): what each name does in its sentence."""
    names: Array
    """(B, N, K)"""
    present: Array
    """(B, N) false for padding."""


def pack(lexicon: Lexicon, problems: Sequence[Sequence[Words]], sizes: Sizes) -> tuple[Inputs, list[dict[str, int]]]:
    """Arrays for problems that each hold a question and then its story, and the number given to each name."""
    lines: dict[Shape, int] = {(): 0}
    shapes = np.full((sizes.shapes, sizes.words), PADDING, np.int32)
    places = np.zeros((sizes.shapes, sizes.slots), np.int32)
    shape_of = np.zeros((len(problems), sizes.sentences), np.int32)
    names = np.zeros((*shape_of.shape, sizes.slots), np.int32)
    numberings: list[dict[str, int]] = [{} for _ in problems]
    slots: list[list[int]] = [[]]
    for row, (sentences, numbering) in enumerate(zip(problems, numberings, strict=True)):
        for column, sentence in enumerate(sentences):
            shape = lexicon.shape(sentence)
            shape_of[row, column] = line = lines.setdefault(shape, len(lines))
            if line == len(slots):
                slots.append([at for at, word in enumerate(sentence) if word not in lexicon.grammar][: sizes.slots])
                shapes[line, : len(shape)] = shape
                places[line, : len(slots[line])] = slots[line]
            for slot, at in enumerate(slots[line]):
                names[row, column, slot] = numbering.setdefault(sentence[at], len(numbering) + 1)
    return Inputs(shapes, places, shape_of, names), numberings


def encode(weights: Weights, inputs: Inputs) -> Memory:
    """Read each sentence alone, with two convolutions over its words."""
    xp = namespace(weights["words"])
    is_word = (inputs.shapes != PADDING)[..., None]
    words = embedded = weights["words"][inputs.shapes] * is_word
    for layer in ("read.0", "read.1"):
        padded = xp.pad(words, ((0, 0), (1, 1), (0, 0)))
        words = relu(dense(weights, layer, padded[:, :-2], words, padded[:, 2:])) * is_word
    sentences = normalise(dense(weights, "read.sentence", words.max(axis=1)))
    slots = xp.concat([words, embedded], axis=-1)[xp.arange(len(words))[:, None], inputs.places]
    # Being the first name means north in one sentence and south in the next: a product says that, a sum cannot.
    roles = normalise(dense(weights, "read.role", slots)) * (1 + dense(weights, "read.setting", sentences)[:, None])
    roles = normalise(roles)
    return Memory(sentences[inputs.shape_of], roles[inputs.shape_of], inputs.names, inputs.shape_of > 0)


def _same_name(these: Array, those: Array) -> Array:
    """(B, slots of these, slots of those): whether both hold the same name."""
    these, those = these.reshape(len(these), -1, 1), those.reshape(len(those), 1, -1)
    return (these == those) & (these > 0)


def _relate(weights: Weights, name: str, memory: Memory, *, ordered: bool) -> Memory:
    """Let each name hear what the question and the other sentences say of it, earlier and later apart if `ordered`."""
    sentences, roles, names, present = memory
    xp = namespace(sentences)
    batch, count, slots = names.shape
    owner = xp.repeat(xp.arange(count), slots)
    hearer, speaker = owner[:, None], owner[None, :]
    others = [speaker < hearer, speaker > hearer] if ordered else [speaker != hearer]
    same = _same_name(names, names)
    from_question = same[..., :slots].astype(roles.dtype)
    from_facts = [(same & (speaker > 0) & chosen).astype(roles.dtype) for chosen in others]
    for layer in (f"{name}.{turn}" for turn in range(ROUNDS)):
        to_message, to_slot = xp.split(dense(weights, f"{layer}.spread", sentences)[:, :, None], [roles.shape[-1]], -1)
        messages, ears = xp.split(dense(weights, f"{layer}.message", roles), 2, axis=-1)
        messages = relu(messages + to_message).reshape(batch, count * slots, -1)
        # tanh keeps a name that is mentioned fifty times in the range of one mentioned twice.
        heard = [from_question @ messages[:, :slots], *(xp.tanh(links @ messages) for links in from_facts)]
        heard = [part.reshape(roles.shape) for part in heard]
        hidden = dense(weights, f"{layer}.slot", roles, ears * heard[0], *heard)
        hidden = relu(hidden + to_slot) * (names > 0)[..., None]
        mixed = dense(weights, f"{layer}.mix", sentences, hidden.sum(axis=2))
        mixed = relu(mixed + dense(weights, f"{layer}.asked", sentences[:, :1]))
        sentences = normalise(sentences + dense(weights, f"{layer}.sentence", mixed))
        roles = normalise(roles + dense(weights, f"{layer}.role", hidden))
    return Memory(sentences, roles, names, present)


def survey(weights: Weights, memory: Memory) -> Memory:
    """The memory as the hops see it: a sentence knows whether it leads towards what is asked."""
    return _relate(weights, "survey", memory, ordered=False)


def _select(memory: Memory, chosen: Array) -> Memory:
    """The sentences at the (B, H) places given; -1 gives padding."""
    rows = namespace(memory.sentences).arange(len(chosen))[:, None]
    sentences, roles, names, _ = (part[rows, chosen] for part in memory)
    return Memory(sentences, roles, names * (chosen >= 0)[..., None], chosen >= 0)


def fit_scores(weights: Weights, memory: Memory, times: Array, trail: Array) -> Array:
    """(B, H, N) log-odds that a sentence fits as the next fact.

    `trail` (B, H) holds 0, the question, then the picks so far. `times` (N) is each sentence's rank in the story.
    """
    xp = namespace(memory.sentences)
    (batch, count, slots), hops = memory.names.shape, trail.shape[1]
    last = _select(memory, trail)
    state = dense(weights, "hop.last", last.sentences) + dense(weights, "hop.asked", memory.sentences[:, :1])
    state = relu(state + weights["hop.number"][xp.minimum(xp.arange(hops), len(weights["hop.number"]) - 1)])

    same = _same_name(memory.names, last.names).reshape(batch, count * slots, hops, slots).transpose(0, 2, 1, 3)
    tags = (same.astype(state.dtype) @ dense(weights, "hop.tag", last.roles)).reshape(batch, hops, count, slots, -1)
    shared = (tags * dense(weights, "hop.role", memory.roles)[:, None]).sum(axis=3)
    agreement = dense(weights, "hop.key", memory.sentences)[:, None] * dense(weights, "hop.query", state)[:, :, None]
    gap = times - times[trail][..., None]
    when = xp.stack([gap < 0, gap > 0, gap == 1], axis=-1) & (trail > 0)[..., None, None]

    hidden = dense(weights, "hop.pair", shared, agreement, when.astype(state.dtype))
    hidden += dense(weights, "hop.fact", memory.sentences)[:, None] + dense(weights, "hop.state", state)[:, :, None]
    scores = dense(weights, "hop.score", relu(dense(weights, "hop.hidden", relu(hidden))))[..., 0]
    taken = xp.cumsum(trail[..., None] == xp.arange(count), axis=1) > 0
    return xp.where(memory.present[:, None] & ~taken, scores, IMPOSSIBLE)


def pick_chances(scores: Array) -> Array:
    """Log-probabilities of picking each sentence, scanning back from the newest until one fits.

    The scan ends at place 0, the question: reaching it means that nothing fits, and the hops stop.
    """
    xp = namespace(scores)
    is_fact = xp.arange(scores.shape[-1]) > 0
    passed = log_sigmoid(-scores)
    newer_passed = xp.cumsum(passed[..., ::-1], axis=-1)[..., ::-1] - passed
    return newer_passed + log_sigmoid(scores) * is_fact


def reread(weights: Weights, memory: Memory, trail: Array) -> Memory:
    """All that the response may see: the question and the picked facts, as `encode` read them."""
    xp = namespace(memory.sentences)
    picked = _select(memory, trail)
    order = weights["reread.order"][xp.minimum(xp.arange(trail.shape[1]), len(weights["reread.order"]) - 1)]
    return _relate(weights, "reread", picked._replace(sentences=picked.sentences + order), ordered=True)


def word_chances(weights: Weights, proof: Memory, said: Array) -> Array:
    """(B, steps + 1, options) log-probabilities of each next word of the answer, from a GRU.

    The options are the lexicon's answers, then the proof's slots. `said` (B, steps, options) marks the words so far.
    """
    xp = namespace(proof.sentences)
    batch, spoken = len(said), len(weights["say.answers"])
    slots = relu(dense(weights, "say.slot", proof.roles) + dense(weights, "say.fact", proof.sentences)[:, :, None])
    slots = dense(weights, "say.option", slots).reshape(batch, -1, slots.shape[-1])
    options = xp.concat([xp.broadcast_to(weights["say.answers"], (batch, spoken, slots.shape[-1])), slots], axis=1)
    allowed = xp.concat([xp.ones((batch, spoken), bool), proof.names.reshape(batch, -1) > 0], axis=1)
    previous = (said / xp.maximum(said.sum(axis=-1, keepdims=True), 1)) @ options

    total = (relu(dense(weights, "say.pool", proof.sentences)) * proof.present[..., None]).sum(axis=1)
    states = [xp.tanh(dense(weights, "say.start", proof.sentences[:, 0], total))]
    for step in range(said.shape[1]):
        states.append(gru(weights, "say.gru", states[-1], previous[:, step]))
    state = xp.stack(states, axis=1)
    looks = dense(weights, "say.look", state) @ proof.sentences.mT / state.shape[-1] ** 0.5
    seen = softmax(xp.where(proof.present[:, None], looks, IMPOSSIBLE)) @ proof.sentences
    wanted = dense(weights, "say.query", relu(dense(weights, "say.hidden", state, seen)))

    # A name is copied once at most, while a word such as "n" may come twice.
    copied = (xp.cumsum(xp.pad(said, ((0, 0), (1, 0), (0, 0))), axis=1) > 0) & (xp.arange(said.shape[-1]) >= spoken)
    return log_softmax(xp.where(allowed[:, None] & ~copied, wanted @ options.mT / state.shape[-1] ** 0.5, IMPOSSIBLE))
