"""The door to the map stages, which are imported only when a map has to be computed."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from doleances.errors import DoleancesError
from doleances.pipeline import models
from doleances.progress import Progress, silent
from doleances.settings import ENCODERS, Settings
from doleances.workspace.answer_map import AnswerMap

if TYPE_CHECKING:
    from doleances.embedding.opu import Opu

_STAGES = ("text", "embedding", "themes", "layout", "campaigns", "pipeline")
_METHOD = ("vectors.py", "text/*.toml", *(f"{stage}/*.py" for stage in _STAGES))


def fingerprint(settings: Settings) -> str:
    """Changes with the code of the stages and with the models, so that no cached map outlives its method."""
    if settings.encoder not in ENCODERS:
        raise DoleancesError(f"There is no encoder “{settings.encoder}”: pick one of {', '.join(ENCODERS)}.")
    if settings.language is not None:
        models.check_language(settings.language)
    digest, package = hashlib.sha256(models.model_stamp(settings).encode()), Path(__file__).parents[1]
    for pattern in _METHOD:
        for file in sorted(package.glob(pattern)):
            digest.update(file.read_bytes())
    if settings.transformer and Path(settings.transformer).is_dir():
        digest.update(models.file_stamp(Path(settings.transformer)).encode())
    return digest.hexdigest()[:16]


def make_map(
    answers: pl.DataFrame,
    settings: Settings,
    *,
    choices: Sequence[str] = (),
    progress: Progress = silent,
    opu: Opu | None = None,
) -> AnswerMap:
    """Map `answers`, a frame of `row` and `answer`. `choices` are the question's ticked choices, if it has any."""
    from doleances.pipeline.stages import run_stages

    return run_stages(answers, settings, choices, progress, opu)
