"""Whole situations, each timed once whatever the sizes."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from browser import tab
from inputs import QUESTION, Inputs
from interactions import Script
from measuring import Result, Server, command, megabytes, peak_memory, serving, timed, whole_process

from doleances import api

CLIENTS = 20
LOAD_SECONDS = 60
STORY = "Mary went to the kitchen.\nMary took the apple.\nMary travelled to the garden.\n"


def start_up(inputs: Inputs) -> Iterator[Result]:
    workspace, story = inputs.folder / "start-up", inputs.folder / "story.txt"
    story.write_text(STORY, "utf-8")
    yield Result("cli", "--help", [command("--help", "--help").seconds[0] for _ in range(6)])
    yield command("babi ask", "babi", "ask", "--story", story, "--question", "Where is the apple?")
    for name in ("serve, mapping the sample", "serve, on a built workspace"):
        with serving(workspace) as server:
            yield Result("cli", name, [server.ready], megabytes(server.pid))


def consultation(inputs: Inputs) -> Iterator[Result]:
    """12 questions and 150,000 rows: all in one command, then a command for each."""
    file, folder = inputs.consultation(150_000, 12), inputs.folder
    yield (together := command("build every question", "build", file, "--workspace", folder / "together"))
    yield command("the same, cached", "build", file, "--workspace", folder / "together")
    numbers = [info.column.number for info in api.Workspace(folder / "together").maps()]
    each = [command("build", "build", file, "--question", n, "--workspace", folder / f"alone-{n}") for n in numbers]
    total = sum(result.seconds[0] for result in each)
    note = f"together takes {together.seconds[0] / total:.2f} of this"
    yield Result("cli", f"{len(each)} commands, one a question", [total], max(r.megabytes for r in each), note)


def load(inputs: Inputs) -> Iterator[Result]:
    """20 clients search and filter 100,000 answers for a minute, while the server builds."""
    workspace = inputs.folder / "load"
    command("build", "build", inputs.survey(100_000, "short"), "--question", QUESTION, "--workspace", workspace)
    [info] = api.Workspace(workspace).maps()
    with serving(workspace) as server, ThreadPoolExecutor(CLIENTS) as pool:
        paths, lock = Script.on(server, info.id, inputs.words(), 20).all_paths(), threading.Lock()
        job = _start_build(server, inputs.consultation(100_000, 30))
        end, seconds, errors = time.monotonic() + LOAD_SECONDS, [], []

        def client() -> None:
            while time.monotonic() < end:
                with lock:
                    path = next(paths)
                try:
                    seconds.append(timed(server.get, path))
                except httpx.HTTPError as error:
                    errors.append(error)

        clients, memory = [pool.submit(client) for _ in range(CLIENTS)], []
        for _ in range(6):
            time.sleep(LOAD_SECONDS / 6)
            memory.append(megabytes(server.pid))
        for each in clients:
            each.result()
        state = server.get(job).json()["state"]
    trend = ", ".join(f"{each:.0f}" for each in memory)
    note = f"{len(seconds):,} replies, {len(errors)} errors, build {state}; MB every 10 s: {trend}"
    yield Result("http", f"{CLIENTS} clients during a build", seconds, max(memory), note)


def upload(inputs: Inputs) -> Iterator[Result]:
    """A file of 300 MB or more goes through the browser and is mapped, while another client asks for /api/health."""
    file = inputs.consultation(300_000, 12)
    size = f"{file.stat().st_size / 1e6:.0f} MB file"
    yield command(f"inspect a {size}", "inspect", file)
    with serving(inputs.folder / "upload") as server, tab() as page, peak_memory(server.pid) as peak:
        health, stop = [], threading.Event()

        def ask() -> None:
            while not stop.wait(0.05):
                health.append(timed(server.get, "/api/health"))

        page.goto(f"{server.address}/data")
        with page.expect_file_chooser() as chooser:
            page.click("#data-choose")
        threading.Thread(target=ask, daemon=True).start()
        start = time.perf_counter()
        chooser.value.set_files(file)
        page.wait_for_selector("#data-start")
        yield Result("page", f"upload a {size} and see its columns", [time.perf_counter() - start])
        page.click("#data-start")
        mapping = timed(page.wait_for_selector, "text=Finished: 12 maps")
        stop.set()
        yield Result("page", "map its 12 questions", [mapping], peak())
        yield Result("http", "health meanwhile", health, note=f"slowest of {len(health)}: {1000 * max(health):.0f} ms")


def peers(inputs: Inputs, python: Path, rows: int) -> Iterator[Result]:
    """Each tool as a whole process, from the same file to a map."""
    file = inputs.survey(rows, "short")
    yield command("Doléances", "build", file, "--question", QUESTION, "--workspace", inputs.folder / "peers")
    for peer in ("Embedding Atlas", "BERTopic"):
        yield whole_process("python", peer, python, Path(__file__).with_name("peers.py"), peer, file, QUESTION)


def _start_build(server: Server, file: Path) -> str:
    with file.open("rb") as content:
        sent = server.client.post("/api/uploads", params={"name": file.name}, content=content).raise_for_status()
    job = server.client.post("/api/jobs", json={"upload": sent.json()["id"]}).raise_for_status()
    return f"/api/jobs/{job.json()['id']}"
