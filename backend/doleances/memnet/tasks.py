"""bAbI's files: numbered lines, where a question carries its answer and its supporting facts."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from doleances.errors import DoleancesError, NotFoundError

_LINE = re.compile(r"(\d{1,9}) +([^\t]+)(?:\t([^\t]+)(?:\t([\d ]+))?)?")
_FILE_NAME = re.compile(r"qa(\d+)_")


@dataclass(frozen=True, slots=True)
class Problem:
    """A labelled question."""

    sentences: list[str]
    """The whole story, shared by its questions."""
    told: int
    """How many of its sentences come before the question."""
    question: str
    answer: str
    facts: tuple[int, ...]
    """Places in the story, from 0, in the order of reasoning."""

    @property
    def story(self) -> list[str]:
        return self.sentences[: self.told]


def parse_problems(text: str, name: str) -> list[Problem]:
    """The questions in the text of a bAbI file. `name` is for messages."""
    problems = []
    sentences: list[str] = []
    places: dict[int, int] = {}
    for number, line in enumerate(text.splitlines(), start=1):
        if not line.strip():
            continue
        if not (parts := _LINE.fullmatch(line.strip())):
            raise DoleancesError(
                f"Line {number} of {name} is not in bAbI's format. Write a number and a sentence, or a number, "
                "a question, a tab, the answer, a tab and the numbers of its facts."
            )
        label, sentence, answer, cited = parts.groups("")
        if int(label) == 1:
            sentences, places = [], {}
        if not answer:
            places[int(label)] = len(sentences)
            sentences.append(sentence.strip())
            continue
        facts = tuple(places.get(int(fact[:10]), -1) for fact in cited.split())
        if -1 in facts:
            raise DoleancesError(f"Line {number} of {name} cites a fact that is not in its story. Check its numbers.")
        problems.append(Problem(sentences, len(sentences), sentence.strip(), answer.strip(), facts))
    if not problems:
        raise DoleancesError(f"{name} holds no question. In a bAbI file a tab and the answer follow each question.")
    return problems


def read_tasks(folder: Path, part: Literal["train", "test"]) -> dict[int, list[Problem]]:
    """The problems of each task in a folder of bAbI files, by task number."""
    files = {int(found[1]): path for path in folder.glob(f"qa*_{part}.txt") if (found := _FILE_NAME.match(path.name))}
    if not files:
        raise NotFoundError(f"{folder} holds no qa*_{part}.txt file. Give the folder 'en' of the bAbI archive.")
    return {
        task: parse_problems(path.read_text(encoding="utf-8-sig", errors="replace"), path.name)
        for task, path in sorted(files.items())
    }
