"""Routes to correct a map's themes, and to check a theme's count."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Body

from doleances import explore
from doleances.server.explore_parameters import Explorer, Explorers

router = APIRouter(tags=["Corrections"])


@dataclass(frozen=True)
class Checking:
    check: explore.Check | None
    next: explore.Answer | None
    """The answer to judge."""


@router.get("/corrections")
def corrections(explorer: Explorer) -> list[explore.Change]:
    """Those that stand, oldest first."""
    return explore.history(explorer)


@router.post("/corrections")
def correct(
    explorers: Explorers, map_id: str, correction: Annotated[explore.Correction, Body(discriminator="kind")]
) -> list[explore.Change]:
    """Store one correction, such as `{"kind": "rename", "theme": "Vélo", "name": "Pistes cyclables"}`."""
    return explore.history(explorers.correct(map_id, correction))


@router.get("/themes/{theme}/check")
def check(explorer: Explorer, theme: str) -> Checking:
    """The corrected share so far. To go on, post a `judge` correction for the `next` answer."""
    return Checking(explore.check(explorer, theme), explore.next_to_judge(explorer, theme))
