"""A whole build, as the command line, the server and the Python API all ask for it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from doleances.pipeline import mapping
from doleances.pipeline.adding import Reading, add_file
from doleances.pipeline.consultation import build_maps, questions_to_map
from doleances.progress import Progress, part, silent
from doleances.settings import Settings
from doleances.workspace import DataSet, MapInfo, Workspace

READING_SHARE = 0.15


@dataclass(frozen=True, kw_only=True)
class Order:
    source: Path | str
    """A file to read, or the id of a data set that is already stored."""
    reading: Reading = field(default_factory=Reading)
    settings: Settings = field(default_factory=Settings)
    scheduler: str | None = None

    def fill(
        self,
        workspace: Workspace,
        *,
        progress: Progress = silent,
        opu: Any = None,  # noqa: ANN401
    ) -> Iterator[DataSet | MapInfo]:
        """Give the data set once it is stored, then each of its maps once that is."""
        mapping.fingerprint(self.settings)  # A wrong model is refused before a long read.
        if isinstance(self.source, Path):
            dataset = add_file(workspace, self.source, self.reading, progress=part(progress, 0, READING_SHARE))
        else:
            dataset = workspace.dataset(self.source)
        columns = questions_to_map(workspace, dataset, self.reading.questions)
        yield dataset
        building = part(progress, READING_SHARE, 1)
        yield from build_maps(
            workspace, dataset, columns, self.settings, progress=building, opu=opu, scheduler=self.scheduler
        )
