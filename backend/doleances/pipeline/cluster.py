"""Compute maps on a Dask cluster. Workers get the answers and send back the map: they need no shared disk."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from doleances.errors import DoleancesError
from doleances.pipeline import mapping
from doleances.pipeline.building import Compute, Task
from doleances.progress import Progress
from doleances.workspace.answer_map import AnswerMap

CONNECT_SECONDS = 10


@contextmanager
def connect(address: str) -> Iterator[tuple[Compute, int]]:
    """Give a way to compute on the cluster, and how many questions to keep in flight."""
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise DoleancesError("--scheduler needs Dask: install doleances with its `cluster` extra.") from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise DoleancesError(f"No Dask scheduler answers at {address}: check the address, and that it runs.") from error

    def compute(task: Task, progress: Progress, _opu: Any) -> AnswerMap:  # noqa: ANN401
        # Dask gives the task to another worker if its own dies.
        future = client.submit(_run, task, pure=False)
        try:
            while True:
                progress("On the cluster" if client.nthreads() else "Waiting for a Dask worker", 0)
                try:
                    answer_map: AnswerMap = future.result(timeout=2)
                except TimeoutError:
                    continue
                return answer_map
        except KilledWorker as error:
            label = task.draft.column.label
            raise DoleancesError(f"Each worker that took “{label}” died: give the workers more memory.") from error
        except (OSError, CancelledError) as error:
            raise DoleancesError(f"The scheduler at {address} was lost: build again to finish the rest.") from error

    with client:
        yield compute, max(8, 2 * sum(client.nthreads().values()))


def _run(task: Task) -> AnswerMap:
    if mapping.fingerprint(task.draft.settings) != task.draft.method:
        raise DoleancesError("A Dask worker has another release or model than this machine: install the same on all.")
    return task.run()
