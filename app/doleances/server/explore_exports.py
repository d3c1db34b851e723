"""Routes to download a selection's answers, theme counts and cross-tables."""

import polars as pl
from fastapi import APIRouter, Response

from doleances import explore
from doleances.server.explore_parameters import SELECTION, Explorers, View

_MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "parquet": "application/vnd.apache.parquet",
}

router = APIRouter(
    prefix="/export",
    tags=["Exports"],
    default_response_class=Response,
    responses={200: {"content": {media_type: {} for media_type in _MEDIA_TYPES.values()}}},
)


@router.get("/answers.{ending}", openapi_extra=SELECTION)
def export_answers(view: View, ending: explore.Format) -> Response:
    return _download(view, "answers", explore.answers_table([view]), ending)


@router.get("/themes.{ending}", openapi_extra=SELECTION)
def export_themes(view: View, ending: explore.Format) -> Response:
    return _download(view, "themes", explore.themes_table([view]), ending)


@router.get("/compare/{key}.{ending}", openapi_extra=SELECTION)
def export_themes_by_group_or_period(view: View, key: str, ending: explore.Format) -> Response:
    table = explore.compare(view, key)
    return _download(view, f"themes-by-{table.key}", explore.cross_table(table), ending)


@router.get("/cross/{other}.{ending}", openapi_extra=SELECTION)
def export_themes_by_another_question(view: View, explorers: Explorers, other: str, ending: explore.Format) -> Response:
    theirs = explorers.get(other)
    table = explore.cross_table(explore.cross(view, theirs))
    return _download(view, f"themes-by-q{theirs.info.column.number}", table, ending)


def _download(view: View, subject: str, table: pl.DataFrame, ending: explore.Format) -> Response:
    # Ids and keys are plain ASCII, so none of the user's text reaches the header.
    info = view.explorer.info
    name = f"{info.dataset}-q{info.column.number}-{subject}.{ending}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(explore.table_bytes(table, ending), headers=headers, media_type=_MEDIA_TYPES[ending])
