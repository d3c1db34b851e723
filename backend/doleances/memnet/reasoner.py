"""Answering with the default network: hop until nothing fits, then speak."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from doleances.memnet import relational
from doleances.memnet.layers import Weights
from doleances.memnet.lexicon import CANNOT_TELL, END, Lexicon
from doleances.memnet.network import Look, Reasoning, likeliest
from doleances.memnet.relational import Memory, Sizes
from doleances.memnet.story import Words

MAX_HOPS = 24
MAX_SLOTS = 10
MAX_SPOKEN = 8
DOUBT = 0.5
"""An answer that is less likely than this, given its facts, is not given."""


class Reasoner:
    capacity = 128

    def __init__(self, weights: Weights, lexicon: Lexicon) -> None:
        self._weights, self._lexicon = weights, lexicon

    def reason(self, question: Words, story: Sequence[Words], times: Sequence[int]) -> Reasoning:
        lexicon = self._lexicon
        sentences = lexicon.group(question, story)
        sizes = Sizes(
            shapes=1 + len(set(map(lexicon.shape, sentences))),
            words=max(map(len, sentences)),
            sentences=len(sentences),
            slots=min(MAX_SLOTS, max(1, *(len(lexicon.names(sentence)) for sentence in sentences))),
        )
        inputs, (numbering,) = relational.pack(lexicon, [sentences], sizes)
        memory = relational.encode(self._weights, inputs)
        looks = self._hop(memory, np.array([-1, *times]))
        sureness = float(np.prod([look.chances[look.pick] for look in looks]))
        trail = [0, *(look.pick for look in looks if look.pick)]
        if len(trail) == 1:
            return Reasoning(looks, [(None, 1.0)], sureness)
        answers = self._speak(relational.reread(self._weights, memory, np.array([trail])), ["", *numbering])
        if answers[0][0] is not None and answers[0][1] < DOUBT:
            answers = [(None, 1 - answers[0][1]), *(answer for answer in answers if answer[0] is not None)]
        return Reasoning(looks, answers, sureness * answers[0][1])

    def _hop(self, memory: Memory, times: np.ndarray) -> list[Look]:
        surveyed = relational.survey(self._weights, memory)
        trail: list[int] = [0]
        looks: list[Look] = []
        while len(looks) < MAX_HOPS:
            scores = relational.fit_scores(self._weights, surveyed, times, np.array([trail]))[0, -1]
            chances = np.exp(relational.pick_chances(scores))
            # Two facts that serve equally well share their chance, and must not lose to stopping for that.
            looks.append(Look(0 if chances[0] > 0.5 else 1 + int(chances[1:].argmax()), scores, chances))
            if not looks[-1].pick:
                break
            trail.append(looks[-1].pick)
        return looks

    def _speak(self, proof: Memory, names: list[str]) -> list[tuple[str | None, float]]:
        """The greedy answer, then the rivals of its first word."""
        options = np.array([*self._lexicon.answers, *(names[number] for number in proof.names.ravel())])
        said = np.zeros((1, 0, len(options)), bool)
        steps: list[list[tuple[str, float]]] = []
        while len(steps) < MAX_SPOKEN and (not steps or steps[-1][0][0] != END):
            chances = np.exp(relational.word_chances(self._weights, proof, said)[0, -1])
            totals: dict[str, float] = defaultdict(float)
            for option, chance in zip(options.tolist(), chances.tolist(), strict=True):
                totals[option] += chance
            steps.append(likeliest(list(totals), np.array(list(totals.values()), np.float32)))
            spelling = options == steps[-1][0][0]
            if spelling[len(self._lexicon.answers) :].any():
                spelling[: len(self._lexicon.answers)] = False
            said = np.concat([said, spelling[None, None]], axis=1)
        words = [step[0][0] for step in steps if step[0][0] != END]
        best = None if CANNOT_TELL in words or not words else ",".join(words)
        rivals = [
            (None if word == CANNOT_TELL else word, chance) for word, chance in steps[0][1:] if word not in ("", END)
        ]
        return [(best, float(np.prod([step[0][1] for step in steps]))), *rivals]
