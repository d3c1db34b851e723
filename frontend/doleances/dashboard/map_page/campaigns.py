"""What was organised: copy-paste campaigns, and authors who answered several times."""

from dash import html
from dash.development.base_component import Component

from doleances import explore
from doleances.dashboard.map_page.controls import Children, commands, current, note, pager
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.naming import campaign_facts, repeats_in_words
from doleances.dashboard.wording import number, say
from doleances.explore import Campaign

_PAGE = 12


def campaigns(screen: Screen) -> Children:
    view = screen.explorer.select(screen.selection.without("campaign", "once", "repeats"))
    found = explore.list_campaigns(view)
    page = min(screen.display.columns, max(len(found) - 1, 0) // _PAGE)
    meaning = say(
        "Texts that were copied and pasted, edited copies included. "
        "Short repeats and ticked choices are not campaigns.",
        "Les textes copiés-collés, copies retouchées comprises. Répétitions courtes et choix cochés n’en sont pas.",
    )
    listed = [_campaign(screen, campaign) for campaign in found[page * _PAGE : (page + 1) * _PAGE]]
    none = html.P(
        say("No campaign was found in these answers.", "Aucune campagne parmi ces réponses."), className="notice"
    )
    parts = [
        html.H2(say("Campaigns", "Campagnes")),
        note(meaning),
        html.Ul(listed, className="findings") if found else none,
        pager("columns", page, _PAGE, len(found)),
    ]
    return [*parts, *_repeats(screen, explore.repeat_submissions(view))] if screen.editable else parts


def _campaign(screen: Screen, campaign: Campaign) -> Component:
    overrule = html.Button(
        say("It is a campaign", "C’est une campagne")
        if campaign.overruled
        else say("Not a campaign", "Pas une campagne"),
        className="quiet",
        **commands("overrule", campaign=campaign.id, is_campaign=campaign.overruled),
    )
    read = html.A(
        say("Read the copies", "Lire les copies"),
        href=screen.link(campaign=campaign.id, once=False),
        className="button",
    )
    overruled = html.Span(say("Overruled", "Écartée"), className="badge")
    body = [
        note(campaign_facts(campaign)),
        html.Blockquote(campaign.template, className="prose"),
        html.Div([overruled if campaign.overruled else read, overrule if screen.editable else None], className="row"),
    ]
    size = html.Div([html.B(number(campaign.size)), html.Small("copies")], className="size")
    return html.Li([size, html.Div(body)], **current(campaign.id == screen.selection.campaign))


def _repeats(screen: Screen, repeats: explore.Repeats) -> Children:
    title = html.H2(say("Repeat submissions", "Envois multiples"))
    if not repeats.authors:
        none = say(
            "No author is known to have answered more than once.",
            "Aucun auteur n’est connu pour avoir répondu plusieurs fois.",
        )
        return [title, note(none)]
    read = html.A(say("Read their answers", "Lire leurs réponses"), href=screen.link(repeats=True), className="button")
    return [title, html.P(repeats_in_words(repeats)), html.Div(read)]
