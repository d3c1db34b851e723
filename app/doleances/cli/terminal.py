"""Results go to standard output; progress and notices to standard error. Users' text never drives the terminal."""

import re
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import click

from doleances.progress import Progress

# Control characters but tab and line feed, and the marks that reverse the direction of what follows them.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_CLEAR_LINE = "\r\x1b[K"
_LOG_SECONDS = 2.0


def say(text: str) -> None:
    _write(text, err=False)


def notify(text: str) -> None:
    _write(text, err=True)


def one_line(text: str, width: int | None = None) -> str:
    """A title or a name as it can stand in a line of output, cut to `width`."""
    line = _UNSAFE.sub("\ufffd", " ".join(text.split()))
    # The middle goes, because follow-up questions differ at their ends.
    return line if width is None or len(line) <= width else f"{line[: width // 2 - 1]}…{line[-(width // 2) :]}"


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar in a terminal, and a line every few seconds in a log."""
    if not sys.stderr.isatty():
        yield _logged()
        return
    from tqdm import tqdm

    tqdm.set_lock(threading.RLock())  # Its own lock would start a process.
    with tqdm(total=1, bar_format="{percentage:3.0f}% {bar:24} {elapsed} {desc}", leave=False, miniters=0) as bar:

        def show(step: str, done: float) -> None:
            changed = bar.desc != one_line(step)
            bar.set_description_str(one_line(step), refresh=False)
            if not bar.update(min(done, 1) - bar.n) and changed:
                bar.refresh()

        yield show


def _logged() -> Progress:
    due = 0.0

    def log(step: str, done: float) -> None:
        nonlocal due
        if time.monotonic() >= due and done < 1:
            due = time.monotonic() + _LOG_SECONDS
            notify(f"{done:4.0%} {one_line(step)}")

    return log


def _write(text: str, *, err: bool) -> None:
    if sys.stderr.isatty():
        click.echo(_CLEAR_LINE, err=True, nl=False)
    click.echo(_UNSAFE.sub("\ufffd", text), err=err)
