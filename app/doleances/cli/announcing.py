"""What several commands say of a workspace's data sets and maps."""

from typing import TYPE_CHECKING

from doleances.cli.terminal import notify, one_line, say

if TYPE_CHECKING:
    from doleances.workspace import DataSet, MapInfo, Workspace


def tell_if_several(workspace: Workspace, question: str | None, dataset: str | None) -> None:
    covered = list(dict.fromkeys(info.dataset for info in workspace.select_maps(question, dataset)))
    if len(covered) > 1:
        notify(f"This covers {len(covered)} data sets. --dataset picks one of {', '.join(covered)}.")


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
