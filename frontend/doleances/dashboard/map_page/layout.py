"""The page's frame. Each part that has an id is one of `panels`."""

from dash import dcc, html
from dash.development.base_component import Component

from doleances.dashboard.map_page.controls import attributes
from doleances.dashboard.map_page.screen import KEPT
from doleances.dashboard.wording import say

STORES = ("started", "command", "outcome")


def layout() -> Component:
    filters = html.Section(
        [_part("themes"), _part("facets")],
        className="filters",
        **attributes(aria_label=say("Themes and groups", "Thèmes et groupes")),
    )
    middle = html.Section(
        [_part("stages"), html.Div([_part("stage"), _map()], className="stage")],
        className="middle",
        **attributes(aria_label=say("Map and tables", "Carte et tableaux")),
    )
    reading = html.Section(
        [_part("summary"), _part("editing"), _part("reading")],
        className="reading",
        **attributes(aria_label=say("Answers", "Réponses")),
    )
    return html.Div(
        [
            _part("blank"),
            _part("heading"),
            html.Div([_part("search"), _part("chips"), *_skip_links()], className="toolbar"),
            html.Div([filters, middle, reading], className="columns"),
            html.Div(id="toast", role="status", disable_n_clicks=True),
            *(dcc.Store(id=name) for name in STORES),
        ],
        className="explorer",
        **attributes(data_kept=" ".join(KEPT)),
    )


def _part(name: str) -> Component:
    return html.Div(id=name, disable_n_clicks=True)


def _skip_links() -> list[Component]:
    """With the keyboard, the themes are forty stops on the way."""
    targets = {
        "stages": say("Skip to the map", "Aller à la carte"),
        "summary": say("Skip to the answers", "Aller aux réponses"),
    }
    return [html.A(text, href=f"#{target}", className="button skip") for target, text in targets.items()]


def _map() -> Component:
    tools = [
        _tool("lasso", "Lasso", say("Lasso: draw around answers", "Lasso : entourer des réponses")),
        _tool("in", "+", say("Zoom in", "Zoomer")),
        _tool("out", "−", say("Zoom out", "Dézoomer")),
        _tool("whole", say("Whole", "Toute"), say("Whole map", "Toute la carte")),
    ]
    description = say(
        "A map of the answers, where near ones say similar things. "
        "The lists beside it hold the same themes and answers.",
        "Une carte des réponses, où les plus proches se ressemblent. "
        "Les listes voisines ont les mêmes thèmes et réponses.",
    )
    frame = html.Div(
        [
            html.Canvas(id="dots", role="img", disable_n_clicks=True, **attributes(aria_label=description)),
            _part("plot"),
            html.Div(id="labels", className="labels", disable_n_clicks=True),
            html.Div(id="tip", disable_n_clicks=True),
        ],
        id="frame",
        disable_n_clicks=True,
    )
    return html.Div(
        [frame, html.Div([_part("legend"), html.Div(tools, className="tools")], className="under")], className="map"
    )


def _tool(name: str, text: str, label: str) -> Component:
    return html.Button(text, title=label, **attributes(data_tool=name, aria_label=label))
