"""From a file to a data set: read it unless that is done, and tell a newer version of a file from another file."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from doleances.errors import DoleancesError
from doleances.files import checksum_of
from doleances.progress import Progress, silent
from doleances.reading import Column, Kind, Survey, pick_column, pick_question, read_survey
from doleances.version import VERSION
from doleances.workspace import DataSet, Workspace
from doleances.workspace.records import Source

SHARED_ANSWERS = 0.9
"""A file of the same name that holds this share of a data set's answers is a newer version of it."""


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What a user can choose about how a file is taken."""

    questions: Sequence[str] = ()
    """The columns to map, by title, part of it or number. They are read as questions, whatever they look like."""
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    """Columns, named likewise, whose kind is overruled. The data set remembers these."""
    sheet: str | None = None
    keep_rejected: bool = False
    replace: str | None = None
    """The data set, by id or name, of which the file is a newer version."""
    upload_name: str | None = None
    """The file's own name, when its path is a temporary one."""


def add_file(
    workspace: Workspace, path: Path, reading: Reading | None = None, *, progress: Progress = silent
) -> DataSet:
    reading = reading or Reading()
    previous = workspace.select_dataset(reading.replace) if reading.replace else _same_file(workspace, path, reading)
    if previous and not reading.replace and _already_read(previous, reading) and workspace.intact(previous):
        return previous

    def read(kinds: Mapping[str, Kind]) -> Survey:
        return read_survey(
            path,
            questions=reading.questions,
            kinds={**kinds, **reading.kinds},
            sheet=reading.sheet,
            name=reading.upload_name,
            progress=progress,
        )

    survey = read({})
    place = None if reading.upload_name else hashlib.sha256(bytes(path.resolve())).hexdigest()
    previous = previous or _earlier_version(workspace, survey, place, reading.sheet)
    remembered = _remembered(previous, survey, reading) if previous else {}
    if any(column.kind != kind for column, kind in remembered.items()):
        survey = read({column.title: kind for column, kind in remembered.items()})
    if not any(column.kind is Kind.QUESTION and column.filled for column in survey.columns):
        raise DoleancesError(
            f"{survey.name} has no open question with answers: "
            "`doleances inspect` shows its columns, and --question maps any one of them."
        )
    source = Source(
        size=path.stat().st_size,
        place=place,
        sheet=reading.sheet,
        overruled=tuple(sorted({column.title for column in (*_asked(survey.columns, reading), *remembered)})),
        release=VERSION,
    )
    return workspace.store_survey(
        survey, source, keep_rejected=reading.keep_rejected, replaces=previous.id if previous else None
    )


def _same_file(workspace: Workspace, path: Path, reading: Reading) -> DataSet | None:
    if not path.is_file():
        return None
    size = path.stat().st_size
    alike = [each for each in workspace.datasets() if (each.source.size, each.source.sheet) == (size, reading.sheet)]
    if not alike:
        return None
    checksum = checksum_of(path)
    return next((each for each in alike if each.checksum == checksum), None)


def _already_read(dataset: DataSet, reading: Reading) -> bool:
    return (
        dataset.source.release == VERSION
        and dataset.keep_rejected == reading.keep_rejected
        and all(column.kind == kind for column, kind in _asked(dataset.columns, reading).items())
    )


def _asked(columns: Sequence[Column], reading: Reading) -> dict[Column, Kind]:
    questions = {pick_question(columns, wanted): Kind.QUESTION for wanted in reading.questions}
    return questions | {pick_column(columns, wanted): kind for wanted, kind in reading.kinds.items()}


def _remembered(previous: DataSet, survey: Survey, reading: Reading) -> dict[Column, Kind]:
    """The kinds that the user chose before. A column marked as identity comes back only if it is given another kind."""
    kinds = {column.title: column.kind for column in previous.columns if column.title in previous.source.overruled}
    given = {pick_column(survey.columns, wanted) for wanted in reading.kinds}
    for column in _asked(survey.columns, reading):
        if column in given or kinds.get(column.title) is not Kind.IDENTITY:
            kinds.pop(column.title, None)
    return {column: kinds[column.title] for column in survey.columns if column.title in kinds}


def _earlier_version(workspace: Workspace, survey: Survey, place: str | None, sheet: str | None) -> DataSet | None:
    """A data set with these questions that came from this very path, or from a namesake whose answers are here too."""
    for dataset in workspace.datasets():
        columns = {column.title: column for column in survey.columns if column.key in survey.rows.columns}
        pairs = [(old, columns[old.title]) for old in dataset.questions if old.title in columns]
        if not pairs or dataset.source.sheet != sheet or dataset.name != survey.name:
            continue
        same_place = place is not None and dataset.source.place == place
        if same_place and not any(len(workspace.edits(dataset.map_id(old))) for old in dataset.questions):
            return dataset
        if not workspace.intact(dataset):
            continue
        # Edits belong to answers: where there are some, a file saved over the old one must keep half of those.
        if _kept_share(workspace, dataset, survey, pairs) >= (0.5 if same_place else SHARED_ANSWERS):
            return dataset
    return None


def _kept_share(workspace: Workspace, dataset: DataSet, survey: Survey, pairs: list[tuple[Column, Column]]) -> float:
    rows = workspace.load_survey(dataset.id, [old.key for old in dataset.questions]).rows
    distinct = {old: rows[old.key].drop_nulls().unique() for old in dataset.questions}
    kept = sum(
        int(distinct[old].is_in(survey.rows[new.key].cast(str).drop_nulls().implode()).sum()) for old, new in pairs
    )
    return kept / max(sum(map(len, distinct.values())), 1)
