"""A workspace: a folder of data sets, each with its rows, its cached maps and its edits.

A data set's manifest names the folders that count, and is replaced in one rename. So a process that is killed at any
moment leaves at most an unnamed folder, which the next write sweeps away. Readers take no lock.
"""

import hashlib
import itertools
import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from doleances.errors import DoleancesError, NotFoundError
from doleances.files import flush, replacing
from doleances.reading.survey import Survey
from doleances.workspace import codec
from doleances.workspace.answer_map import AnswerMap
from doleances.workspace.cache import still_right, with_current
from doleances.workspace.choosing import choose_dataset, choose_maps
from doleances.workspace.codec import DamagedError
from doleances.workspace.edit_log import EditLog
from doleances.workspace.records import DataSet, MapInfo, Source, Stored

FORMAT = 1

_MARKER = "workspace.json"
_MANIFEST = "dataset.json"
_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,80}")


class Workspace:
    """Opening one writes nothing. Threads and processes can share it."""

    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = Path(path or _default_path()).expanduser().absolute()
        self._datasets = self.path / "datasets"
        self._check_format()

    def __repr__(self) -> str:
        return f"Workspace({str(self.path)!r})"

    def datasets(self) -> list[DataSet]:
        """Newest first."""
        found = (self._manifest(folder.name) for folder in self._datasets.glob("*/"))
        return sorted(filter(None, found), key=lambda dataset: dataset.added, reverse=True)

    def damaged(self) -> list[str]:
        """The ids of the data sets whose manifest cannot be read. Building from their file again mends them."""
        ids = (file.parent.name for file in self._datasets.glob(f"*/{_MANIFEST}"))
        return [dataset_id for dataset_id in ids if not self._manifest(dataset_id)]

    def dataset(self, dataset_id: str) -> DataSet:
        if dataset := self._manifest(dataset_id):
            return dataset
        raise NotFoundError(f"There is no data set “{dataset_id}”: it may have been deleted.")

    def maps(self) -> list[MapInfo]:
        return [info for dataset in self.datasets() for info in dataset.maps]

    def map(self, map_id: str) -> MapInfo:
        dataset = self._manifest(map_id.rpartition("-")[0])
        for info in dataset.built if dataset else ():
            if info.id == map_id:
                return info
        raise NotFoundError(f"There is no map “{map_id}”: pick one from the list of maps.")

    def select_dataset(self, wanted: str) -> DataSet:
        """By its id, or by its file's name."""
        return choose_dataset(self.datasets(), wanted)

    def select_maps(self, question: str | None = None, dataset: str | None = None) -> list[MapInfo]:
        """The maps that an export or a report covers: all of them, unless narrowed. Never none."""
        datasets = [self.select_dataset(dataset)] if dataset else self.datasets()
        if not any(each.maps for each in datasets):
            raise NotFoundError(f"There is no map in {dataset or self.path} yet: run `doleances build FILE` first.")
        return choose_maps(datasets, question)

    def load_map(self, info: MapInfo) -> AnswerMap:
        with suppress(FileNotFoundError):
            if self.intact(info):
                return codec.load(AnswerMap, self._folder(info))
        raise DamagedError(f"The stored map of “{info.column.label}” is damaged or out of date: build it again.")

    def load_survey(self, dataset_id: str, keys: Sequence[str] | None = None) -> Survey:
        """With every column of the rows, or only `keys` beside `row`, `author` and `rejected`."""
        dataset = self.dataset(dataset_id)
        columns = None if keys is None else ["row", "author", "rejected", *dict.fromkeys(keys)]
        with suppress(FileNotFoundError):
            if self.intact(dataset):
                return codec.load(Survey, self._folder(dataset), columns=columns)
        if self.dataset(dataset_id).revision != dataset.revision:  # Another process replaced them meanwhile.
            return self.load_survey(dataset_id, keys)
        raise DamagedError(f"The stored rows of {dataset.name} are damaged: build from that file again.")

    def intact(self, record: DataSet | MapInfo) -> bool:
        return codec.intact(self._folder(record), record.stored.checksum)

    def written_at(self, info: MapInfo) -> int:
        """When a map's files last changed. A loaded map reads some as it goes, so it is sound only until they do."""
        with suppress(FileNotFoundError), os.scandir(self._folder(info)) as files:
            return max((file.stat().st_mtime_ns for file in files if file.name.endswith(".npy")), default=0)
        return 0

    def edits(self, map_id: str) -> EditLog:
        dataset_id, _, question = map_id.rpartition("-")
        if not (_ID.fullmatch(dataset_id) and question.isalnum()):
            raise NotFoundError(f"There is no map “{map_id}”: pick one from the list of maps.")
        return EditLog(self._datasets / dataset_id / "edits" / question, lambda: self._editing(dataset_id))

    def store_survey(
        self, survey: Survey, source: Source, *, keep_rejected: bool = False, replaces: str | None = None
    ) -> DataSet:
        """Add a data set, or replace the rows of one. It keeps its edits, and the maps whose answers are the same."""
        with self._writing():
            dataset_id = replaces or self._new_id(survey, source)
            previous = self._manifest(dataset_id)
            stored = self._save(survey, dataset_id, "rows")
            for file in (self._datasets / dataset_id / stored.folder).iterdir():
                flush(file)  # Unlike a map, rows cannot be computed again.
            dataset = DataSet(
                id=dataset_id,
                name=survey.name,
                checksum=survey.checksum,
                source=source,
                added=datetime.now(UTC).isoformat(),
                columns=survey.columns,
                notices=survey.notices,
                rows=len(survey.rows),
                rejected=int(survey.rows["rejected"].sum()),
                keep_rejected=keep_rejected,
                stored=stored,
            )
            return self._commit(
                replace(dataset, built=still_right(previous.built if previous else (), dataset, survey))
            )

    def store_map(self, answer_map: AnswerMap, draft: MapInfo) -> MapInfo:
        """Make `answer_map` its question's current map. `draft` describes it, but for where it is stored."""
        answer_map = answer_map.as_stored()
        with self._writing():
            dataset = self.dataset(draft.dataset)
            if draft.revision != dataset.revision:
                kept = still_right([draft], dataset, self.load_survey(dataset.id))
                if not kept:
                    raise DoleancesError(f"A newer file replaced {dataset.name} meanwhile: build again.")
                draft = kept[0]
            info = replace(draft, stored=self._save(answer_map, dataset.id, "map"))
            self._commit(with_current(dataset, info))
            return info

    def use_map(self, info: MapInfo) -> bool:
        """Make a cached map its question's current one. False if it is no longer there, or is damaged."""
        if not self.intact(info):
            return False
        if info in self.dataset(info.dataset).maps:
            return True
        with self._writing():
            dataset = self.dataset(info.dataset)
            return info in dataset.built and bool(self._commit(with_current(dataset, info)))

    def delete(self, dataset_id: str) -> None:
        """Remove a data set's rows, maps and edits."""
        if not (_ID.fullmatch(dataset_id) and (self._datasets / dataset_id / _MANIFEST).exists()):
            raise NotFoundError(f"There is no data set “{dataset_id}”: it may have been deleted.")
        with self._writing():
            (self._datasets / dataset_id / _MANIFEST).unlink(missing_ok=True)
            shutil.rmtree(self._datasets / dataset_id)

    def create(self) -> None:
        """Make the folder, readable by its owner alone, unless it is there."""
        self._check_format()
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (self.path / _MARKER).exists():
            with replacing(self.path / _MARKER) as file:
                file.write_text(json.dumps({"format": FORMAT}), "utf-8")
        self._datasets.mkdir(exist_ok=True)

    def _check_format(self) -> None:
        marker = self.path / _MARKER
        if self.path.is_file():
            raise DoleancesError(f"The workspace {self.path} is a file: give a folder.")
        if not marker.exists():
            return
        try:
            found = int(json.loads(marker.read_bytes())["format"])
        except (ValueError, KeyError, TypeError) as error:
            raise DamagedError(f"{marker} is damaged, or is another program's: use another folder.") from error
        if found > FORMAT:
            raise DoleancesError(
                f"The workspace {self.path} has format {found}, newer than this release reads ({FORMAT}): "
                "upgrade doleances, or use another folder."
            )

    @contextmanager
    def _writing(self) -> Iterator[None]:
        from filelock import FileLock

        self.create()
        with FileLock(self.path / ".lock"):
            yield

    @contextmanager
    def _editing(self, dataset_id: str) -> Iterator[DataSet]:
        with self._writing():
            yield self.dataset(dataset_id)

    def _manifest(self, dataset_id: str) -> DataSet | None:
        if not _ID.fullmatch(dataset_id):
            return None
        try:
            return _parse((self._datasets / dataset_id / _MANIFEST).read_bytes())
        except FileNotFoundError, NotADirectoryError, ValueError, TypeError:
            return None

    def _folder(self, record: DataSet | MapInfo) -> Path:
        return self._datasets / (record.id if isinstance(record, DataSet) else record.dataset) / record.stored.folder

    def _new_id(self, survey: Survey, source: Source) -> str:
        for dataset_id in self.damaged():  # It gets its edits back.
            indexes = (self._datasets / dataset_id).glob("rows-*/*.json")
            if any(survey.checksum.encode() in index.read_bytes() for index in indexes):
                return dataset_id
        ascii_name = unicodedata.normalize("NFKD", Path(survey.name).stem).encode("ascii", "ignore").decode()
        slug = re.sub("[^a-z0-9]+", "-", ascii_name.lower())[:30].strip("-") or "data"
        for attempt in itertools.count():
            candidate = (
                f"{slug}-{hashlib.sha256(f'{survey.checksum} {source.sheet} {attempt}'.encode()).hexdigest()[:6]}"
            )
            taken = self._manifest(candidate)
            # Two builds of one new file may both have found no data set for it.
            if not taken or taken.checksum == survey.checksum:
                break
        return candidate

    def _save(self, value: Survey | AnswerMap, dataset_id: str, prefix: str) -> Stored:
        folder = self._datasets / dataset_id / f"{prefix}-{os.urandom(6).hex()}"
        folder.parent.mkdir(exist_ok=True)
        try:
            return Stored(folder=folder.name, checksum=codec.save(value, folder))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise

    def _commit(self, dataset: DataSet) -> DataSet:
        with replacing(self._datasets / dataset.id / _MANIFEST) as file:
            file.write_text(codec.to_json(dataset), "utf-8")
        self._sweep(dataset)
        return dataset

    def _sweep(self, dataset: DataSet) -> None:
        """Remove what no manifest names: replaced rows, stale maps, and what a killed process left."""
        named = {dataset.stored.folder, *(info.stored.folder for info in dataset.built)}
        for folder in self._datasets.glob("*/*/"):
            stale = folder.name not in named if folder.parent.name == dataset.id else not _has_manifest(folder.parent)
            if stale and re.fullmatch("(rows|map)-[0-9a-f]{12}", folder.name):
                shutil.rmtree(folder, ignore_errors=True)
        for file in (self._datasets / dataset.id).glob(".partial-*"):
            file.unlink()


def _default_path() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("DOLEANCES_WORKSPACE") or user_data_path("doleances", appauthor=False) / "workspace")


def _has_manifest(folder: Path) -> bool:
    return (folder / _MANIFEST).exists()


@lru_cache(maxsize=256)
def _parse(manifest: bytes) -> DataSet:
    return replace(codec.from_json(DataSet, manifest))  # Fails on any JSON that is no record.
