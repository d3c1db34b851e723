"""`doleances build`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from doleances.cli.announcing import Announcer
from doleances.cli.options import reading_options, scheduler_option, settings_options, workspace_option
from doleances.cli.terminal import progress_bar
from doleances.layout.starting import head_start
from doleances.settings import Settings

if TYPE_CHECKING:
    from doleances.pipeline.adding import Reading
    from doleances.workspace import Workspace


@click.command()
@head_start()
@click.argument("file", type=click.Path(path_type=Path))
@reading_options
@settings_options
@scheduler_option
@workspace_option
def build(file: Path, reading: Reading, settings: Settings, scheduler: str | None, workspace: Workspace) -> None:
    """Map FILE's open questions, and store the maps in the workspace. A map that is there is not computed again."""
    from doleances.pipeline.order import Order

    order = Order(source=file, reading=reading, settings=settings, scheduler=scheduler)
    announce = Announcer(workspace)
    with progress_bar() as progress:
        for result in order.fill(workspace, progress=progress):
            announce(result)
    announce.finish()
