"""The map. All answers are dots in a picture, and repeated ones discs. Plotly takes the gestures, and marks places."""

import math
from typing import Any

import numpy as np
from dash import dcc, html

from doleances import explore
from doleances.dashboard.drawing import disc_radii, repeated_texts
from doleances.dashboard.map_page.controls import Children, choose
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.naming import dimension_name, value_name
from doleances.dashboard.palette import NEUTRAL, SEQUENCE, category_colour
from doleances.dashboard.wording import quoted, say, status_name
from doleances.explore import OPENING, Box, Points, Status

type Json = dict[str, Any]

# No mode bar: its "Share chart" button would send the data to a cloud service.
PLOTLY_CONFIG: Any = {"displayModeBar": False, "showSendToCloud": False, "showTips": False, "doubleClick": False}
CLEAR = "rgba(0,0,0,0)"

_NAMED_DISCS = 5
_BESIDE = 14
"""In the map's units, of which it is about 100 across."""
_FEW = 40
"""A label would hide this many dots, so it goes above them."""
_MOST_KEYS = 12


def coloured_points(screen: Screen) -> tuple[Points, list[str]]:
    """Every distinct answer, and the colour of each line of the legend."""
    key = _colouring(screen)
    points = explore.points(screen.view, colour_by=key)
    if any(column.key == key for column in screen.explorer.dates):
        steps = np.linspace(0, len(SEQUENCE) - 1, len(points.legend)).round()
        return points, [SEQUENCE[int(step)] for step in steps]
    if key == "theme" and screen.theme:
        # Its members have other main themes too, but it is this one that is being looked for.
        return points, [category_colour(screen.theme.colour)] * len(points.legend)
    if key == "theme":
        return points, [category_colour(line.colour) for line in points.legend]
    return points, [category_colour(line.colour) if line.colour < _MOST_KEYS else NEUTRAL for line in points.legend]


def _colourings(screen: Screen) -> dict[str, str]:
    explorer = screen.explorer
    columns = [column for column in (*explorer.groups, *explorer.dates) if screen.editable or column.key == OPENING]
    return {"theme": say("Theme", "Thème"), **{column.key: dimension_name(column) for column in columns}}


def _colouring(screen: Screen) -> str:
    return screen.display.colour if screen.display.colour in _colourings(screen) else "theme"


def legend(screen: Screen) -> Children:
    options, key = _colourings(screen), _colouring(screen)
    label = say("Colour", "Couleur")
    picker = html.Label([label, choose("colour", options, key, label=label)]) if len(options) > 1 else None
    if key == "theme":
        hint = say(
            "Discs are repeated answers. Zoom for sub-themes.",
            "Un disque est une réponse répétée. Zoomez pour les sous-thèmes.",
        )
        return [picker, html.Span(hint, className="hint")]
    points, colours = coloured_points(screen)
    names: dict[str, str] = {}
    for line, colour in zip(points.legend, colours, strict=True):
        names.setdefault(colour, value_name(screen.explorer, key, line.label))
    names[NEUTRAL] = say("Other or mixed", "Autre ou mélange")
    return [picker, *(html.Span(name, className="key", style={"--colour": colour}) for colour, name in names.items())]


def scene(screen: Screen) -> Json:
    """What `assets/map-scene.js` needs to draw the map and answer the pointer."""
    explorer, query = screen.explorer, screen.selection.to_query()
    points, colours = coloured_points(screen)
    repeated = repeated_texts(points, explorer.info.answers)
    discs = _discs(points, repeated, colours, explorer.info.answers)
    labels = _theme_labels(screen)
    figure = {"data": [_outline(screen), _rings(screen)], "layout": _layout()}
    config: Any = {**PLOTLY_CONFIG, "scrollZoom": True}
    return {
        "map": explorer.info.key,
        "bounds": _bounds(explorer.bounds, discs),
        "version": explorer.version,
        "pictured": [explorer.id, explorer.version, query, _colouring(screen)],
        "nearest": f"/api/maps/{explorer.id}/nearest?{query}",
        "labels": [*labels, *_disc_labels(screen, points.row[repeated[:_NAMED_DISCS]].tolist(), discs, labels)],
        "names": {theme.id: theme.name for theme in explorer.themes}
        | {status: status_name(status) for status in Status},
        "discs": discs,
        "dimmed": NEUTRAL,
        "graph": dcc.Graph(id="graph", figure=figure, config=config, responsive=True),
    }


def _theme_labels(screen: Screen) -> list[Json]:
    chosen = screen.selection.themes
    opened = {*chosen, *(screen.explorer.theme(theme).parent for theme in chosen)}
    anchors = explore.label_anchors(screen.view)
    if chosen:
        anchors = [
            anchor for anchor in anchors if anchor.theme in chosen or (anchor.parent and anchor.parent in opened)
        ]
    return [
        {
            "name": anchor.name,
            "x": anchor.x,
            "y": anchor.y,
            "theme": anchor.theme,
            "rank": "minor" if anchor.parent else "major" if place < 6 else "",
            "above": anchor.count < _FEW,
            "zoomed": bool(anchor.parent) and not chosen,
        }
        for place, anchor in enumerate(sorted(anchors, key=lambda anchor: anchor.parent is not None))
    ]


def _disc_labels(screen: Screen, rows: list[int], discs: list[Json], named: list[Json]) -> list[Json]:
    """A large disc with no name of its theme beside it, such as "RAS", is named by its own words."""
    labels: list[Json] = []
    for row, disc in zip(rows, discs, strict=False):
        answer = explore.one_answer(screen.view, row)
        own = [label for label in named if label["theme"] in answer.themes]
        distances = [math.dist((answer.x, answer.y), (label["x"], label["y"])) for label in (*own, *labels)]
        if disc["lit"] and len(answer.answer) < 30 and all(far > disc["radius"] + _BESIDE for far in distances):
            labels.append({"name": quoted(answer.answer), "x": answer.x, "y": answer.y, "rank": "minor"})
    return labels


def _discs(points: Points, repeated: list[int], colours: list[str], answers: int) -> list[Json]:
    """A disc stands for all of a text's copies, and its `lit` middle for those that are selected."""
    palette = [*colours, NEUTRAL]
    sizes = zip(
        repeated, *(disc_radii(each[repeated], answers) for each in (points.copies, points.selected)), strict=True
    )
    return [
        {
            "x": float(points.x[text]),
            "y": float(points.y[text]),
            "radius": radius,
            "lit": lit,
            "colour": palette[points.colour[text]],
        }
        for text, radius, lit in sizes
    ]


def _bounds(box: Box, discs: list[Json]) -> Box:
    """Around the dots and the discs."""
    boxes = [
        box,
        *(
            (
                disc["x"] - disc["radius"],
                disc["y"] - disc["radius"],
                disc["x"] + disc["radius"],
                disc["y"] + disc["radius"],
            )
            for disc in discs
        ),
    ]
    left, bottom, right, top = zip(*boxes, strict=True)
    return min(left), min(bottom), max(right), max(top)


def _outline(screen: Screen) -> Json:
    corners = [*screen.selection.lasso, *screen.selection.lasso[:1]]
    line = {"color": NEUTRAL, "width": 1.5, "dash": "dot"}
    return _trace([x for x, _ in corners], [y for _, y in corners], mode="lines", line=line)


def _rings(screen: Screen) -> Json:
    """Around the answer that is being read."""
    row = screen.display.answer or screen.display.like
    answers = [explore.one_answer(screen.view, row)] if row else []
    marker = {"size": 18, "color": CLEAR, "line": {"width": 2.5, "color": "#d6336c"}}
    return _trace([answer.x for answer in answers], [answer.y for answer in answers], mode="markers", marker=marker)


def _trace(x: list[float], y: list[float], **style: object) -> Json:
    # Plotly offers no lasso on a figure without a point, so an empty trace holds a gap.
    return {"type": "scatter", "x": x or [None], "y": y or [None], "hoverinfo": "skip", **style}


def _layout() -> Json:
    return {
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "showlegend": False,
        "hovermode": False,
        "xaxis": {"visible": False, "type": "linear"},
        "yaxis": {"visible": False, "type": "linear"},
        "newselection": {"line": {"color": NEUTRAL, "width": 1.5}},
    }
