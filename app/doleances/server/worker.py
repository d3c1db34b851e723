"""Heavy work in a process of its own: the server stays quick meanwhile, and can end the work at any moment."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from typing import cast

from doleances.errors import DoleancesError, explain
from doleances.progress import Progress, silent

_NICENESS = 3


@dataclass(frozen=True)
class _Step:
    name: str
    done: float


class Worker[T]:
    """Runs `work(progress=...)`, which must be picklable, and hands over what it yields."""

    def __init__(self, work: Callable[..., Iterator[T]]) -> None:
        context = multiprocessing.get_context("spawn")
        self._results, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=_work, args=(work, sender), daemon=True)
        self._process.start()
        sender.close()

    def results(self, progress: Progress = silent) -> Iterator[T]:
        try:
            while (message := self._results.recv()) is not None:
                if isinstance(message, DoleancesError):
                    raise message
                if isinstance(message, _Step):
                    progress(message.name, message.done)
                else:
                    yield cast("T", message)
        except (EOFError, OSError) as error:
            raise DoleancesError(
                "The work stopped unexpectedly, perhaps for lack of memory: the server's terminal may say why."
            ) from error
        finally:
            self.kill()
            self._process.join()
            self._results.close()

    def kill(self) -> None:
        self._process.kill()


def _work(work: Callable[..., Iterator[object]], sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this process.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    lock = threading.Lock()

    def send(message: object) -> None:
        with lock, suppress(BrokenPipeError):
            sender.send(message)

    try:
        for result in work(progress=lambda step, done: send(_Step(step, done))):
            send(result)
    except (DoleancesError, OSError, MemoryError) as error:
        send(DoleancesError(explain(error)))
    send(None)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
