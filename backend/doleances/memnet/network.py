"""What the three networks have in common: how they are asked, what they give back, and how they are stored."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from doleances.files import replacing
from doleances.memnet.layers import Weights
from doleances.memnet.story import Words


@dataclass(frozen=True)
class Look:
    """One hop. Place 0 stands for no sentence at all, and the story follows from place 1."""

    pick: int
    scores: NDArray[np.float32]
    chances: NDArray[np.float32]


@dataclass(frozen=True)
class Reasoning:
    looks: list[Look]
    answers: list[tuple[str | None, float]]
    """The likeliest first, each with its probability. None is "I can't tell"."""
    confidence: float


class Network(Protocol):
    @property
    def capacity(self) -> int:
        """How many sentences the hops can look at."""

    def reason(self, question: Words, story: Sequence[Words], times: Sequence[int]) -> Reasoning:
        """Answer from a story that is not empty. `times` is each sentence's rank before narrowing."""


def likeliest[T](options: Sequence[T], chances: NDArray[np.float32]) -> list[tuple[T, float]]:
    return [(options[place], float(chances[place])) for place in np.argsort(-chances, kind="stable")[:4]]


def save(path: Path, weights: Weights, about: Mapping[str, Any]) -> None:
    with replacing(path) as temporary, temporary.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, about=json.dumps(about), **weights)


def load(path: Path) -> tuple[Weights, dict[str, Any]]:
    with np.load(path) as stored:
        weights = dict(stored)
    return weights, json.loads(weights.pop("about").item())
