"""`doleances build`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from doleances.cli.options import reading_options, scheduler_option, settings_options, workspace_option
from doleances.cli.terminal import notify, one_line, progress_bar, say
from doleances.layout.starting import head_start
from doleances.settings import Settings

if TYPE_CHECKING:
    from doleances.pipeline.adding import Reading
    from doleances.workspace import DataSet, MapInfo, Workspace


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


class Announcer:
    """Tells of each thing that a build stores, and of what it changed in the workspace."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._before = {dataset.id: dataset for dataset in workspace.datasets()}
        self._told: set[str] = set()
        self._dataset = ""

    def __call__(self, result: DataSet | MapInfo) -> None:
        from doleances.workspace import DataSet

        if isinstance(result, DataSet):
            self._dataset = result.id
            self._tell(*result.notices, *self._about(result))
            return
        before = self._before.get(result.dataset)
        cached = ", cached" if before and result.key in {info.key for info in before.built} else ""
        say(f"{result.column.number:>3}  {one_line(result.column.label, 90)}  ({result.answers:,} answers{cached})")
        self._tell(*result.notices)

    def finish(self) -> None:
        if before := self._before.get(self._dataset):
            now = {info.id for info in self._workspace.dataset(self._dataset).maps}
            for info in before.maps:
                if info.id not in now:
                    self._tell(
                        f"The answers to “{info.column.label}” changed: build it again to see it. Edits are kept."
                    )

    def _about(self, dataset: DataSet) -> list[str]:
        notices = ["These answers are invented, to try the tool on."] if dataset.invented else []
        if dataset.rejected:
            notices.append(
                "Rejected rows are mapped too, as asked."
                if dataset.keep_rejected
                else "To map rejected rows too, add --keep-rejected."
            )
        if before := self._before.get(dataset.id):
            if before.checksum != dataset.checksum:
                notices.append(f"This file replaces the {before.rows:,} rows of the data set {dataset.id}.")
            return notices
        titles = {column.title for column in dataset.questions}
        for other in self._before.values():
            if titles == {column.title for column in other.questions} and not other.invented:
                return [
                    *notices,
                    f"Stored as a new data set, {dataset.id}. If it is a newer version of {other.name}, "
                    f"`--replace {other.id}` keeps that one's edits.",
                ]
        return notices

    def _tell(self, *notices: str) -> None:
        for notice in notices:
            if notice not in self._told:
                self._told.add(notice)
                notify(one_line(notice))
