"""Which maps a data set keeps: only those of its present answers, and a few for each question."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from doleances.reading.survey import Column, Survey
from doleances.workspace.records import DataSet, MapInfo

CACHED_MAPS = 3
"""How many maps of one question are kept, for different settings."""


def answers_of(rows: pl.DataFrame, column: Column, *, keep_rejected: bool) -> pl.DataFrame:
    """The `row` and `answer` of each answer to map."""
    counted = pl.col(column.key).is_not_null() & (keep_rejected | ~pl.col("rejected"))
    return rows.select("row", "rejected", column.key).filter(counted).select("row", answer=column.key)


def digest_of(answers: pl.DataFrame, column: Column) -> str:
    """Equal for equal answers in equal rows, whatever the release of Polars."""
    digest = hashlib.sha256(json.dumps(column.choices).encode())
    for part in answers.iter_slices(50_000):
        digest.update(part["row"].to_numpy().astype("<u4").tobytes())
        digest.update(part["answer"].str.len_bytes().to_numpy().astype("<u4").tobytes())
        digest.update(part["answer"].str.join("").cast(pl.Binary).item())
    return digest.hexdigest()


def still_right(built: Sequence[MapInfo], dataset: DataSet, survey: Survey) -> tuple[MapInfo, ...]:
    """Those of `built` whose answers are unchanged in `survey`, tied to its columns."""
    columns = {dataset.map_id(column): column for column in dataset.questions}
    digests = {
        map_id: digest_of(
            answers_of(survey.rows, columns[map_id], keep_rejected=dataset.keep_rejected), columns[map_id]
        )
        for map_id in columns.keys() & {info.id for info in built}
    }
    return tuple(
        replace(info, column=columns[info.id], revision=dataset.revision)
        for info in built
        if digests.get(info.id) == info.digest
    )


def with_current(dataset: DataSet, info: MapInfo) -> DataSet:
    others = [each for each in dataset.built if each.id != info.id]
    alternatives = [each for each in dataset.built if each.id == info.id and each.settings != info.settings]
    return replace(dataset, built=(info, *alternatives[: CACHED_MAPS - 1], *others))
