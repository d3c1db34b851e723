"""From a data set's question to its stored map, unless that map is in the cache."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from doleances.errors import DoleancesError
from doleances.pipeline import mapping
from doleances.progress import Progress, silent
from doleances.reading import Column
from doleances.settings import Settings
from doleances.workspace import DataSet, MapInfo, Workspace
from doleances.workspace.answer_map import AnswerMap
from doleances.workspace.cache import answers_of, digest_of
from doleances.workspace.records import Stored


@dataclass(frozen=True, kw_only=True)
class Task:
    """All that it takes to compute one map, with no workspace at hand: it can be sent to another machine."""

    answers: pl.DataFrame
    draft: MapInfo

    def run(self, progress: Progress = silent, opu: Any = None) -> AnswerMap:  # noqa: ANN401
        column = self.draft.column
        return mapping.make_map(self.answers, self.draft.settings, choices=column.choices, progress=progress, opu=opu)

    def store(self, workspace: Workspace, answer_map: AnswerMap) -> MapInfo:
        return workspace.store_map(answer_map, replace(self.draft, notices=answer_map.notices))


type Compute = Callable[[Task, Progress, Any], AnswerMap]


def build_map(
    workspace: Workspace,
    dataset: DataSet,
    column: Column,
    settings: Settings,
    *,
    progress: Progress = silent,
    opu: Any = None,  # noqa: ANN401
    compute: Compute = Task.run,
) -> MapInfo:
    """`opu` is a `lightonml.OPU` to use in place of the simulated one."""
    # Nothing tells one physical OPU from another, so its maps are never taken from the cache.
    method = mapping.fingerprint(settings) if opu is None else f"opu-{os.urandom(8).hex()}"
    if cached := _cached_map(workspace, dataset, column, settings, method):
        return cached
    task = _prepare(workspace, dataset, column, settings, method)
    return task.store(workspace, compute(task, progress, opu))


def _cached_map(
    workspace: Workspace, dataset: DataSet, column: Column, settings: Settings, method: str
) -> MapInfo | None:
    """A data set lists only maps of its present answers, so the settings and the method decide."""
    wanted = (dataset.map_id(column), dataset.revision, settings, method)
    for info in workspace.dataset(dataset.id).built:
        if (info.id, info.revision, info.settings, info.method) == wanted and workspace.use_map(info):
            return info
    return None


def _prepare(workspace: Workspace, dataset: DataSet, column: Column, settings: Settings, method: str) -> Task:
    survey = workspace.load_survey(dataset.id, [column.key])
    if survey.checksum != dataset.checksum:
        raise DoleancesError(f"A newer file replaced {dataset.name} meanwhile: build again.")
    answers = answers_of(survey.rows, column, keep_rejected=dataset.keep_rejected)
    if answers.is_empty():
        cause = "moderators rejected them all (--keep-rejected maps them)" if column.filled else "the column is empty"
        raise DoleancesError(f"“{column.label}” has no answers to map: {cause}.")
    draft = MapInfo(
        id=dataset.map_id(column),
        dataset=dataset.id,
        revision=dataset.revision,
        column=column,
        answers=len(answers),
        digest=digest_of(answers, column),
        settings=settings,
        method=method,
        notices=(),
        stored=Stored(folder="", checksum=0),
    )
    return Task(answers=answers, draft=draft)
