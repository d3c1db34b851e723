"""Write, then rename: a reader sees the old file or the new one, and never half of either."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def temporary_name(path: Path) -> Path:
    """A hidden, unused name beside `path`, with the same ending."""
    return path.with_name(f".partial-{os.urandom(6).hex()}{path.suffix}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a file to write, which takes the place of `path` only if all goes well."""
    temporary = temporary_name(path)
    try:
        yield temporary
        flush(temporary)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def flush(path: Path) -> None:
    """Make a file outlast a power cut."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())
