"""Routes to download the report."""

from threading import Lock
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from doleances.server.explore_parameters import Explorer, Explorers

type Language = Literal["en", "fr"] | None

router = APIRouter(prefix="/api", tags=["Exports"], default_response_class=HTMLResponse)
_one_at_a_time = Lock()
"""A report holds a second copy of its maps while it is made."""


@router.get("/maps/{map_id}/report")
def report_on_a_map(explorers: Explorers, explorer: Explorer, language: Language = None) -> HTMLResponse:
    """One HTML file that works offline. By default it is in French if the answers are, and otherwise in English."""
    info = explorer.info
    return _download(explorers, [info.id], language, f"{info.dataset}-q{info.column.number}-report.html")


@router.get("/report")
def report_on_every_map(explorers: Explorers, dataset: str | None = None, language: Language = None) -> HTMLResponse:
    """The same, on every map of the workspace or of one data set."""
    map_ids = [info.id for info in explorers.workspace.select_maps(None, dataset)]
    return _download(explorers, map_ids, language, "report.html")


def _download(explorers: Explorers, map_ids: list[str], language: Language, name: str) -> HTMLResponse:
    from doleances.report import report_html

    with _one_at_a_time:
        html = report_html(explorers, map_ids, language)
    return HTMLResponse(html, headers={"Content-Disposition": f'attachment; filename="{name}"'})
