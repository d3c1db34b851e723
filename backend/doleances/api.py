"""Doléances from Python.

    from doleances import api

    [built] = api.build("answers.csv", questions=["What should change?"], workspace="study")
    explorer = api.open_maps("study").get(built.id)
    api.theme_counts(explorer.select(api.Selection(q="hôpital")))

Every name of `doleances.explore` is here too. Each is imported when it is first used.
"""

import os
from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from doleances.errors import DoleancesError, NotFoundError
from doleances.progress import Progress, silent
from doleances.settings import Settings

if TYPE_CHECKING:
    from doleances.explore import Explorers
    from doleances.workspace import MapInfo, Workspace

__all__ = ["DoleancesError", "NotFoundError", "Settings", "build", "export", "open_maps"]

type Folder = str | os.PathLike[str] | Workspace | None

_LAZY = {
    "ask": "doleances.memnet",
    "Workspace": "doleances.workspace",
    "inspect_file": "doleances.reading",
    "write_report": "doleances.report",
}


def build(
    file: str | os.PathLike[str],
    *,
    workspace: Folder = None,
    questions: Sequence[str | int] | str = (),
    settings: Settings | None = None,
    kinds: Mapping[Any, str] | None = None,
    sheet: str | None = None,
    keep_rejected: bool = False,
    replace: str | None = None,
    opu: Any = None,  # noqa: ANN401
    scheduler: str | None = None,
    progress: Progress = silent,
) -> list[MapInfo]:
    """Map a file's open questions, or only `questions`, and store the maps in the workspace.

    The options are those of `doleances build`. `opu` is a `lightonml.OPU` to use in place of the simulated one.
    """
    from doleances.pipeline.adding import Reading
    from doleances.pipeline.order import Order
    from doleances.reading.survey import kind_named

    reading = Reading(
        questions=[questions] if isinstance(questions, str) else [str(each) for each in questions],
        kinds={str(column): kind_named(kind) for column, kind in (kinds or {}).items()},
        sheet=sheet,
        keep_rejected=keep_rejected,
        replace=replace,
    )
    order = Order(source=Path(file), reading=reading, settings=settings or Settings(), scheduler=scheduler)
    _, *maps = order.fill(_open(workspace), progress=progress, opu=opu)
    return sorted(cast("list[MapInfo]", maps), key=lambda info: info.column.number)


def open_maps(workspace: Folder = None, *, public: bool = False, warm: bool = False) -> Explorers:
    """The way to count, search and correct a workspace's maps. `public` hides what could identify an author."""
    from doleances.explore import Explorers
    from doleances.pipeline.queries import query_reader

    return Explorers(_open(workspace), query_reader, public=public, warm=warm)


def export(
    out: str | os.PathLike[str], *, workspace: Folder = None, question: str | None = None, dataset: str | None = None
) -> int:
    """Write each answer with its place and themes, as CSV, XLSX or Parquet by the ending. Give how many there are."""
    from doleances.explore import answers_table, write_table

    opened = _open(workspace)
    explorers = open_maps(opened)
    table = answers_table([explorers.get(info.id).select() for info in opened.select_maps(question, dataset)])
    write_table(table, Path(out))
    return len(table)


def _open(workspace: Folder) -> Workspace:
    from doleances.workspace import Workspace

    return workspace if isinstance(workspace, Workspace) else Workspace(workspace)


def __getattr__(name: str) -> Any:  # noqa: ANN401
    module = None if name.startswith("_") else import_module(_LAZY.get(name, "doleances.explore"))
    if module and hasattr(module, name):
        return getattr(module, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
