"""Files that a browser has sent. They still hold identity columns, so each is removed as soon as it has been read."""

import secrets
import shutil
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PureWindowsPath

from anyio import open_file
from filelock import FileLock, Timeout

from doleances.errors import NotFoundError
from doleances.progress import Progress
from doleances.reading import Outline, inspect_file
from doleances.workspace import Workspace

KEPT_SECONDS = 3600
"""An upload that is not built within this time is removed."""

_BLOCK = 1 << 20


@dataclass(frozen=True, kw_only=True)
class Upload:
    id: str
    name: str
    path: Path

    def outline(self, sheet: str | None, progress: Progress) -> Iterator[Outline]:
        """Work for a `Worker`."""
        yield inspect_file(self.path, name=self.name, sheet=sheet, progress=progress)

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)


class Uploads:
    """Each server keeps its uploads in a folder that it holds a lock on. A folder that nobody holds is a leftover."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._root = workspace.path / ".uploads"
        self._lock = FileLock(self._root / f"{secrets.token_hex(8)}.lock", thread_local=False)
        self._waiting: dict[str, tuple[Upload, threading.Timer]] = {}

    def sweep(self) -> None:
        """Remove what servers that have stopped left behind."""
        for file in self._root.glob("*.lock"):
            with suppress(Timeout, OSError):
                with FileLock(file, blocking=False):
                    shutil.rmtree(file.with_suffix(""), ignore_errors=True)
                file.unlink(missing_ok=True)

    def close(self) -> None:
        if self._lock.is_locked:
            shutil.rmtree(self._folder, ignore_errors=True)
            self._lock.release(force=True)
            self.sweep()

    async def receive(self, name: str, chunks: AsyncIterator[bytes]) -> Upload:
        upload_id = secrets.token_hex(8)
        # The name is only ever shown: it is no part of the path.
        upload = Upload(id=upload_id, name=PureWindowsPath(name).name or "upload", path=self._folder / upload_id)
        try:
            async with await open_file(upload.path, "wb") as file:
                block = bytearray()
                async for chunk in chunks:
                    block += chunk
                    if len(block) >= _BLOCK:
                        await file.write(block)
                        block.clear()
                await file.write(block)
        except BaseException:
            upload.remove()
            raise
        timer = threading.Timer(KEPT_SECONDS, self._expire, [upload.id])
        timer.daemon = True
        timer.start()
        self._waiting[upload.id] = upload, timer
        return upload

    def get(self, upload_id: str) -> Upload:
        if waiting := self._waiting.get(upload_id):
            return waiting[0]
        raise NotFoundError("That upload is no longer on the server: send the file again.")

    def take(self, upload_id: str) -> Upload:
        """The caller must remove it."""
        upload = self.get(upload_id)
        if waiting := self._waiting.pop(upload_id, None):
            waiting[1].cancel()
        return upload

    def _expire(self, upload_id: str) -> None:
        with suppress(NotFoundError):
            self.take(upload_id).remove()

    @cached_property
    def _folder(self) -> Path:
        self._workspace.create()
        self._root.mkdir(mode=0o700, exist_ok=True)
        self._lock.acquire()
        folder = Path(self._lock.lock_file).with_suffix("")
        folder.mkdir()
        return folder
