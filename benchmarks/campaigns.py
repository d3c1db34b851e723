"""Plant edited copies among real answers, and measure how well they are found.

python benchmarks/campaigns.py DATA/grand-debat/answers.parquet [--seed N]
"""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
import polars as pl

from doleances.campaigns import find_campaigns
from doleances.embedding.model import load_model
from doleances.pipeline.models import BUILT_IN
from doleances.text.lexicon import read_tokens
from doleances.text.splitting import split

BACKGROUND = 20_000
SIZES = (30, 30, 30, 30, 50, 50, 100, 100, 300, 1000)
LENGTHS = ((10, 11), (12, 14), (15, 24), (25, 49), (50, 200))
GREETINGS = ("Bonjour,", "Madame, Monsieur,", "Monsieur le Président de la République,", "Bonsoir à tous.")
ENDINGS = ("", "Merci.", "Cordialement", "Merci de votre attention, un citoyen en colère.")

type Edit = Callable[[list[str], list[str], random.Random], list[str]]


def replace_a_tenth(words: list[str], vocabulary: list[str], rng: random.Random) -> list[str]:
    changed = set(rng.sample(range(len(words)), len(words) // 10))
    return [rng.choice(vocabulary) if place in changed else word for place, word in enumerate(words)]


def change_up_to_a_tenth(words: list[str], vocabulary: list[str], rng: random.Random) -> list[str]:
    """Replace, drop, add or misspell."""
    edited = list(words)
    for _ in range(rng.randint(0, len(words) // 10)):
        place, other = rng.randrange(len(edited)), rng.choice(vocabulary)
        word = edited[place]
        edited[place : place + 1] = rng.choice([[other], [], [word, other], [word[1:] + word[0]]])
    return edited


def greet(words: list[str], vocabulary: list[str], rng: random.Random) -> list[str]:
    return [rng.choice(GREETINGS), *words, rng.choice(ENDINGS)]


def replace_and_greet(words: list[str], vocabulary: list[str], rng: random.Random) -> list[str]:
    return greet(replace_a_tenth(words, vocabulary, rng), vocabulary, rng)


def campaign_of_each(answers: list[str]) -> np.ndarray:
    rows = pl.DataFrame({"answer": answers})
    texts = rows.group_by("answer", maintain_order=True).len()
    tokens = read_tokens(split(texts["answer"]), load_model(BUILT_IN / "fr").lexicon)
    numbers, _ = find_campaigns(tokens, texts["len"].to_numpy(), np.zeros(len(texts), bool))
    return rows.join(texts.with_columns(campaign=numbers), on="answer", maintain_order="left")["campaign"].to_numpy()


def measure(pool: list[str], lengths: tuple[int, int], edit: Edit, rng: random.Random) -> tuple[float, float]:
    """Precision and recall. A copy is found only if it is in the campaign that holds most of its fellows."""
    answers = rng.sample(pool, BACKGROUND)
    already = campaign_of_each(answers) > 0
    vocabulary = " ".join(answers).split()
    fitting = [words for text in rng.sample(pool, 50_000) if lengths[0] <= len(words := text.split()) <= lengths[1]]
    for words, size in zip(fitting, SIZES, strict=False):
        answers += [" ".join(edit(words, vocabulary, rng)) for _ in range(size)]
    real, *planted = np.split(campaign_of_each(answers), np.cumsum([BACKGROUND, *SIZES[:-1]]))
    found = sum(np.bincount(copies)[1:].max(initial=0) for copies in planted)
    flagged = np.count_nonzero(real[~already]) + sum(np.count_nonzero(copies) for copies in planted)
    return found / flagged, found / sum(SIZES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    pool, rng = pl.read_parquet(arguments.answers)["answer"].to_list(), random.Random(arguments.seed)
    for edit in (change_up_to_a_tenth, replace_a_tenth, greet, replace_and_greet):
        scores = (measure(pool, lengths, edit, rng) for lengths in LENGTHS)
        print(f"{edit.__name__:22}", *(f"{precision:.3f} / {recall:.3f}" for precision, recall in scores), sep="   ")


if __name__ == "__main__":
    main()
