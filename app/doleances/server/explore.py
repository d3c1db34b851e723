"""The routes under /api/maps. Each hands a view to one function of `doleances.explore`, and counts nothing itself."""

from dataclasses import dataclass

from fastapi import APIRouter, Depends, Request

from doleances import explore
from doleances.server import explore_answers, explore_corrections, explore_counts, explore_exports, report
from doleances.server.explore_parameters import Explorer, Explorers

maps = APIRouter(tags=["Maps"])


@dataclass(frozen=True, kw_only=True)
class MapSummary:
    id: str
    question: str
    """The column's title, as in the file."""
    label: str
    """The question for display."""
    answers: int
    dataset: str


@dataclass(frozen=True, kw_only=True)
class MapOutline:
    id: str
    question: str
    label: str
    version: str
    language: str | None
    notices: tuple[str, ...]
    bounds: tuple[float, float, float, float]
    themes: tuple[explore.Theme, ...]
    groups: tuple[explore.Dimension, ...]
    dates: tuple[explore.Dimension, ...]


def explore_router(explorers: explore.Explorers) -> APIRouter:
    async def provide(request: Request) -> None:
        request.state.explorers = explorers

    router = APIRouter(dependencies=[Depends(provide)])
    router.include_router(maps)
    router.include_router(report.router)
    for module in (explore_answers, explore_counts, explore_corrections, explore_exports):
        router.include_router(module.router, prefix="/api/maps/{map_id}")
    return router


@maps.get("/api/maps")
def list_maps(explorers: Explorers) -> list[MapSummary]:
    return [
        MapSummary(
            id=info.id, question=info.column.title, label=info.column.label, answers=info.answers, dataset=info.dataset
        )
        for info in explorers.workspace.maps()
    ]


@maps.get("/api/maps/{map_id}")
def outline(explorer: Explorer) -> MapOutline:
    """The ids and keys that the other routes take. `version` changes with each rebuild and correction."""
    return MapOutline(
        id=explorer.id,
        question=explorer.title,
        label=explorer.question,
        version=explorer.version,
        language=explorer.map.settings.language,
        notices=explorer.map.notices,
        bounds=explorer.bounds,
        themes=explorer.themes,
        groups=explorer.groups,
        dates=explorer.dates,
    )
