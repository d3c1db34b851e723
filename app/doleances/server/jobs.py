"""Builds that the server runs, one at a time, while it goes on answering."""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Self

from doleances.errors import DoleancesError, NotFoundError, explain
from doleances.pipeline.order import Order
from doleances.server.worker import Worker
from doleances.settings import Settings
from doleances.workspace import DataSet, MapInfo, Workspace

_REMEMBERED = 20

type Announce = Callable[[DataSet | MapInfo], None]


class State(StrEnum):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


@dataclass(kw_only=True)
class Job:
    name: str
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: State = State.RUNNING
    step: str = "Starting"
    done: float = 0.0
    error: str | None = None
    dataset: str | None = None
    maps: list[MapInfo] = field(default_factory=list)
    ended: threading.Event = field(default_factory=threading.Event)
    queued: Future[None] | None = None
    worker: Worker[DataSet | MapInfo] | None = None


class Jobs:
    """`settings` and `scheduler` are the server's: they hold for whatever a request does not choose."""

    def __init__(self, workspace: Workspace, *, settings: Settings | None = None, scheduler: str | None = None) -> None:
        self.settings = settings or Settings()
        self.scheduler = scheduler
        self._workspace = workspace
        self._jobs: dict[str, Job] = {}
        self._queue = ThreadPoolExecutor(1)
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for job in self.all():
            self.cancel(job.id)
        self._queue.shutdown()

    def all(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def get(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise NotFoundError("There is no such job: the server may have restarted since.")

    def start(self, order: Order, *, announce: Announce | None = None, after: Callable[[], None] | None = None) -> Job:
        """`announce` is told of each thing stored. `after` is called however the job ends."""
        if isinstance(order.source, Path):
            job = Job(name=order.reading.upload_name or order.source.name)
        else:
            job = Job(name=self._workspace.dataset(order.source).name, dataset=order.source)
        with self._lock:
            for old in [each for each in self._jobs.values() if each.ended.is_set()][:-_REMEMBERED]:
                del self._jobs[old.id]
            self._jobs[job.id] = job
            job.queued = self._queue.submit(self._run, job, order, announce)
        job.queued.add_done_callback(lambda _: _clean_up(job, after))
        return job

    def cancel(self, job_id: str) -> Job:
        """The maps that it has stored stay."""
        job = self.get(job_id)
        with self._lock:
            self._end(job, State.CANCELLED)
            worker = job.worker
        if worker:
            worker.kill()
        if job.queued:
            job.queued.cancel()
        job.ended.wait()
        return job

    def _run(self, job: Job, order: Order, announce: Announce | None) -> None:
        try:
            with self._lock:
                if job.state is not State.RUNNING:
                    return
                job.worker = Worker(partial(order.fill, self._workspace))
            self._follow(job, job.worker, announce)
            self._end(job, State.DONE)
        except (DoleancesError, OSError) as error:
            self._end(job, State.FAILED, explain(error))
        finally:
            self._end(job, State.FAILED, "The build could not be followed.")
            job.worker = None

    def _follow(self, job: Job, worker: Worker[DataSet | MapInfo], announce: Announce | None) -> None:
        def progress(step: str, done: float) -> None:
            job.step, job.done = step, max(job.done, done)

        for result in worker.results(progress):
            if announce:
                announce(result)
            if isinstance(result, DataSet):
                job.dataset = result.id
            else:
                job.maps.append(result)

    def _end(self, job: Job, state: State, error: str | None = None) -> None:
        with self._lock:
            if job.state is State.RUNNING:
                job.state, job.error = state, error
                job.done = 1.0 if state is State.DONE else job.done


def _clean_up(job: Job, after: Callable[[], None] | None) -> None:
    try:
        if after:
            after()
    finally:
        job.ended.set()
