"""Measure themes and encoders against a sample that the user coded."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.errors import DoleancesError
from doleances.pipeline.mapping import make_map
from doleances.reading import Kind, pick_column, read_survey
from doleances.settings import Settings

FOLDS = 5
"""A code needs this many answers to be learned by the probe."""


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """A theme, beside the user's code of the same name or else the one that fits it best."""

    theme: str
    code: str
    in_theme: int
    coded: int
    both: int
    precision: float
    recall: float


def read_coded(path: Path, *, answers: str, codes: str) -> pl.DataFrame:
    """`row`, `answer` and `codes` (a list; null where the answer was not coded). Codes are joined by `|`."""
    survey = read_survey(path, kinds={answers: Kind.QUESTION, codes: Kind.QUESTION})
    answer, code = (pl.col(pick_column(survey.columns, wanted).key) for wanted in (answers, codes))
    listed = code.str.split("|").list.eval(pl.element().str.strip_chars().replace("", None).drop_nulls()).list.unique()
    coded = survey.rows.select("row", answer=answer, codes=listed).drop_nulls("answer")
    if not coded["codes"].count():
        raise DoleancesError(f"No answer of {path.name} has a code in “{codes}”: fill that column in.")
    return coded


def agreements(coded: pl.DataFrame, exported: pl.DataFrame) -> tuple[list[Agreement], int]:
    """Each theme's agreement, and how many coded answers the map holds. `exported` has `answer` and `themes`."""
    text = pl.col("answer").str.replace_all(r"\s+", " ").str.strip_chars()
    themed = exported.select(text, theme=pl.col("themes").replace("", None).str.split("|")).unique("answer")
    sample = coded.drop_nulls("codes").with_columns(text).join(themed, on="answer")
    if sample.is_empty():
        raise DoleancesError("None of the coded answers is in this map: check --question and --workspace.")
    by_theme, by_code = sample.explode("theme").drop_nulls("theme"), sample.explode("codes")
    best = (
        by_theme.explode("codes")
        .group_by("theme", "codes")
        .agg(both=pl.len())
        .join(by_code.group_by("codes").agg(coded=pl.len()), on="codes")
        .join(by_theme.group_by("theme").agg(in_theme=pl.len()), on="theme")
        .sort(
            pl.col("theme").str.to_lowercase() == pl.col("codes").str.to_lowercase(),
            pl.col("both") / (pl.col("coded") + pl.col("in_theme")),
            "codes",
            descending=True,
        )
        .unique("theme", keep="first")
        .sort("in_theme", "theme", descending=[True, False])
        .with_columns(precision=pl.col("both") / pl.col("in_theme"), recall=pl.col("both") / pl.col("coded"))
    )
    return [Agreement(**line) for line in best.rename({"codes": "code"}).iter_rows(named=True)], len(sample)


def probe(coded: pl.DataFrame, encoders: Sequence[str], settings: Settings) -> dict[str, float]:
    """For each encoder, the cross-validated micro-F1 of a logistic regression on its frozen vectors.

    Empty when no code is frequent enough to be learned. Copies count once, or they would leak between folds.
    """
    distinct = coded.sort(pl.col("codes").is_null(), maintain_order=True).unique(
        "answer", keep="first", maintain_order=True
    )
    lists = distinct["codes"].drop_nulls()
    truth = np.array([lists.list.contains(code) for code in lists.explode().drop_nulls().unique().sort()]).T
    truth = truth[:, np.minimum(truth.sum(axis=0), (~truth).sum(axis=0)) >= FOLDS]
    if not truth.size:
        return {}
    return {
        encoder: _micro_f1(make_map(distinct, replace(settings, encoder=encoder)).vectors[: len(truth)], truth)
        for encoder in encoders
    }


def _micro_f1(vectors: NDArray[np.float16], truth: NDArray[np.bool_]) -> float:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import f1_score
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    lines = vectors.astype(np.float64)
    found = [cross_val_predict(LogisticRegression(alpha=0.03), lines, code, cv=folds) for code in truth.T]
    return float(f1_score(truth.T.ravel(), np.ravel(found)))
