"""How the default memory network copes with what bAbI's test set lacks: new names, long stories, no answer.

python benchmarks/babi.py FOLDER, where FOLDER holds the qa*_test.txt files.
"""

import argparse
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import fmean, median

from doleances.memnet import ask
from doleances.memnet.evaluation import judge
from doleances.memnet.models import load_model
from doleances.memnet.story import WORD, words_of
from doleances.memnet.tasks import Problem, read_tasks

HAYSTACK = 10_000
SYLLABLES = [consonant + vowel for consonant in "bçdfglmnprstvz" for vowel in "aéiouë"]


class Trials:
    def __init__(self, tasks: dict[int, list[Problem]], count: int, weights: Path | None) -> None:
        self.random, self.weights = Random(0), weights
        self.tasks = {task: self.random.sample(some, min(count, len(some))) for task, some in tasks.items()}
        self.known = load_model("default", weights).plain

    def renamed(self, problem: Problem, keep: Sequence[str] = ()) -> Problem:
        """With a made-up word for each person, place and thing, but for those in `keep`."""
        names: dict[str, str] = {}

        def rename(text: str) -> str:
            for word in words_of(text):
                if word not in self.known and word not in keep:
                    names.setdefault(word, "".join(self.random.choices(SYLLABLES, k=4)))
            return WORD.sub(lambda word: names.get(word[0].lower(), word[0]), text)

        story, question = [rename(text) for text in problem.story], rename(problem.question)
        answer = ",".join(names.get(word, word) for word in words_of(problem.answer))
        return replace(problem, sentences=story, question=question, answer=answer)

    def among(self, problem: Problem, others: Sequence[Sequence[str]]) -> Problem:
        """With other passages slipped in at random, but never between a sentence and its pronoun."""
        story = problem.story
        gaps = [at for at, text in enumerate(story) if not {"he", "she", "they"} & set(words_of(text))] + [len(story)]
        before: list[list[str]] = [[] for _ in range(len(story) + 1)]
        for gap, passage in zip(sorted(self.random.choices(gaps, k=len(others))), others, strict=True):
            before[gap] += passage
        sentences = [text for at, slipped in enumerate(before) for text in (*slipped, *story[at : at + 1])]
        facts = tuple(fact + sum(map(len, before[: fact + 1])) for fact in problem.facts)
        return replace(problem, sentences=sentences, told=len(sentences), facts=facts)

    def report(self, title: str, problems: Iterator[Problem], narrowing: str = "index") -> None:
        right, seconds = [], []
        for problem in problems:
            text, start = "\n".join(problem.story), time.perf_counter()
            reply = ask(text, problem.question, narrowing=narrowing, weights=self.weights)
            seconds.append(time.perf_counter() - start)
            right.append(judge(problem, reply)[0] if problem.answer else reply.answer is None)
        slowest = sorted(seconds)[len(seconds) * 99 // 100]
        times = f"{median(seconds) * 1e3:6.1f} ms  {slowest * 1e3:6.1f} ms"
        print(f"{title:<44}{fmean(right):8.2%} of {len(right):>6}  {times}")

    def new_names(self) -> Iterator[Problem]:
        for task, problems in self.tasks.items():
            # Task 20's answers are common knowledge about its places: the thirsty go to the kitchen.
            keep = ("kitchen", "garden", "bedroom") if task == 20 else ()
            yield from (self.renamed(problem, keep) for problem in problems)

    def mixed(self) -> Iterator[Problem]:
        for task, problems in self.tasks.items():
            for problem in problems:
                # Task 15's animals are not renamed, so a second story of them would contradict the first.
                others = self.random.sample([other for other in self.tasks if (task, other) != (15, 15)], 2)
                yield self.among(problem, [self.renamed(self.random.choice(self.tasks[one])).story for one in others])

    def absent(self) -> Iterator[Problem]:
        for problem in (problem for task in (1, 2, 3, 6, 9, 11, 12, 13) for problem in self.tasks[task]):
            person = self.random.choice(["Zoé", "Emily", "Bill", "Gertrude"])
            yield replace(problem, question=f"Where is {person}?", answer="")

    def hidden(self, count: int) -> Iterator[Problem]:
        """Among other people, who carry other things through the very same rooms."""
        rooms = {problem.answer for problem in self.tasks[1]}
        crowd: list[list[str]] = []
        while len(crowd) < HAYSTACK:
            crowd += [[text] for text in self.renamed(self.random.choice(self.tasks[2]), sorted(rooms)).story]
        return (self.among(problem, crowd[:HAYSTACK]) for task in (1, 2) for problem in self.tasks[task][:count])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--count", type=int, default=200, help="questions from each task")
    parser.add_argument("--weights", type=Path)
    options = parser.parse_args()
    trials = Trials(read_tasks(options.folder, "test"), options.count, options.weights)
    print(f"{'':<44}{'right':>8}{'median':>21}{'99th':>11}")
    trials.report("New names, places and things", trials.new_names())
    trials.report("With two other stories mixed in", trials.mixed())
    trials.report("Someone absent: I can't tell", trials.absent())
    trials.report(f"Among {HAYSTACK:,} sentences, index", trials.hidden(options.count // 2))
    trials.report(f"Among {HAYSTACK:,} sentences, clusters", trials.hidden(options.count // 4), "clusters")


if __name__ == "__main__":
    main()
