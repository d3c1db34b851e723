"""Score a model against the labels of bAbI files."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from doleances.memnet.answering import Reply, ask
from doleances.memnet.story import words_of
from doleances.memnet.tasks import Problem, read_tasks
from doleances.progress import Progress, silent

PASS_MARK = 0.95


@dataclass(frozen=True)
class Score:
    answers: float
    facts: float
    """The share of questions whose picked facts are exactly the labelled ones."""


def judge(problem: Problem, reply: Reply) -> tuple[bool, bool]:
    """Whether the answer is the labelled one, and the facts too. A sentence counts as any other with its text."""
    picked = {problem.sentences[line - 1] for line in reply.supporting_facts}
    return (
        reply.answer is not None and words_of(reply.answer) == words_of(normalize("NFC", problem.answer)),
        picked == {problem.sentences[fact] for fact in problem.facts},
    )


def score(problems: Sequence[Problem], *, model: str = "default", weights: Path | None = None) -> Score:
    verdicts = [
        judge(problem, ask(problem.story, problem.question, model=model, weights=weights)) if problem.told else (0, 0)
        for problem in problems
    ]
    return Score(*(sum(column) / len(problems) for column in zip(*verdicts, strict=True)))


def evaluate(
    folder: Path | str, *, model: str = "default", weights: Path | None = None, progress: Progress = silent
) -> dict[int, Score]:
    """The score of each task that has a `qa*_test.txt` file in the folder."""
    tasks = read_tasks(Path(folder), "test")
    scores: dict[int, Score] = {}
    for task, problems in tasks.items():
        progress(f"Task {task}", len(scores) / len(tasks))
        scores[task] = score(problems, model=model, weights=weights)
    return scores
