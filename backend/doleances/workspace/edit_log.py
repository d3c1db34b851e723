"""The analyst's edits to one question. They are no cache: nothing but deleting the data set removes them."""

import json
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from doleances.files import replacing
from doleances.workspace.codec import DamagedError


@dataclass(frozen=True)
class EditLog:
    """A numbered file for each edit, so that a crash or a full disk cannot harm the earlier ones."""

    folder: Path
    writing: Callable[[], AbstractContextManager[object]]

    def __len__(self) -> int:
        return len(self._files())

    def read(self) -> list[dict[str, Any]]:
        return [_parse(file) for file in self._files()]

    def append(self, record: dict[str, Any]) -> None:
        text = json.dumps(record)
        with self.writing():
            self.folder.mkdir(parents=True, exist_ok=True)
            last = max((int(file.stem) for file in self._files()), default=0)
            with replacing(self.folder / f"{last + 1:08}.json") as file:
                file.write_text(text, "utf-8")

    def _files(self) -> list[Path]:
        return sorted(self.folder.glob("[0-9]" * 8 + ".json"), key=str)


def _parse(file: Path) -> dict[str, Any]:
    try:
        record: dict[str, Any] = json.loads(file.read_bytes())
    except ValueError as error:
        raise DamagedError(f"The edit in {file} is damaged: restore it from a backup, or remove that file.") from error
    return record
