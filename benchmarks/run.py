"""Time each feature of Doléances, and print Markdown tables. Run nothing else meanwhile.

python benchmarks/run.py --answers answers.parquet
python benchmarks/run.py --answers answers.parquet --only cli,http --sizes 100000 --lengths short
"""

import argparse
import os
import platform
import secrets
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

import polars as pl
import psutil
import scenarios
from browser import through_page
from inputs import JOINED, QUESTION, Inputs
from interactions import Script, through_http, through_python
from measuring import Result, command, serving, timed

from doleances import api

WAYS = ("cli", "python", "http", "page")
SCENARIOS = {
    "start-up": scenarios.start_up,
    "consultation": scenarios.consultation,
    "load": scenarios.load,
    "upload": scenarios.upload,
}


def one_size(inputs: Inputs, rows: int, length: str, ways: list[str], repeats: int) -> Iterator[Result]:
    file, workspace = inputs.survey(rows, length), inputs.folder / f"{length}-{rows}"
    options = ["--question", QUESTION, "--workspace", workspace]
    yield command("build", "build", file, *options)
    if "cli" in ways:
        yield command("build, cached", "build", file, *options)
        yield command("inspect", "inspect", file)
        for name, out in (("export", "out.csv"), ("report", "out.html")):
            yield command(name, name, "--out", inputs.folder / out, *options)
    [info] = api.Workspace(workspace).maps()
    words = inputs.words()
    with serving(workspace) as server:
        search = timed(server.get, f"/api/maps/{info.id}/answers?q={words[0]}")
        yield Result("cli", "serve", [server.ready])
        yield Result("http", "search, as soon as it is ready", [search])
        script = Script.on(server, info.id, words, repeats)
        if "http" in ways:
            yield from through_http(server, script)
    if "page" in ways:
        yield from through_page(workspace, script)
    if "python" in ways:
        yield from through_python(workspace, script)
    shutil.rmtree(workspace)
    file.unlink()


def table(title: str, results: Iterable[Result]) -> None:
    print(f"\n## {title}\n\n| Through | Feature | First | Median | 95% | Peak memory | Note |\n" + "| --- " * 7 + "|")
    for result in results:
        print("| " + " | ".join(result.cells()) + " |", flush=True)


def arguments() -> argparse.Namespace:
    def listed(text: str) -> list[str]:
        return text.split(",")

    data, parts = os.environ.get("DOLEANCES_DATA"), [*WAYS, *SCENARIOS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--answers",
        type=Path,
        default=data and Path(data, "grand-debat/answers.parquet"),
        required=not data,
        help="real answers, as Parquet with `question` and `answer` (default: the Grand Débat's, in DOLEANCES_DATA)",
    )
    parser.add_argument("--only", type=listed, default=parts, help=f"some of {','.join(parts)},peers")
    parser.add_argument("--sizes", type=listed, default="1000,100000,1000000", help="default: %(default)s")
    parser.add_argument("--lengths", type=listed, default=",".join(JOINED), help="default: %(default)s")
    parser.add_argument("--repeats", type=int, default=20, help="calls of each interaction (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="default: a new one each run")
    parser.add_argument("--peers", type=Path, metavar="PYTHON", help="a Python that has embedding-atlas and bertopic")
    parser.add_argument("--peer-rows", type=int, default=10_000, help="default: %(default)s")
    options = parser.parse_args()
    if unknown := {*options.only, *options.lengths} - {*parts, "peers", *JOINED}:
        parser.error(f"unknown part or length: {', '.join(unknown)}")
    return options


def main() -> None:
    options = arguments()
    memory = psutil.virtual_memory().total / 1e9
    print(f"{platform.platform()}, {os.process_cpu_count()} cores, {memory:.0f} GB, seed {options.seed}")
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(pl.read_parquet(options.answers, columns=["question", "answer"]), options.seed, Path(folder))
        if ways := [way for way in WAYS if way in options.only]:
            for rows in map(int, options.sizes):
                for length in options.lengths:
                    table(f"{rows:,} {length} answers", one_size(inputs, rows, length, ways, options.repeats))
        for name, scenario in SCENARIOS.items():
            if name in options.only:
                table(name.capitalize(), scenario(inputs))
        if options.peers:
            table(f"Peers, {options.peer_rows:,} answers", scenarios.peers(inputs, options.peers, options.peer_rows))


if __name__ == "__main__":
    main()
