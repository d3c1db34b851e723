"""Routes to find and read a map's answers."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query

from doleances import explore
from doleances.server.explore_parameters import SELECTION, Count, Explorers, Place, View

LONGEST_PAGE = 100_000

router = APIRouter(tags=["Answers"])


@dataclass(frozen=True, kw_only=True)
class Points:
    row: list[int]
    x: list[float]
    y: list[float]
    copies: list[int]
    selected: list[int]
    colour: list[int]
    legend: tuple[explore.Legend, ...]


@router.get("/answers", openapi_extra=SELECTION)
def answers(
    view: View,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=0, description=f"A page has at most {LONGEST_PAGE:,} lines.")] = 50,
    order: explore.Order = "file",
    distinct: Annotated[bool, Query(description="One line for all the copies of a text.")] = False,
) -> explore.Page:
    """The selected answers. `highlights` are the search's hits, as offsets in Unicode characters."""
    return explore.list_answers(view, offset=offset, limit=min(limit, LONGEST_PAGE), order=order, distinct=distinct)


@router.get("/answers/{row}", openapi_extra=SELECTION)
def answer(view: View, row: int) -> explore.Detail:
    """One answer, with the clauses that earned its themes, its groups and the same row's other answers."""
    return explore.answer_detail(view, row)


@router.get("/answers/{row}/similar", openapi_extra=SELECTION)
def answers_like_this_one(view: View, row: int, count: Count = 30) -> list[explore.Match]:
    return explore.like_answer(view, row, count)


@router.get("/meaning", openapi_extra=SELECTION)
def search_by_meaning(view: View, text: str, count: Count = 30) -> list[explore.Match]:
    """The selected answers closest to `text`. They are ranked, not counted."""
    return explore.by_meaning(view, text, count)


@router.get("/other-forms", openapi_extra=SELECTION)
def other_forms(view: View) -> list[explore.OtherForm]:
    """The search `q`, widened to an acronym's other form."""
    return explore.other_forms(view)


@router.get("/everywhere")
def search_every_question(explorers: Explorers, map_id: str, q: str = "") -> explore.Everywhere:
    """Hits in each mapped question of the same file."""
    return explore.search_everywhere(explorers.siblings(map_id), q)


@router.get("/quotes", openapi_extra=SELECTION)
def typical_quotes(view: View, count: Count = 5) -> list[explore.Answer]:
    return explore.typical_quotes(view, count)


@router.get("/phrases", openapi_extra=SELECTION)
def distinctive_phrases(view: View, count: Annotated[int, Query(ge=0, le=200)] = 12) -> list[explore.Phrase]:
    return explore.distinctive_phrases(view, count)


@router.get("/minorities", openapi_extra=SELECTION)
def minority_views(view: View, count: Count = 20) -> list[explore.Minority]:
    """Small, coherent groups of answers. Read one with `minority=ID`."""
    return explore.minority_views(view, count)


@router.get("/points", openapi_extra=SELECTION)
def points(
    view: View,
    box: Annotated[tuple[float, float, float, float] | None, Query(description="Left, bottom, right, top.")] = None,
    limit: Annotated[int, Query(ge=0, le=LONGEST_PAGE)] = 20_000,
    colour_by: Annotated[str, Query(description="theme, subtheme, or a group or date column's key.")] = "theme",
) -> Points:
    """One point for each distinct text. `colour` is a place in `legend`, or -1."""
    found = explore.points(view, box=box, limit=limit, colour_by=colour_by)
    return Points(
        row=found.row.tolist(),
        x=found.x.astype(float).round(4).tolist(),
        y=found.y.astype(float).round(4).tolist(),
        copies=found.copies.tolist(),
        selected=found.selected.tolist(),
        colour=found.colour.tolist(),
        legend=found.legend,
    )


@router.get("/nearest", openapi_extra=SELECTION)
def nearest_answer(view: View, x: Place, y: Place, radius: Place = 1) -> explore.Answer | None:
    return explore.nearest(view, x, y, radius)


@router.get("/labels", openapi_extra=SELECTION)
def label_anchors(view: View) -> list[explore.Anchor]:
    """Where each theme's name goes on the map."""
    return explore.label_anchors(view)
