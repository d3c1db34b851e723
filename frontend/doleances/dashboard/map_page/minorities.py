"""What few said: small groups of answers that the large themes hide."""

from dash import html
from dash.development.base_component import Component

from doleances import explore
from doleances.dashboard.map_page.controls import Children, current, note
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.wording import number, percent, say
from doleances.explore import Minority


def minorities(screen: Screen) -> Children:
    found = explore.minority_views(screen.explorer.select(screen.selection.without("minority")))
    meaning = say(
        "Small groups of answers that agree with each other and stand apart from the large themes. "
        "Shares are of the answers that say something.",
        "De petits groupes de réponses proches entre elles et à l’écart des grands thèmes. "
        "Les parts portent sur les réponses qui disent quelque chose.",
    )
    none = html.P(say("None was found in these answers.", "Aucun parmi ces réponses."), className="notice")
    listed = html.Ul([_minority(screen, minority) for minority in found], className="findings")
    return [html.H2(say("Minority views", "Avis minoritaires")), note(meaning), listed if found else none]


def _minority(screen: Screen, minority: Minority) -> Component:
    size = html.Div([html.B(number(minority.count)), html.Small(percent(minority.share))], className="size")
    name = html.A(minority.name, href=screen.link(minority=minority.id), className="title")
    quotes = [html.Blockquote(quote.answer, className="prose brief") for quote in minority.quotes[:2]]
    return html.Li([size, html.Div([name, *quotes])], **current(minority.id == screen.selection.minority))
