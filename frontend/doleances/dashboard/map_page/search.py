"""The search box, and how to use it."""

from dash import dcc, html

from doleances.dashboard.map_page.controls import Children, menu, note
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.wording import say


def search(_: Screen) -> Children:
    """The browser fills the box from the address, since the analyst may have typed on meanwhile."""
    label = say("Search the answers", "Chercher dans les réponses")
    box = dcc.Input(name="q", type="search", autoComplete="off", placeholder=label)
    syntax = {
        say("school bus", "école bus"): say("both words, in any form", "les deux mots, sous toute forme"),
        say('"public transport"', '"transports en commun"'): say("this phrase", "cette expression"),
        say("bus OR train", "bus OU train"): say("either word", "l’un ou l’autre"),
        say("tax -income", "impôt -revenu"): say("without the second", "sans le second"),
        say("eco*", "écolo*"): say("words that start so", "les mots qui commencent ainsi"),
    }
    lines = [html.Tr([html.Td(html.Code(example)), html.Td(meaning)]) for example, meaning in syntax.items()]
    keys = say(
        "Keys: / search, + − 0 zoom, Ctrl+Z undo. Shift-click a theme to add it to the selection.",
        "Touches : / chercher, + − 0 zoomer, Ctrl+Z annuler. Maj+clic ajoute un thème à la sélection.",
    )
    return [
        html.Form(html.Label([html.Span(label, className="visually-hidden"), box]), role="search"),
        menu(say("Help", "Aide"), [html.Table(html.Tbody(lines)), note(keys)]),
    ]
