"""Answers as they are read: in a list, and one alone with all that is known of it."""

from collections.abc import Iterable
from itertools import pairwise

from dash import html
from dash.development.base_component import Component

from doleances import explore
from doleances.dashboard.map_page.controls import Children, attributes, choose, commands, joined, sets
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.palette import category_colour
from doleances.dashboard.wording import number, say, status_name
from doleances.explore import Answer, Detail, Fact, Selection

_EXCERPT = 280
_LEAD_IN = 60


def card(screen: Screen, answer: Answer) -> Component:
    """An answer in a list. A long one is cut around its first highlight."""
    text = answer.answer
    start, end = _excerpt(text, answer.highlights[0] if answer.highlights else (0, 0))
    words = ["… " if start else "", *_marked(text, start, end, answer.highlights), " …" if end < len(text) else ""]
    themes = [screen.explorer.theme(theme) for theme in answer.themes]
    about = joined(
        [
            answer.campaign and f"{say('Campaign', 'Campagne')} {answer.campaign}",
            ", ".join(theme.name for theme in themes) or status_name(answer.status),
        ]
    )
    colour = category_colour(themes[0].colour) if themes else None
    copies = html.B(f"× {number(answer.copies)}") if answer.copies > 1 else None
    opener = html.Button(
        [html.Span(words, className="prose"), html.Small([copies, about], style={"--colour": colour})],
        className="open",
        **sets(answer=answer.row),
    )
    return html.Li([opener, _star(screen, answer)], className="answer")


def _excerpt(text: str, highlight: tuple[int, int]) -> tuple[int, int]:
    """Where it starts and ends: between words, in a language that has spaces."""

    def cut_before(place: int) -> int:
        space = text.rfind(" ", max(place - _LEAD_IN, 0), place)
        return space if space > 0 else place

    start = (
        0
        if highlight[1] <= _EXCERPT - _LEAD_IN or len(text) <= _EXCERPT
        else cut_before(max(highlight[0] - _LEAD_IN, 0))
    )
    return start, len(text) if start + _EXCERPT >= len(text) else cut_before(start + _EXCERPT)


def cards(items: Iterable[Component]) -> Component:
    return html.Ul(list(items), className="answers")


def _marked(text: str, start: int, end: int, highlights: Iterable[tuple[int, int]]) -> Children:
    parts: Children = []
    for first, last in highlights:
        first, last = max(first, start), min(last, end)
        if first < last:
            parts += [text[start:first], html.Mark(text[first:last])]
            start = last
    return [*parts, text[start:end]]


def _star(screen: Screen, answer: Answer) -> Component | None:
    if not screen.editable:
        return None
    label = say("Star this quote", "Retenir cette citation")
    return html.Button(
        "★" if answer.starred else "☆",
        title=label,
        className="star quiet",
        **commands("star", row=answer.row, starred=not answer.starred),
        **attributes(aria_label=label, aria_pressed=str(answer.starred).lower()),
    )


def whole_answer(screen: Screen) -> Children:
    detail = explore.answer_detail(screen.view, screen.display.answer)
    answer = detail.answer
    back = html.Button(say("← Back to the list", "← Retour à la liste"), className="quiet back", **sets(answer=""))
    similar = html.Button(say("Answers like this one", "Réponses semblables"), **sets(like=answer.row, answer=""))
    about: Children = [
        html.Span(f"{say('Row', 'Ligne')} {number(answer.row)}", className="badge") if screen.editable else None,
        html.Span(f"× {number(answer.copies)}", className="badge") if answer.copies > 1 else None,
    ]
    if answer.campaign:
        link = screen.link(Selection(campaign=answer.campaign))
        about.append(html.A(f"{say('Campaign', 'Campagne')} {answer.campaign}", href=link, className="badge warning"))
    body = [
        html.Blockquote(_underlined(screen, detail), className="prose"),
        html.Div([similar, *about], className="row"),
        html.H3(say("Themes, and the words that earned them", "Thèmes, et les mots qui les justifient")),
        *_themes(screen, detail),
        *_facts(say("Respondent", "Répondant"), [*detail.groups, *detail.dates], "facts"),
        *_facts(say("Their other answers", "Ses autres réponses"), detail.other_answers, "others"),
    ]
    top = html.Div([back, _star(screen, answer)], className="detail-top")
    return [top, html.Div(body, className="detail scroll", tabIndex=0)]


def _underlined(screen: Screen, detail: Detail) -> Children:
    """The text, with each clause in the colour of its theme. Where clauses overlap, the strongest theme has it."""
    text, hits = detail.answer.answer, detail.answer.highlights
    cuts = sorted({0, len(text), *(edge for clause in detail.clauses for edge in (clause.start, clause.end))})
    parts = []
    for start, end in pairwise(cuts):
        words = _marked(text, start, end, hits)
        clause = next((clause for clause in detail.clauses if clause.start <= start < clause.end), None)
        if clause:
            colour = category_colour(screen.explorer.theme(clause.theme).colour)
            words = [html.Span(words, className="clause", title=clause.name, style={"--colour": colour})]
        parts += words
    return parts


def _themes(screen: Screen, detail: Detail) -> Children:
    row = detail.answer.row
    lines = []
    for clause in detail.clauses:
        label = f"{say('Remove from', 'Retirer de')} {clause.name}"
        remove = html.Button(
            "×",
            title=label,
            className="quiet",
            **commands("assign", row=row, theme=clause.theme, member=""),
            **attributes(aria_label=label),
        )
        name = html.A(clause.name, href=screen.link(Selection(themes=(clause.theme,))))
        words = html.Q(detail.answer.answer[clause.start : clause.end][:_EXCERPT])
        lines.append(
            html.Li(
                [html.Div([name, words if clause.start < clause.end else None]), remove if screen.editable else None],
                className="subtheme" if clause.parent else "",
                style={"--colour": category_colour(screen.explorer.theme(clause.theme).colour)},
            )
        )
    listed = html.Ul(lines, className="earned") if lines else html.P(status_name(detail.answer.status))
    if not screen.editable:
        return [listed]
    hint = say("Add a theme…", "Ajouter un thème…")
    adding = [choose("theme", screen.theme_names, label=hint, hint=hint), html.Button(say("Add", "Ajouter"))]
    return [listed, html.Form(adding, className="inline", **commands("assign", row=row, member="yes"))]


def _facts(title: str, facts: Iterable[Fact], style: str) -> Children:
    pairs = [part for fact in facts for part in (html.Dt(fact.label), html.Dd(fact.value))]
    return [html.H3(title), html.Dl(pairs, className=style)] if pairs else []
