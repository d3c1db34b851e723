"""`doleances babi`."""

import json
from dataclasses import asdict
from pathlib import Path
from statistics import fmean

import chardet
import click

from doleances import memnet
from doleances.cli.terminal import notify, one_line, progress_bar, say
from doleances.memnet.evaluation import PASS_MARK
from doleances.memnet.narrowing import NARROWINGS
from doleances.memnet.story import MAX_CHARACTERS

_FOLDER = click.Path(path_type=Path, file_okay=False)
_model_option = click.option("--model", type=click.Choice(memnet.MODELS), default="default", show_default=True)
_weights_option = click.option("--weights", type=_FOLDER, help="A folder that `train` wrote, in place of ours.")
_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.group()
def babi() -> None:
    """Ask memory networks about short English stories."""


@babi.command()
@click.option("--story", type=click.Path(path_type=Path), required=True, help="One sentence a line.")
@click.option("--question", required=True)
@_model_option
@click.option("--narrowing", type=click.Choice(list(NARROWINGS)), default="index", help="For a long story.")
@_weights_option
@_json_option
def ask(story: Path, question: str, model: str, narrowing: str, weights: Path | None, as_json: bool) -> None:
    """Answer a question about a story, and show the facts used."""
    with story.open("rb") as file:
        data = file.read(4 * MAX_CHARACTERS + 4)
    text = data.decode(
        chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"] or "utf-8", "replace"
    )
    reply = memnet.ask(text, question, model=model, narrowing=narrowing, weights=weights)
    if as_json:
        say(json.dumps({"answer": reply.answer, "supporting_facts": reply.supporting_facts}))
        return
    if reply.answer is None:
        say("I can't tell.")
        return
    say(f"{reply.answer} (confidence {reply.confidence:.0%})")
    for number, hop in enumerate(reply.hops, start=1):
        if hop.picked:
            say(f"  hop {number}, line {hop.picked.line}: {one_line(hop.picked.text)}")


@babi.command()
@click.argument("folder", type=_FOLDER)
@_model_option
@_weights_option
@_json_option
def evaluate(folder: Path, model: str, weights: Path | None, as_json: bool) -> None:
    """Score a model on the qa*_test.txt files of FOLDER."""
    with progress_bar() as progress:
        scores = memnet.evaluate(folder, model=model, weights=weights, progress=progress)
    if as_json:
        say(json.dumps({"tasks": {task: asdict(score) for task, score in scores.items()}}))
        return
    say("task  answers    facts")
    for task, score in scores.items():
        say(f"{task:>4}  {score.answers:>7.1%}  {score.facts:>7.1%}")
    answers, facts = [score.answers for score in scores.values()], [score.facts for score in scores.values()]
    say(f"mean  {fmean(answers):>7.2%}  {fmean(facts):>7.2%}")
    say(f"{sum(share >= PASS_MARK for share in answers)} of {len(scores)} tasks passed ({PASS_MARK:.0%} of answers)")


@babi.command()
@click.argument("folder", type=_FOLDER)
@click.option("--out", type=_FOLDER, required=True, help="The folder to write the weights in.")
@click.option("--model", "models", type=click.Choice(memnet.MODELS), multiple=True, help="All three by default.")
@click.option("--seed", type=click.IntRange(min=0), default=0, show_default=True)
@click.option("--steps", type=click.IntRange(min=1), help="As many as for the shipped weights by default.")
def train(folder: Path, out: Path, models: tuple[str, ...], seed: int, steps: int | None) -> None:
    """Train on the qa*_train.txt files of FOLDER. Needs the `train` extra."""
    from doleances.memnet import training

    for model in models or memnet.MODELS:
        with progress_bar() as progress:
            path = training.train(folder, out, model=model, seed=seed, steps=steps, progress=progress)
        notify(f"Wrote {path}")
