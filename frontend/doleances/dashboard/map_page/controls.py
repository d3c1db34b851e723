"""The page's controls. They are plain HTML, which `assets/map-address.js` listens to:

- a link to `?...`, or an element with `data-href` or `data-theme`, changes the selection;
- an element with `data-set`, a `select` outside a form, and a form without `data-command` change keys of the address;
- a button or form with `data-command` sends a correction to `corrections.apply`.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from doleances.dashboard.wording import number, percent, say

type Children = list[Any]


def attributes(**values: object) -> dict[str, Any]:
    """`data_set=...` as the `data-set` that Dash expects. None is left out."""
    return {name.replace("_", "-"): value for name, value in values.items() if value is not None}


def sets(**keys: object) -> dict[str, Any]:
    return attributes(data_set=json.dumps(keys))


def commands(kind: str, **fields: object) -> dict[str, Any]:
    return attributes(data_command=json.dumps({"kind": kind, **fields}))


def current(is_current: bool) -> dict[str, Any]:
    return attributes(aria_current="true" if is_current else "false")


def tabs(key: str, names: Mapping[str, str], chosen: str, label: str, **resets: object) -> Component:
    buttons = [
        html.Button(name, **sets(**{key: value}, **resets), **current(value == chosen)) for value, name in names.items()
    ]
    return html.Nav(buttons, className="tabs", **attributes(aria_label=label))


def choose[Key: str](
    name: str, options: Mapping[Key, str], chosen: str = "", *, label: str, hint: str = ""
) -> Component:
    """A native list. `hint` stands first in one that must be answered."""
    items = [html.Option(hint, value="")] if hint else []
    items += [html.Option(text, value=value, selected=value == chosen) for value, text in options.items()]
    return html.Select(items, name=name, required=bool(hint), **attributes(aria_label=label))


def field(label: str, name: str, value: object = "", *, kind: Any = "text", required: bool = False) -> Component:  # noqa: ANN401
    entry = dcc.Input(name=name, value=str(value or ""), type=kind, required=required, autoComplete="off")
    return html.Label([label, entry], className="field")


def menu(label: str, content: Children, *, align: str = "") -> Component:
    """A button that opens a panel under it."""
    panel = html.Div(content, className=f"menu-panel {align}")
    return html.Details([html.Summary(label, className="button"), panel], className="menu")


def bar(
    name: object, count: int, share: float, *, longest: float, href: str | None, chosen: bool, **look: str
) -> Component:
    """A line of a bar chart that filters when clicked. `look` may give its `colour` and more `classes`."""
    figures = [html.Span(number(count), className="count"), html.Span(percent(share), className="share")]
    style = {"--length": f"{share / longest if longest else 0:.1%}", "--colour": look.get("colour")}
    label: Any = name
    return html.A(
        [html.Span(label, className="name", title=name if isinstance(name, str) else None), *figures],
        href=href,
        className=f"bar {look.get('classes', '')}",
        style=style,
        **current(chosen),
    )


def pager(key: str, page: int, size: int, total: int) -> Component | None:
    if total <= size and not page:
        return None
    place = f"{number(min(page * size + 1, total))}–{number(min((page + 1) * size, total))} / {number(total)}"
    back = html.Button(say("← Previous", "← Précédent"), disabled=not page, **sets(**{key: page - 1}))
    on = html.Button(say("Next →", "Suivant →"), disabled=(page + 1) * size >= total, **sets(**{key: page + 1}))
    return html.Div([back, html.Span(place, className="muted small"), on], className="pager")


def note(text: str) -> Component:
    return html.P(text, className="note")


def nothing(title: str, advice: str = "") -> Component:
    return html.Div([html.H2(title), advice and html.P(advice, className="muted")], className="empty")


def joined(parts: Iterable[object]) -> str:
    return " · ".join(str(part) for part in parts if part)
