"""Routes that count a map's selected answers."""

from fastapi import APIRouter

from doleances import explore
from doleances.server.explore_parameters import SELECTION, Explorers, View

router = APIRouter(tags=["Counts"])


@router.get("/totals", openapi_extra=SELECTION)
def totals(view: View) -> explore.Totals:
    """How many answers are selected, how many of them say something, and what was left out."""
    return explore.totals(view)


@router.get("/themes", openapi_extra=SELECTION)
def themes(view: View) -> list[explore.ThemeCount]:
    """Largest first, each followed by its sub-themes. A share is of the selected answers that say something."""
    return explore.theme_counts(view)


@router.get("/choices", openapi_extra=SELECTION)
def ticked_choices(view: View) -> list[explore.ValueCount]:
    return explore.choice_counts(view)


@router.get("/groups/{key}", openapi_extra=SELECTION)
def groups(view: View, key: str) -> list[explore.ValueCount]:
    return explore.group_counts(view, key)


@router.get("/dates", openapi_extra=SELECTION)
def dates(view: View) -> list[explore.PeriodCount]:
    return explore.date_counts(view, view.selection.date_column)


@router.get("/compare/{key}", openapi_extra=SELECTION)
def themes_by_group_or_period(view: View, key: str) -> explore.Table:
    """Shares with 95% intervals. `differs` is 1 or -1 only after correction for multiple tests."""
    return explore.compare(view, key)


@router.get("/cross/{other}", openapi_extra=SELECTION)
def themes_by_another_question(view: View, explorers: Explorers, other: str) -> explore.Table:
    """`other` is the id of another map of the same file."""
    return explore.cross(view, explorers.get(other))


@router.get("/differences", openapi_extra=SELECTION)
def differences(view: View) -> list[explore.Difference]:
    """Every flagged difference between groups."""
    return explore.differences(view)


@router.get("/campaigns", openapi_extra=SELECTION)
def campaigns(view: View) -> list[explore.Campaign]:
    return explore.list_campaigns(view)


@router.get("/repeats", openapi_extra=SELECTION)
def repeat_submissions(view: View) -> explore.Repeats:
    return explore.repeat_submissions(view)
