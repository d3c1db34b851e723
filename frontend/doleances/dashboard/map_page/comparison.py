"""Who says what: each theme's share by group, over time, or by the themes of another question."""

from copy import replace
from dataclasses import dataclass

from dash import html
from dash.development.base_component import Component

from doleances import explore
from doleances.dashboard.map_page.controls import Children, attributes, choose, current, note, nothing, pager
from doleances.dashboard.map_page.facets import only_in_whole
from doleances.dashboard.map_page.heading import downloads
from doleances.dashboard.map_page.intervals import by_group, over_time, with_interval
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.naming import dimension_name, value_name
from doleances.dashboard.wording import not_a_sample, number, percent, quoted, say
from doleances.explore import Cell, Difference, Heading, Line, Table, View

_COLUMNS = 6
_FIRST_DIFFERENCES, _MOST_DIFFERENCES = 3, 30


@dataclass(frozen=True)
class _Comparison:
    view: View
    table: Table
    export: str
    is_time: bool = False
    is_group: bool = False


def comparison(screen: Screen) -> Children:
    return [note(not_a_sample()), *_breakdown(screen)]


def _breakdown(screen: Screen) -> Children:
    explorer = screen.explorer
    options = {column.key: dimension_name(column) for column in (*explorer.groups, *explorer.dates)}
    for info in screen.explorers.workspace.dataset(explorer.info.dataset).maps:
        if info.id != explorer.id:
            options[info.id] = f"{say('Themes of:', 'Thèmes de :')} {info.column.label}"
    if not options:
        cause = say(
            "This file has no group, date or other question.", "Ce fichier n’a ni groupe, ni date, ni autre question."
        )
        return [nothing(say("Nothing to compare by", "Rien à comparer"), cause)]
    if not screen.across_themes.can_break_down:
        return [only_in_whole()]
    key = screen.display.by if screen.display.by in options else next(iter(options))
    compared = _compare(screen, key)
    label = say("Compare by", "Comparer selon")
    picker = html.Label([html.B(label), choose("by", options, key, label=label)], className="row compare-by")
    parts = [*_differences(screen), picker]
    if compared.table.lines and compared.table.columns:
        parts += [
            *_chart(screen, compared),
            *_table(screen, compared),
            downloads(screen, compared.export, compared.view),
        ]
    else:
        parts.append(nothing(say("Too few answers to compare", "Trop peu de réponses pour comparer")))
    return parts


def _compare(screen: Screen, key: str) -> _Comparison:
    explorer, selection = screen.explorer, screen.across_themes.selection
    if any(column.key == key for column in explorer.groups):
        view = explorer.select(selection.without_group(key))
        return _Comparison(view, explore.compare(view, key), f"compare/{key}", is_group=True)
    view = explorer.select(selection)
    if any(column.key == key for column in explorer.dates):
        return _Comparison(view, explore.compare(view, key), f"compare/{key}", is_time=True)
    return _Comparison(view, explore.cross(view, screen.explorers.get(key)), f"cross/{key}")


def _chart(screen: Screen, compared: _Comparison) -> Children:
    table = compared.table
    line = next((line for line in table.lines if line.theme in screen.selection.themes), table.lines[0])
    colour = screen.explorer.theme(line.theme).colour
    caption = say(
        "Share of the answers that say something, with its 95% interval. The dotted line is the share among all.",
        "Part des réponses qui disent quelque chose, et son intervalle à 95 %. Le pointillé est la part d’ensemble.",
    )
    names = [value_name(screen.explorer, table.key, column.label) for column in table.columns]
    return [html.H2(line.name), note(caption), (over_time if compared.is_time else by_group)(names, line, colour)]


def _table(screen: Screen, compared: _Comparison) -> Children:
    table = compared.table
    page = min(screen.display.columns, (len(table.columns) - 1) // _COLUMNS)
    shown = slice(page * _COLUMNS, (page + 1) * _COLUMNS)
    headings = [
        html.Th(
            [value_name(screen.explorer, table.key, column.label), html.Small(f"n = {number(column.base)}")],
            scope="col",
        )
        for column in table.columns[shown]
    ]
    head = html.Tr([html.Th(say("Theme", "Thème"), scope="col"), html.Th(say("All", "Tous"), scope="col"), *headings])
    lines = [
        html.Tr(
            [
                html.Th(
                    html.A(line.name, href=screen.link(compared.view.selection, themes=(line.theme,))), scope="row"
                ),
                html.Td(percent(line.share)),
                *(
                    _cell(screen, compared, line, column, cell)
                    for column, cell in zip(table.columns[shown], line.cells[shown], strict=True)
                ),
            ],
            **current(line.theme in screen.selection.themes),
        )
        for line in table.lines
        if line.parent is None
    ]
    caption = say(
        "▲ and ▼ mark a difference from the other columns that holds after correction for multiple tests.",
        "▲ et ▼ signalent un écart avec les autres colonnes qui résiste à la correction pour tests multiples.",
    )
    return [
        html.H2(say("Every theme", "Tous les thèmes")),
        note(caption),
        pager("columns", page, _COLUMNS, len(table.columns)),
        html.Table([html.Thead(head), html.Tbody(lines)], className="crossed"),
    ]


def _cell(screen: Screen, compared: _Comparison, line: Line, column: Heading, cell: Cell) -> Component:
    """A click on it reads those answers, where the column is a group."""
    opens = None
    if compared.is_group and screen.editable:
        narrowed = compared.view.selection.toggle("groups", (compared.table.key, column.value))
        opens = screen.link(replace(narrowed, themes=(line.theme,)))
    arrow, style = {1: ("▲ ", "more"), -1: ("▼ ", "less"), 0: ("", "")}[cell.differs]
    title = f"{number(cell.count)} / {number(column.base)} · {with_interval(cell)}"
    return html.Td(arrow + percent(cell.share), title=title, className=style, **attributes(data_href=opens))


def _differences(screen: Screen) -> Children:
    if not screen.explorer.groups:
        return []
    found = explore.differences(screen.across_themes)
    none = say("No group differs by more than chance would explain.", "Aucun groupe ne s’écarte plus que par hasard.")
    if not found:
        return [html.P(none, className="notice")]
    lines = [_difference(screen, difference) for difference in found[:_MOST_DIFFERENCES]]
    first, rest = lines[:_FIRST_DIFFERENCES], lines[_FIRST_DIFFERENCES:]
    more = html.Summary(say(f"The next {len(rest)}", f"La suite ({len(rest)})"), className="small")
    return [
        html.H2(say("The clearest differences", "Les écarts les plus nets")),
        html.Ul(first, className="differences"),
        html.Details([more, html.Ul(rest, className="differences")]) if rest else None,
    ]


def _difference(screen: Screen, difference: Difference) -> Component:
    selection = replace(screen.across_themes.selection, themes=(difference.theme,))
    group = next(group for group in screen.explorer.groups if group.key == difference.key)
    who = quoted(value_name(screen.explorer, group.key, difference.value))
    share, others = percent(difference.share), percent(difference.others_share)
    figures = say(
        f": {share} for {who}, against {others} for the others ", f" : {share} pour {who}, contre {others} ailleurs "
    )
    name = html.A(difference.name, href=f"{screen.link(selection)}&by={difference.key}")
    return html.Li([name, figures, html.Small(f"({dimension_name(group)})")])
