"""Write files whole or not at all, and tell one file from another."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Give a file to write, which takes the place of `path` only if all goes well. No reader sees half of it."""
    temporary = path.parent / f".partial-{os.urandom(6).hex()}{path.suffix}"
    try:
        temporary.touch()  # A folder that is missing or locked fails here, whatever library then writes.
        yield temporary
        flush(temporary)
        _rename(temporary, path)
    except OSError as error:
        if str(error.filename) == str(temporary):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def flush(path: Path) -> None:
    """Make a file outlast a power cut."""
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def checksum_of(path: Path, function: str = "sha256") -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, function).hexdigest()


def _rename(temporary: Path, path: Path) -> None:
    # Windows refuses for as long as a reader has `path` open.
    for _ in range(20 if os.name == "nt" else 0):
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(0.05)
    temporary.replace(path)
