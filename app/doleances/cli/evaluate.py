"""`doleances evaluate`."""

import json
import tempfile
from dataclasses import asdict
from importlib.util import find_spec
from pathlib import Path

import click
import polars as pl

from doleances import api
from doleances.cli.options import dataset_option, question_option, settings_options, workspace_option
from doleances.cli.terminal import notify, one_line, progress_bar, say
from doleances.explore import answers_table
from doleances.pipeline.evaluation import FOLDS, Agreement, agreements, probe, read_coded
from doleances.settings import ENCODERS, Settings
from doleances.workspace import MapInfo, Workspace


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--answers", default="answer", show_default=True, metavar="COLUMN", help="The answers' column in FILE.")
@click.option("--codes", default="labels", show_default=True, metavar="COLUMN", help="Your codes, joined by |.")
@click.option("--alone", is_flag=True, help="Map FILE's own answers, in place of checking a map of the workspace.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@question_option
@dataset_option
@settings_options
@workspace_option
def evaluate(
    file: Path,
    answers: str,
    codes: str,
    alone: bool,
    as_json: bool,
    question: str | None,
    dataset: str | None,
    settings: Settings,
    workspace: Workspace,
) -> None:
    """Compare the themes with a sample that you coded, and the encoders by a linear probe."""
    coded = read_coded(file, answers=answers, codes=codes)
    if alone or not workspace.maps():
        notify("Mapping the file's own answers.")
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, progress_bar() as progress:
            maps = api.build(file, workspace=folder, questions=answers, settings=settings, progress=progress)
            exported = _exported(Workspace(Path(folder)), maps, coded)
    else:
        exported = _exported(workspace, workspace.select_maps(question, dataset), coded)
    themes, found = agreements(coded, exported)
    if missing := coded["codes"].count() - found:
        notify(f"{missing:,} coded answers are not in the map, and are left out.")
    notify("Probing the encoders.")
    scores = probe(
        coded, [name for name in ENCODERS if name != "transformer" or find_spec("sentence_transformers")], settings
    )
    if as_json:
        say(json.dumps({"answers": found, "themes": [asdict(theme) for theme in themes], "encoders": scores}))
    else:
        _print(themes, found, scores)


def _exported(workspace: Workspace, maps: list[MapInfo], coded: pl.DataFrame) -> pl.DataFrame:
    """The export of the map that holds the most coded answers, with the analyst's corrections."""
    explorers = api.open_maps(workspace)
    tables = (answers_table([explorers.get(info.id).select()]) for info in maps)
    return max(tables, key=lambda table: coded["answer"].is_in(table["answer"].implode()).sum())


def _print(themes: list[Agreement], found: int, scores: dict[str, float]) -> None:
    say(f"{'Theme':40}  {'Your code':30}  Answers  Precision  Recall   ({found:,} coded answers)")
    for each in themes:
        names = f"{one_line(each.theme, 40):40}  {one_line(each.code, 30):30}"
        say(f"{names}  {each.in_theme:7,}  {each.precision:9.2f}  {each.recall:6.2f}")
    say(
        "\nEncoder      Probe's micro-F1"
        if scores
        else f"\nNo probe: it needs {FOLDS} answers with a code and {FOLDS} without."
    )
    for encoder, score in scores.items():
        say(f"{encoder:11}  {score:.3f}")
