"""The Dash application: what every page shares, and which page an address opens."""

from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import flask
from dash import Dash, Input, Output, dcc, html
from dash.development.base_component import Component

from doleances.dashboard import babi, datasets, map_page
from doleances.dashboard.wording import LANGUAGES, language, say
from doleances.explore import Explorers


def create_dashboard(explorers: Explorers) -> Dash:
    """The pages. Their `server` is a WSGI application that answers every address, so mount it last."""
    app = _Shell(
        __name__,
        assets_folder=str(Path(__file__).with_name("assets")),
        title="Doléances",
        update_title="",
        suppress_callback_exceptions=True,
        add_log_handler=False,
        include_pages_meta=False,
        enable_mcp=False,
    )
    app.server.config["READ_ONLY"] = explorers.public
    app.server.config["SEND_FILE_MAX_AGE_DEFAULT"] = timedelta(days=1)
    app.server.before_request(_follow_language)
    pages: dict[str, Callable[[], Component]] = {"/": map_page.install(app, explorers), "/babi": babi.install(app)}
    if not explorers.public:
        pages["/data"] = datasets.install(app, explorers.workspace)
    app.layout = html.Div([dcc.Location(id="route"), html.Main(id="page")])

    @app.callback(Output("page", "children"), Input("route", "pathname"))
    def open_page(path: str) -> Component:
        return pages.get(path.rstrip("/") or "/", _no_such_page)()

    return app


class _Shell(Dash):
    def interpolate_index(self, *_: Any, **parts: Any) -> str:  # noqa: ANN401
        """The header is plain HTML, so that it shows before any script has run."""
        links = {"/": say("Map", "Carte"), "/data": say("Data", "Données"), "/babi": "bAbI"}
        if self.server.config["READ_ONLY"]:
            del links["/data"]
        return flask.render_template("shell.html", language=language.get(), links=links, say=say, **parts)


def _follow_language() -> None:
    """The language that the visitor picked in the header, or else the browser's."""
    wanted = [flask.request.cookies.get("language"), *(tag[:2] for tag in flask.request.accept_languages.values())]
    language.set(next((code for code in wanted if code in LANGUAGES), "en"))


def _no_such_page() -> Component:
    back = html.A(say("Back to the map", "Revenir à la carte"), href="/", className="button primary")
    return html.Div([html.H1(say("There is no such page", "Cette page n’existe pas")), back], className="empty")
