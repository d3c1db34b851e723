"""Ask a question about a story."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from doleances.errors import DoleancesError, NotFoundError
from doleances.memnet.layers import IMPOSSIBLE
from doleances.memnet.models import Model, load_model
from doleances.memnet.narrowing import NARROWINGS, narrow
from doleances.memnet.network import Look, Reasoning
from doleances.memnet.story import MAX_WORDS, WORD, Words, split_story, tidy, words_of_all

CANDIDATES = 4


@dataclass(frozen=True)
class Candidate:
    sentence: int
    """Its place among the story's sentences, from 0."""
    line: int
    """Its line in the story, from 1. A line may hold several sentences."""
    text: str
    score: float
    chance: float


@dataclass(frozen=True)
class Hop:
    picked: Candidate | None
    """None where no sentence fitted."""
    chance: float
    runners_up: list[Candidate]


@dataclass(frozen=True)
class Reply:
    answer: str | None
    """None when the model cannot tell. A list is joined by commas."""
    supporting_facts: list[int]
    """Line numbers from 1, in the order picked."""
    confidence: float
    hops: list[Hop]
    other_answers: dict[str, float]
    unknown_words: list[str]
    """Those that training never saw, in the question and in the sentences that the hops looked at."""
    sentences: int
    considered: list[int]
    """The places of the sentences that were left for the hops, after narrowing."""


def ask(
    story: str | Sequence[str],
    question: str,
    *,
    model: str = "default",
    narrowing: str = "index",
    without: Collection[int] = (),
    weights: Path | None = None,
) -> Reply:
    """Answer a question about a story, given as a text or as its lines.

    `without` switches sentences off, by their place from 0. `weights` is a folder that `train` wrote.
    """
    trained = load_model(model, weights)
    if narrowing not in NARROWINGS:
        raise NotFoundError(f"There is no narrowing named {narrowing!r}. Choose among {', '.join(NARROWINGS)}.")
    sentences = split_story(story if isinstance(story, str) else "\n".join(line.rstrip("\r\n") for line in story))
    off = set(without)
    places = [place for place in range(len(sentences)) if place not in off]
    texts = [tidy(question).partition("?")[0], *(sentences[place][1] for place in places)]
    asked, *told = words_of_all(texts, trained.reserved)
    _check(asked, told, [sentences[place][0] for place in places], is_empty=not sentences)

    kept, reasoning = _reason(trained, asked, told, narrowing)
    shown = [(places[rank], *sentences[places[rank]]) for rank in kept]
    hops = [_hop(look, shown) for look in reasoning.looks]
    (answer, _), *others = reasoning.answers
    picked = {hop.picked.sentence: hop.picked for hop in hops if hop.picked}
    sources = [fact.text for fact in picked.values()]
    words = dict.fromkeys(word for sentence in (asked, *(told[rank] for rank in kept)) for word in sentence)
    return Reply(
        answer=answer and _as_written(answer, sources),
        supporting_facts=list(dict.fromkeys(fact.line for fact in picked.values())) if answer else [],
        confidence=min(1.0, reasoning.confidence),
        hops=hops,
        other_answers={_as_written(other, sources): chance for other, chance in others if other},
        unknown_words=[word for word in words if word not in trained.seen],
        sentences=len(sentences),
        considered=[places[rank] for rank in kept],
    )


def _check(question: Words, story: Sequence[Words], lines: Sequence[int], *, is_empty: bool) -> None:
    if is_empty:
        raise DoleancesError("The story is empty. Write one sentence a line.")
    if not question:
        raise DoleancesError("The question is empty. Ask one, such as: Where is Mary?")
    if len(question) > MAX_WORDS:
        raise DoleancesError(f"The question has {len(question):,} words. Shorten it to {MAX_WORDS} at most.")
    for line, sentence in zip(lines, story, strict=True):
        if len(sentence) > MAX_WORDS:
            raise DoleancesError(f"Line {line} has a sentence of over {MAX_WORDS} words. Write one sentence a line.")


def _reason(model: Model, question: Words, story: Sequence[Words], narrowing: str) -> tuple[list[int], Reasoning]:
    network, kept = model.network, list(range(len(story)))
    if len(story) > network.capacity:
        kept = narrow(question, story, NARROWINGS[narrowing](story), limit=network.capacity, plain=model.plain)
    if not kept:
        return kept, Reasoning([], [(None, 1.0)], 1.0)
    return kept, network.reason(question, [story[rank] for rank in kept], kept)


def _hop(look: Look, shown: Sequence[tuple[int, int, str]]) -> Hop:
    def candidate(place: int) -> Candidate:
        return Candidate(*shown[place - 1], float(look.scores[place]), float(look.chances[place]))

    ranked = np.argsort(-look.scores, kind="stable").tolist()
    rivals = [place for place in ranked if place not in (0, look.pick) and look.scores[place] > IMPOSSIBLE]
    picked = candidate(look.pick) if look.pick else None
    return Hop(picked, float(look.chances[look.pick]), [candidate(place) for place in rivals[: CANDIDATES - 1]])


def _as_written(answer: str, facts: Sequence[str]) -> str:
    """Give names the capitals that the story gives them."""
    spelling = {word.lower(): word for fact in reversed(facts) for word in WORD.findall(fact)}
    return WORD.sub(lambda word: spelling.get(word[0], word[0]), answer)
