"""What the routes under /api/maps share: the map that a request names, and the selection in its query string."""

from typing import Annotated, Any

from fastapi import Depends, Query, Request

from doleances import explore
from doleances.explore.selection import PARAMETERS


def _explorers(request: Request) -> explore.Explorers:
    explorers: explore.Explorers = request.state.explorers
    return explorers


def _explorer(request: Request, map_id: str) -> explore.Explorer:
    return _explorers(request).get(map_id)


def _view(request: Request, map_id: str) -> explore.View:
    selection = explore.Selection.from_query(request.scope["query_string"].decode(errors="replace"))
    return _explorer(request, map_id).select(selection)


Explorers = Annotated[explore.Explorers, Depends(_explorers)]
Explorer = Annotated[explore.Explorer, Depends(_explorer)]
View = Annotated[explore.View, Depends(_view)]
Count = Annotated[int, Query(ge=0, le=10_000)]
Place = Annotated[float, Query(ge=-1e9, le=1e9)]

SELECTION: dict[str, Any] = {
    "parameters": [
        {
            "name": parameter.name,
            "in": "query",
            "description": parameter.meaning,
            "schema": {"type": "array", "items": {"type": "string"}} if parameter.several else {"type": "string"},
        }
        for parameter in PARAMETERS.values()
    ]
}
"""For the docs of a route that takes a `View`. `Selection` reads these itself, as it does for the page."""
