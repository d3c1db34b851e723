"""How the page and the server talk: a callback corrects, and routes give the panels, the picture and the stamp.

The panels are no callback because the way through Dash's store would add 40 ms to each click.
"""

import hashlib
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import flask
from dash import ClientsideFunction, Dash, Input, Output
from dash.development.base_component import Component
from plotly.io.json import to_json_plotly

from doleances.dashboard.drawing import Sheet
from doleances.dashboard.map_page import corrections
from doleances.dashboard.map_page.heading import broken_address, no_map
from doleances.dashboard.map_page.layout import layout
from doleances.dashboard.map_page.panels import PANELS
from doleances.dashboard.map_page.scene import coloured_points
from doleances.dashboard.map_page.screen import Display, Screen, address
from doleances.dashboard.wording import say
from doleances.errors import DoleancesError, explain
from doleances.explore import Explorers
from doleances.explore.memo import Memo

_LARGEST_SIDE = 2600
_KEPT_SHEETS = 4


def install(app: Dash, explorers: Explorers) -> Callable[[], Component]:
    @app.callback(Output("outcome", "data"), Input("command", "data"), prevent_initial_call=True)
    def correct(command: corrections.Command) -> dict[str, Any]:
        try:
            outcome = corrections.apply(_screen(explorers, command["address"]), command)
        except Exception as error:
            outcome = corrections.Outcome(_cause(error), failed=True)
        return {**asdict(outcome), "number": command["number"]}

    in_browser: Callable[..., None] = app.clientside_callback
    in_browser(ClientsideFunction("page", "start"), Output("started", "data"), Input("started", "id"))
    in_browser(ClientsideFunction("page", "corrected"), Input("outcome", "data"), prevent_initial_call=True)

    sheets: Memo[Sheet] = Memo(_KEPT_SHEETS)
    app.server.add_url_rule("/panels", "panels", lambda: _panels(explorers), methods=["POST"])
    app.server.add_url_rule("/picture", "picture", lambda: _picture(explorers, sheets))
    app.server.add_url_rule("/stamp", "stamp", lambda: _stamp(explorers, flask.request.args.get("map", "")))
    app.server.register_error_handler(DoleancesError, lambda error: (str(error), 400, {"Content-Type": "text/plain"}))
    return layout


def _screen(explorers: Explorers, query: str) -> Screen:
    """An address without a map opens the first question of the newest data set."""
    if not Display.from_query(query).map:
        query = f"{query}&map={explorers.workspace.maps()[0].id}"
    return Screen.from_query(explorers, query)


def _panels(explorers: Explorers) -> flask.Response:
    match flask.request.json:
        case {"address": str(query), "keys": dict(drawn)}:
            pass
        case _:
            flask.abort(400)
    try:
        reply = _changes(explorers, query, drawn)
    except Exception as error:
        reply = _failure(explorers, query, _cause(error))
    return flask.Response(to_json_plotly({**reply, "address": query}), mimetype="application/json")


def _changes(explorers: Explorers, query: str, drawn: dict[str, str]) -> dict[str, Any]:
    """The panels that differ from those on the screen, whose keys are `drawn`."""
    if not explorers.workspace.maps():
        return _blank(explorers, no_map(editable=not explorers.public))
    screen = _screen(explorers, query)
    stamp = _stamp(explorers, screen.explorer.id)
    keys = {name: _digest(panel.key(screen, stamp)) for name, panel in PANELS.items()}
    parts = {name: panel.draw(screen) for name, panel in PANELS.items() if keys[name] != drawn.get(name)}
    return {"parts": {**parts, "blank": None}, "keys": keys, "stamp": stamp, "map": screen.explorer.id}


def _failure(explorers: Explorers, query: str, cause: str) -> dict[str, Any]:
    wanted = Display.from_query(query).map
    is_known = any(info.id == wanted for info in explorers.workspace.maps())
    return {**_blank(explorers, broken_address(cause, address(wanted) if is_known else "?")), "error": cause}


def _blank(explorers: Explorers, message: Component) -> dict[str, Any]:
    return {"parts": {"blank": message}, "keys": {}, "stamp": _stamp(explorers, "")}


def _cause(error: Exception) -> str:
    """The page waits for a reply, so even an unforeseen failure must give one."""
    if isinstance(error, DoleancesError | OSError):
        return explain(error)
    flask.current_app.logger.error("The map page failed", exc_info=error)
    return say(
        "Something went wrong. The terminal that runs Doléances has the details.",
        "Une erreur est survenue. Le terminal où tourne Doléances en donne le détail.",
    )


def _stamp(explorers: Explorers, map_id: str) -> str:
    """Changes when a map is built or deleted, or this one is corrected. The page polls it."""
    maps = explorers.workspace.maps()
    edits = [len(explorers.workspace.edits(info.id)) for info in maps if info.id == map_id]
    return _digest(repr(([(info.id, info.key, info.revision) for info in maps], edits)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _picture(explorers: Explorers, sheets: Memo[Sheet]) -> flask.Response:
    request = flask.request
    try:
        left, bottom, right, top, width, height, scale = (float(part) for part in request.args["window"].split(","))
    except ValueError:
        flask.abort(400)
    has_area = 1e-6 < right - left < 1e9 and 1e-6 < top - bottom < 1e9
    if not (has_area and 1 <= width <= _LARGEST_SIDE and 1 <= height <= _LARGEST_SIDE and 0.1 <= scale <= 2):
        flask.abort(400)
    screen = Screen.from_query(explorers, request.query_string.decode())
    points, colours = coloured_points(screen)
    window = (left, bottom, right, top), (int(width), int(height)), scale
    sheet = sheets.get((screen.explorer.info.key, window), lambda: Sheet(points, *window))
    return flask.Response(sheet.draw(points, colours), mimetype="image/png")
