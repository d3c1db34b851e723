"""`doleances export`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from doleances import api
from doleances.cli.announcing import tell_if_several
from doleances.cli.options import dataset_option, question_option, workspace_option
from doleances.cli.terminal import one_line, say

if TYPE_CHECKING:
    from doleances.workspace import Workspace


@click.command()
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), metavar="FILE", help="A .csv, .xlsx or .parquet."
)
@question_option
@dataset_option
@workspace_option
def export(out: Path, question: str | None, dataset: str | None, workspace: Workspace) -> None:
    """Write a line for each answer of every map, with its place, its themes and its groups."""
    tell_if_several(workspace, question, dataset)
    answers = api.export(out, workspace=workspace, question=question, dataset=dataset)
    say(f"Wrote {answers:,} answers to {one_line(str(out))}.")
