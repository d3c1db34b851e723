"""Get the layout ready while the answers are read: openTSNE takes as long to import as a small file takes to map.

An import holds Python's lock, so only another process truly does it meanwhile. A command that is about to build
starts one. Any other caller imports in a thread, once.
"""

import importlib
import io
import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, cast

from doleances.errors import DoleancesError

if TYPE_CHECKING:
    from doleances.vectors import Matrix

type LayOut = Callable[..., Matrix]

SENT_UP_TO = 300_000
"""Beyond this many answers, a second copy of their vectors costs more than the import."""
_MODULE = "doleances.layout.tsne"
_waiting: list[subprocess.Popen[bytes]] = []


@contextmanager
def head_start() -> Iterator[None]:
    """The first map that is built within is laid out by a process that starts now."""
    if _MODULE in sys.modules or os.process_cpu_count() == 1:
        yield
        return
    pipe, environment = subprocess.PIPE, os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, "-P", "-m", __name__]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment) as process:
        _waiting.append(process)
        try:
            yield
        finally:
            _waiting.clear()
            process.kill()


def ready_layout(answers: int) -> LayOut:
    """`tsne.lay_out`, in the process that waits for it if there is one."""
    if answers <= SENT_UP_TO:
        with suppress(IndexError):
            return partial(_send, _waiting.pop())
    return cast("LayOut", importlib.import_module(_MODULE).lay_out)


def _send(process: subprocess.Popen[bytes], vectors: Matrix, *, seed: int, literal: bool) -> Matrix:
    import numpy as np

    np.savez(request := io.BytesIO(), vectors=vectors, seed=seed, literal=literal)
    reply, complaint = process.communicate(request.getvalue())
    if process.returncode:
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2] or "out of memory, most likely"
        raise DoleancesError(f"The layout stopped ({cause}): build again.")
    return cast("Matrix", np.load(io.BytesIO(reply)))


def _serve() -> None:
    import gc

    gc.disable()
    import numpy as np

    from doleances.layout.tsne import lay_out

    asked = np.load(io.BytesIO(sys.stdin.buffer.read()))
    np.save(reply := io.BytesIO(), lay_out(asked["vectors"], seed=int(asked["seed"]), literal=bool(asked["literal"])))
    sys.stdout.buffer.write(reply.getvalue())
    sys.stdout.buffer.flush()
    os._exit(0)  # The caller is waiting, and there is nothing to tidy.


if __name__ == "__main__":
    _serve()
