"""Time things, watch their memory, and start the product's processes."""

import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import numpy as np
import psutil

DOLEANCES = [sys.executable, "-m", "doleances.cli"]


@dataclass(frozen=True)
class Result:
    through: str
    feature: str
    seconds: Sequence[float]
    megabytes: float | None = None
    note: str = ""

    def cells(self) -> list[str]:
        """The first call is kept apart: it builds the indexes that later ones use."""
        later = self.seconds[1:] or self.seconds
        times = (
            [self.seconds[0], np.median(later), np.percentile(later, 95)] if self.seconds[1:] else [None, *later, None]
        )
        shown = ["" if each is None else f"{each:.2f} s" if each >= 1 else f"{1000 * each:.0f} ms" for each in times]
        return [self.through, self.feature, *shown, f"{self.megabytes:,.0f} MB" if self.megabytes else "", self.note]


def timed(action: Callable[..., object], *values: object) -> float:
    start = time.perf_counter()
    action(*values)
    return time.perf_counter() - start


def megabytes(*pids: int) -> float:
    total = 0
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            total += psutil.Process(pid).memory_info().rss
    return total / 1e6


@contextmanager
def peak_memory(pid: int) -> Iterator[Callable[[], float]]:
    """Gives a way to ask for the highest resident memory so far of a process and its descendants, added up."""
    samples, stop = [megabytes(pid)], threading.Event()

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            while not stop.is_set():
                # Listing them costs enough to slow what is timed, so it is done for one sample in ten.
                descendants = [child.pid for child in psutil.Process(pid).children(recursive=True)]
                for _ in range(10):
                    samples.append(megabytes(pid, *descendants))
                    stop.wait(0.02)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield lambda: max(samples)
    finally:
        stop.set()


def whole_process(through: str, feature: str, *words: object) -> Result:
    start = time.perf_counter()
    process = subprocess.Popen(
        [str(word) for word in words], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    with peak_memory(process.pid) as peak:
        _, errors = process.communicate()
    if process.returncode:
        raise SystemExit(f"{feature} failed:\n{errors}")
    return Result(through, feature, [time.perf_counter() - start], peak())


def command(feature: str, *words: object) -> Result:
    return whole_process("cli", feature, *DOLEANCES, *words)


@dataclass(frozen=True)
class Server:
    pid: int
    address: str
    client: httpx.Client
    ready: float
    """Seconds from starting the process to its first reply."""

    def get(self, path: str) -> httpx.Response:
        return self.client.get(path).raise_for_status()


@contextmanager
def serving(workspace: Path) -> Iterator[Server]:
    words = [*DOLEANCES, "serve", "--workspace", str(workspace), "--port", "0", "--no-browser"]
    with httpx.Client(timeout=600, trust_env=False) as client:
        start = time.perf_counter()
        with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
            try:
                address = str(
                    httpx.URL(next(line for line in process.stdout if "http://" in line).split()[-1]).join("/")
                )
                client.base_url = address
                client.get("/api/health").raise_for_status()
                yield Server(process.pid, address.rstrip("/"), client, time.perf_counter() - start)
            finally:
                process.terminate()
