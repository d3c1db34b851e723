"""Map several questions of a data set at once, on this machine's cores or on a Dask cluster."""

import os
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from typing import Any

from threadpoolctl import threadpool_limits

from doleances.errors import DoleancesError
from doleances.pipeline.building import Compute, Task, build_map
from doleances.progress import Progress, silent
from doleances.reading import Column, pick_question
from doleances.settings import Settings
from doleances.workspace import DataSet, MapInfo, Workspace
from doleances.workspace.cache import answers_of

ANSWERS_AT_ONCE = 1_000_000
"""Questions are built side by side only while they hold fewer answers than this, which bounds the memory."""


def questions_to_map(workspace: Workspace, dataset: DataSet, wanted: Sequence[str] = ()) -> list[Column]:
    """Those that are named, or else every open question that has answers."""

    def has_answers(column: Column) -> bool:
        if column.filled > dataset.rejected:
            return True
        rows = workspace.load_survey(dataset.id, [column.key]).rows
        return not answers_of(rows, column, keep_rejected=dataset.keep_rejected).is_empty()

    if wanted:
        columns = list(dict.fromkeys(pick_question(dataset.columns, each) for each in wanted))
        if other := next((column for column in columns if column not in dataset.questions), None):
            raise DoleancesError(f"“{other.label}” is stored as {other.kind}: build from the file again to map it.")
        return columns
    if columns := list(filter(has_answers, dataset.questions)):
        return columns
    raise DoleancesError(f"Moderators rejected every answer of {dataset.name}: --keep-rejected maps them all the same.")


def build_maps(
    workspace: Workspace,
    dataset: DataSet,
    columns: Sequence[Column],
    settings: Settings,
    *,
    progress: Progress = silent,
    opu: Any = None,  # noqa: ANN401
    scheduler: str | None = None,
) -> Iterator[MapInfo]:
    """Give each map as soon as it is stored. `scheduler` is the address of a Dask cluster."""
    if opu is not None and scheduler:
        raise DoleancesError("An OPU cannot be sent to a cluster: give either an OPU or a scheduler.")
    tally = _Tally(columns, progress)
    with ExitStack() as stack:
        compute: Compute = Task.run
        at_once = 1
        if opu is None and not settings.literal and settings.encoder != "transformer":
            at_once = _lanes(columns)
            # The stages run side by side, and their many small products gain nothing from threads of their own.
            stack.enter_context(threadpool_limits(1, "blas"))
        if scheduler:
            from doleances.pipeline.cluster import connect

            compute, at_once = stack.enter_context(connect(scheduler))
        pool = ThreadPoolExecutor(at_once)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        stack.callback(tally.stop)

        def build(column: Column) -> MapInfo:
            report = tally.progress_of(column)
            info = build_map(workspace, dataset, column, settings, progress=report, opu=opu, compute=compute)
            report("Storing", 1)
            return info

        yield from _finished({pool.submit(build, column): column for column in columns})


def _finished(futures: dict[Future[MapInfo], Column]) -> Iterator[MapInfo]:
    """A question that is refused does not stop the others: it is told of once they are done."""
    refused = {}
    for future in as_completed(futures):
        try:
            yield future.result()
        except DoleancesError as error:
            refused[futures[future].number] = error
    if len(refused) == len(futures) > 0:
        raise refused[min(refused)]
    if refused:
        numbers = ", ".join(map(str, sorted(refused)))
        raise DoleancesError(f"Not mapped: question {numbers}. {refused[min(refused)]}")


def _lanes(columns: Sequence[Column]) -> int:
    largest = max((column.filled for column in columns), default=0)
    return max(1, min(os.process_cpu_count() or 1, ANSWERS_AT_ONCE // max(largest, 1)))


class _Tally:
    """Adds up the progress of builds that run side by side, and ends them at their next step once it is stopped."""

    def __init__(self, columns: Sequence[Column], progress: Progress) -> None:
        self._done = dict.fromkeys(columns, 0.0)
        self._progress = progress
        self._lock = threading.Lock()
        self._stopped = False

    def stop(self) -> None:
        self._stopped = True

    def progress_of(self, column: Column) -> Progress:
        def report(step: str, done: float) -> None:
            if self._stopped:
                raise CancelledError
            with self._lock:
                self._done[column] = done
                self._progress(step, sum(self._done.values()) / len(self._done))

        return report
