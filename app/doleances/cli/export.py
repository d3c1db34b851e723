"""`doleances export`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from doleances import api
from doleances.cli.options import dataset_option, question_option, workspace_option
from doleances.cli.terminal import notify, one_line, say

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


def tell_if_several(workspace: Workspace, question: str | None, dataset: str | None) -> None:
    covered = list(dict.fromkeys(info.dataset for info in workspace.select_maps(question, dataset)))
    if len(covered) > 1:
        notify(f"This covers {len(covered)} data sets. --dataset picks one of {', '.join(covered)}.")
