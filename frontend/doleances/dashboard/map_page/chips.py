"""The selection in words: one removable chip for each filter."""

from collections.abc import Iterator
from copy import replace

from dash import html

from doleances import explore
from doleances.dashboard.map_page.controls import Children, attributes, current
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.naming import dimension_name, value_name
from doleances.dashboard.wording import day, quoted, say, status_name
from doleances.explore import Selection

type Chip = tuple[str, str, Selection]
"""The kind of filter, its value, and the selection without it."""


def chips(screen: Screen) -> Children:
    selection = screen.selection
    items: Children = [
        html.A(
            [kind and html.Span(kind, className="kind"), html.Span(value, className="value")],
            href=screen.link(without),
            className="chip",
            **attributes(aria_label=f"{say('Remove the filter', 'Retirer le filtre')} {kind} {value}"),
        )
        for kind, value, without in (*_lists(screen), *_ranges(selection), *_switches(screen))
    ]
    if len(items) + selection.once > 1:
        items.append(html.A(say("Clear all", "Tout effacer"), href=screen.link(Selection()), className="button quiet"))
    for other in explore.other_forms(screen.view) if selection.q else ():
        offer = f"{say('Also search', 'Chercher aussi')} {quoted(other.form)}"
        items.append(html.A(offer, href=screen.link(q=other.q), className="button quiet offer"))
    if len(screen.explorer.map.campaigns):
        once = say("Count each campaign once", "Compter chaque campagne une fois")
        link = screen.link(once=not selection.once)
        items.append(html.A(once, href=link, className="switch", **current(selection.once)))
    return items


def _lists(screen: Screen) -> Iterator[Chip]:
    selection = screen.selection
    if selection.q:
        yield say("Search", "Recherche"), selection.q, selection.without("q")
    for theme in selection.themes:
        yield say("Theme", "Thème"), screen.explorer.theme(theme).name, selection.toggle("themes", theme)
    for status in selection.statuses:
        yield "", status_name(status), selection.toggle("statuses", status)
    for choice in selection.choices:
        yield say("Ticked", "Coché"), choice, selection.toggle("choices", choice)
    names = {group.key: dimension_name(group) for group in screen.explorer.groups}
    for key, value in selection.groups:
        yield names[key], value_name(screen.explorer, key, value), selection.toggle("groups", (key, value))


def _ranges(selection: Selection) -> Iterator[Chip]:
    if selection.since:
        yield say("From", "Du"), day(selection.since), replace(selection, since=None)
    if selection.until:
        yield say("Until", "Jusqu’au"), day(selection.until), replace(selection, until=None)
    if selection.min_words is not None:
        yield say("Words", "Mots"), f"≥ {selection.min_words}", replace(selection, min_words=None)
    if selection.max_words is not None:
        yield say("Words", "Mots"), f"≤ {selection.max_words}", replace(selection, max_words=None)


def _switches(screen: Screen) -> Iterator[Chip]:
    selection = screen.selection
    if selection.lasso:
        yield "", "Lasso", selection.without("lasso")
    if selection.campaign is not None:
        yield say("Campaign", "Campagne"), str(selection.campaign), selection.without("campaign")
    if selection.minority is not None:
        view = screen.explorer.select(Selection(minority=selection.minority))
        name = next((each.name for each in explore.minority_views(view) if each.id == selection.minority), "")
        yield say("Minority view", "Avis minoritaire"), name, selection.without("minority")
    if selection.starred:
        yield "", say("Starred quotes", "Citations retenues"), selection.without("starred")
    if selection.repeats:
        yield "", say("Repeat authors", "Auteurs à envois multiples"), selection.without("repeats")
