"""The reading pane: how many answers are selected, then the answers themselves or a digest of them."""

from dash import html
from dash.development.base_component import Component

from doleances import explore
from doleances.dashboard.map_page.answers import card, cards, whole_answer
from doleances.dashboard.map_page.controls import Children, attributes, choose, joined, note, nothing, pager, sets, tabs
from doleances.dashboard.map_page.screen import Screen, address
from doleances.dashboard.wording import counted, number, percent, quoted, say
from doleances.explore import Match, Selection, Totals, share_of

_PAGE = 20
_QUOTES, _MOST_QUOTES = 5, 500


def summary(screen: Screen) -> Children:
    totals = explore.totals(screen.view)
    theme = screen.theme
    title = theme.name if theme else say("Selection", "Sélection") if screen.selection else say("All", "Ensemble")
    count = html.H2(counted(totals.answers, "answer", "réponse"), **attributes(data_total=totals.answers))
    figures = html.Div(
        [
            html.P(title, className="eyebrow"),
            html.Div([count, _checked(screen)], className="row"),
            note(_shares(screen, totals)),
        ],
        role="status",
    )
    return [figures]


def _shares(screen: Screen, totals: Totals) -> str:
    base, apart = number(totals.whole_said), totals.answers - totals.said
    if not screen.selection.without("once"):
        share = say(f"{base} say something", f"{base} disent quelque chose")
    elif totals.said:
        part = percent(share_of(totals.said, totals.whole_said))
        share = say(f"{part} of the {base} that say something", f"{part} des {base} qui disent quelque chose")
    else:
        share = ""
    people = totals.respondents not in (None, totals.answers) and counted(
        totals.respondents or 0, "respondent", "répondant"
    )
    return joined([share, apart and say(f"{number(apart)} counted apart", f"{number(apart)} à part"), people])


def _checked(screen: Screen) -> Component | None:
    if not screen.theme:
        return None
    check = explore.check(screen.explorer, screen.theme.id)
    if check and check.enough and not check.stale:
        return html.Span(say("✓ Checked", "✓ Vérifié"), className="badge good")
    return html.Span(say("Not checked", "Non vérifié"), className="badge")


def reading(screen: Screen) -> Children:
    display = screen.display
    if display.answer:
        return whole_answer(screen)
    if display.like:
        return _like(screen)
    ways = {"": (say("Answers", "Réponses"), _listed), "digest": (say("Digest", "Résumé"), _digest)}
    if screen.selection.q:
        ways["meaning"] = (say("By meaning", "Par le sens"), _by_meaning)
        ways["everywhere"] = (say("All questions", "Partout"), _everywhere)
    way = display.read if display.read in ways else ""
    names = {key: name for key, (name, _) in ways.items()}
    return [tabs("read", names, way, say("Ways to read", "Modes de lecture"), page=""), _scroll(ways[way][1](screen))]


def _scroll(content: Children) -> Component:
    return html.Div(content, className="scroll", tabIndex=0)


def _listed(screen: Screen) -> Children:
    orders: dict[explore.Order, str] = {
        "typical": say("Most typical first", "Les plus typiques d’abord"),
        "copies": say("Most repeated first", "Les plus répétées d’abord"),
        "longest": say("Longest first", "Les plus longues d’abord"),
        "shortest": say("Shortest first", "Les plus courtes d’abord"),
        "file": say("In the file’s order", "Dans l’ordre du fichier"),
    }
    page = screen.display.page
    # Nothing is typical of all the answers together, and a campaign starts with its most copied wording.
    usual: explore.Order = "typical" if screen.selection.without("once", "campaign") else "copies"
    order = next((order for order in orders if order == screen.display.order), usual)
    found = explore.list_answers(screen.view, offset=page * _PAGE, limit=_PAGE, order=order, distinct=True)
    if not found.total:
        advice = say("Remove a filter", "Retirez un filtre")
        advice += say(", or search by meaning.", ", ou cherchez par le sens.") if screen.selection.q else "."
        return [nothing(say("No answer matches", "Aucune réponse ne correspond"), advice)]
    starred = html.A(say("★ Starred", "★ Retenues"), href=screen.link(starred=True), className="button quiet")
    return [
        html.Div([choose("order", orders, order, label=say("Order", "Ordre")), starred], className="sorting"),
        cards(card(screen, answer) for answer in found.items),
        pager("page", page, _PAGE, found.listed),
    ]


def _digest(screen: Screen) -> Children:
    wanted = min(_QUOTES * (screen.display.page + 1), _MOST_QUOTES)
    quotes = explore.typical_quotes(screen.view, wanted)
    phrases = [
        html.A(
            [phrase.phrase, html.B(number(phrase.count))],
            href=screen.link(q=f'{screen.selection.q} "{phrase.phrase}"'.strip()),
            className="phrase",
        )
        for phrase in explore.distinctive_phrases(screen.view)
    ]
    more = html.Button(say("More quotes", "Plus de citations"), **sets(page=screen.display.page + 1))
    return [
        html.H3(say("Distinctive phrases", "Expressions caractéristiques")),
        html.Div(phrases or note(say("None stands out.", "Aucune ne se détache.")), className="phrases"),
        html.H3(say("Typical quotes", "Citations typiques")),
        html.Div(cards(card(screen, quote) for quote in quotes), className="quotes"),
        html.Div(more, className="pager") if len(quotes) == wanted < _MOST_QUOTES else None,
    ]


def _by_meaning(screen: Screen) -> Children:
    view = screen.explorer.select(screen.selection.without("q"))
    return _ranked(screen, explore.by_meaning(view, screen.selection.q))


def _like(screen: Screen) -> Children:
    row = screen.display.like
    back = html.Button(
        say("← Back to the answer", "← Retour à la réponse"), className="quiet back", **sets(answer=row, like="")
    )
    return [
        html.Div(back, className="detail-top"),
        _scroll(_ranked(screen, explore.like_answer(screen.explorer.select(), row))),
    ]


def _ranked(screen: Screen, matches: list[Match]) -> Children:
    warning = say(
        "The nearest in meaning, nearest first. This is a ranking: it enters no count.",
        "Les plus proches par le sens, dans l’ordre. C’est un classement : il n’entre dans aucun compte.",
    )
    return [html.P(warning, className="notice"), cards(card(screen, match.answer) for match in matches)]


def _everywhere(screen: Screen) -> Children:
    q = screen.selection.q
    found = explore.search_everywhere(screen.explorers.siblings(screen.explorer.id), q)
    lines = [
        html.A(
            [html.Span(hits.question), html.B(number(hits.answers), className="number")],
            href=address(hits.map_id, Selection(q=q)),
        )
        for hits in found.questions
    ]
    title = say(f"Answers with {quoted(q)}, by question", f"Réponses avec {quoted(q)}, par question")
    people = found.respondents is not None and counted(found.respondents, "respondent", "répondant")
    total = people and html.P(
        say(f"{people} in all, each counted once.", f"{people} en tout, sans doublon."), className="notice"
    )
    return [html.H3(title), html.Div(lines, className="questions"), total or None]
