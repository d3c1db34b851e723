"""One theme's shares with their intervals, as charts."""

from dash import dcc, html
from dash.development.base_component import Component

from doleances.dashboard.map_page.scene import CLEAR, PLOTLY_CONFIG
from doleances.dashboard.palette import NEUTRAL, category_colour
from doleances.dashboard.wording import percent, say
from doleances.explore import Cell, Line

_MOST_GROUPS = 110


def with_interval(cell: Cell) -> str:
    return f"{percent(cell.share)} ({percent(cell.low)} – {percent(cell.high)})"


def by_group(names: list[str], line: Line, colour: int) -> Component:
    """A dot and a whisker for each group."""
    groups = list(zip(names, line.cells, strict=True))[:_MOST_GROUPS]
    widest = max(line.share, *(cell.high for _, cell in groups)) * 1.04 or 1
    rows = []
    for name, cell in groups:
        places = {"--low": cell.low, "--share": cell.share, "--high": cell.high}
        arrow = {1: "▲ ", -1: "▼ ", 0: ""}[cell.differs]
        figures = f"{percent(cell.low)} – {percent(cell.high)}"
        parts = [
            html.Span(name),
            html.Span(className="whisker", style={key: f"{value / widest:.1%}" for key, value in places.items()}),
            html.B(arrow + percent(cell.share), className="number"),
            html.Small(figures, className="number"),
        ]
        rows.append(html.Li(parts))
    style = {"--colour": category_colour(colour), "--all": f"{line.share / widest:.1%}"}
    return html.Ul(rows, className="intervals", style=style, tabIndex=0)


def over_time(names: list[str], line: Line, colour: int) -> Component:
    """A line inside a band."""
    ink = category_colour(colour)
    x, cells = names, line.cells
    edge = {"x": x, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
    symbols = {1: "triangle-up", -1: "triangle-down", 0: "circle"}
    traces = [
        {**edge, "y": [cell.low for cell in cells]},
        {**edge, "y": [cell.high for cell in cells], "fill": "tonexty", "fillcolor": f"{ink}30"},
        {**edge, "y": [line.share] * len(x), "line": {"color": NEUTRAL, "dash": "dot", "width": 1}},
        {
            "x": x,
            "y": [cell.share for cell in cells],
            "mode": "lines+markers",
            "line": {"color": ink},
            "marker": {
                "symbol": [symbols[cell.differs] for cell in cells],
                "size": [12 if cell.differs else 6 for cell in cells],
                "opacity": 1,
            },
            "text": [with_interval(cell) for cell in cells],
            "hoverinfo": "x+text",
        },
    ]
    axis = {"fixedrange": True, "automargin": True, "gridcolor": f"{NEUTRAL}40", "zeroline": False}
    layout = {
        "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "showlegend": False,
        "separators": say(".,", ", "),
        "font": {"family": "Inter, sans-serif", "size": 11},
        "xaxis": {**axis, "type": "category", "showgrid": False, "nticks": 6, "tickangle": 0},
        "yaxis": {**axis, "tickformat": ".1~%", "rangemode": "tozero"},
    }
    graph = dcc.Graph(figure={"data": traces, "layout": layout}, config=PLOTLY_CONFIG | {"responsive": True})
    return html.Div(graph, className="timeline")
