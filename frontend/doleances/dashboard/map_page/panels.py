"""The parts of the page, and what each depends on. A part is redrawn only when that changes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from dash import html

from doleances.dashboard.map_page import scene
from doleances.dashboard.map_page.campaigns import campaigns
from doleances.dashboard.map_page.checking import checking
from doleances.dashboard.map_page.chips import chips
from doleances.dashboard.map_page.comparison import comparison
from doleances.dashboard.map_page.controls import Children, tabs
from doleances.dashboard.map_page.facets import facets
from doleances.dashboard.map_page.heading import heading
from doleances.dashboard.map_page.method import method
from doleances.dashboard.map_page.minorities import minorities
from doleances.dashboard.map_page.reading import reading, summary
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.map_page.search import search
from doleances.dashboard.map_page.themes import themes
from doleances.dashboard.wording import say

_STAGES = {"compare": comparison, "campaigns": campaigns, "minorities": minorities, "method": method, "check": checking}


@dataclass(frozen=True)
class Panel:
    draw: Callable[[Screen], Any]
    reads: tuple[str, ...] = ()
    """The fields of the display that it reads."""
    follows_selection: bool = True

    def key(self, screen: Screen, stamp: str) -> str:
        selection = screen.selection.to_query() if self.follows_selection else ""
        return repr((stamp, selection, *(getattr(screen.display, name) for name in self.reads)))


def _stages(screen: Screen) -> Children:
    names = {
        "": say("Map", "Carte"),
        "compare": say("Who says what", "Qui dit quoi"),
        "campaigns": say("Campaigns", "Campagnes"),
        "minorities": say("Minority views", "Avis minoritaires"),
        "method": say("Method", "Méthode"),
    }
    chosen = screen.display.stage if screen.display.stage in _STAGES else ""
    return [tabs("stage", names, chosen, say("Views", "Vues"), columns="", check="")]


def _stage(screen: Screen) -> Children:
    """It covers the map, which so keeps its zoom."""
    draw = _STAGES.get(screen.display.stage)
    return [html.Div(draw(screen), className="sheet-over scroll", tabIndex=0)] if draw else []


PANELS = {
    "heading": Panel(heading, ("map",)),
    "search": Panel(search, follows_selection=False),
    "chips": Panel(chips, ("map",)),
    "themes": Panel(themes, ("map",)),
    "facets": Panel(facets, ("map", "facet", "every_bar")),
    "stages": Panel(_stages, ("stage",), follows_selection=False),
    "stage": Panel(_stage, ("map", "stage", "by", "columns", "check")),
    "legend": Panel(scene.legend, ("map", "colour"), follows_selection=False),
    "scene": Panel(scene.scene, ("map", "colour", "answer", "like")),
    "summary": Panel(summary, ("map",)),
    "reading": Panel(reading, ("map", "read", "order", "answer", "like", "page")),
}
