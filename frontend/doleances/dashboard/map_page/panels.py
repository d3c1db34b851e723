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
from doleances.dashboard.map_page.editing import editing_tools
from doleances.dashboard.map_page.facets import facets
from doleances.dashboard.map_page.heading import heading
from doleances.dashboard.map_page.method import method
from doleances.dashboard.map_page.minorities import minorities
from doleances.dashboard.map_page.reading import reading, summary
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.map_page.search import search
from doleances.dashboard.map_page.themes import themes
from doleances.dashboard.wording import say
from doleances.explore import Selection

_STAGES = {"compare": comparison, "campaigns": campaigns, "minorities": minorities, "method": method, "check": checking}


@dataclass(frozen=True)
class Panel:
    draw: Callable[[Screen], Any]
    reads: tuple[str, ...] = ()
    """The fields of the display that it reads."""
    follows: Callable[[Selection], object] = Selection.to_query
    """What it reads of the selection."""

    def key(self, screen: Screen, stamp: str) -> str:
        shown = (getattr(screen.display, name) for name in self.reads)
        return repr((stamp, screen.explorer.id, self.follows(screen.selection), *shown))


def _nothing(_: Selection) -> None:
    return None


def _themes_and_whether_more(selection: Selection) -> object:
    return selection.themes, bool(selection.without("themes", "once"))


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
    "heading": Panel(heading),
    "search": Panel(search, follows=_nothing),
    "chips": Panel(chips),
    "themes": Panel(themes),
    "facets": Panel(facets, ("facet", "every_bar")),
    "stages": Panel(_stages, ("stage",), follows=_nothing),
    "stage": Panel(_stage, ("stage", "by", "columns", "check")),
    "legend": Panel(scene.legend, ("colour",), follows=_nothing),
    "scene": Panel(scene.scene, ("colour", "answer", "like")),
    "summary": Panel(summary),
    "editing": Panel(editing_tools, follows=_themes_and_whether_more),
    "reading": Panel(reading, ("read", "order", "answer", "like", "page")),
}
