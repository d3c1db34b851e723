"""`doleances list` and `doleances delete`."""

from typing import TYPE_CHECKING

import click

from doleances.cli.options import workspace_option
from doleances.cli.terminal import notify, one_line, say

if TYPE_CHECKING:
    from doleances.workspace import Workspace


@click.command("list")
@workspace_option
def list_datasets(workspace: Workspace) -> None:
    """List the workspace's data sets, newest first, each with its maps."""
    datasets = workspace.datasets()
    notify(f"Workspace: {one_line(str(workspace.path))}{'' if datasets else ' (empty)'}")
    for dataset in datasets:
        invented = ", invented" if dataset.invented else ""
        say(f"{dataset.id}  {one_line(dataset.name)}  ({dataset.rows:,} rows{invented}, stored {dataset.added[:10]})")
        for info in dataset.maps:
            say(f"{info.column.number:>5}  {one_line(info.column.label, 90)}  ({info.answers:,} answers)")


@click.command()
@click.argument("dataset")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@workspace_option
def delete(dataset: str, yes: bool, workspace: Workspace) -> None:
    """Delete DATASET, given by its file's name or its id, with its maps and edits. The source file is left alone."""
    found = workspace.select_dataset(dataset)
    if not yes:
        click.confirm(f"Delete {one_line(found.name)} ({found.id}) with its maps and edits?", abort=True, err=True)
    workspace.delete(found.id)
    say(f"Deleted {found.id}.")
