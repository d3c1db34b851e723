"""Checking a count: the analyst judges random answers, without being told which the theme holds."""

from dash import html
from dash.development.base_component import Component

from doleances import explore
from doleances.dashboard.map_page.controls import Children, attributes, commands, note, sets
from doleances.dashboard.map_page.screen import Screen
from doleances.dashboard.wording import number, percent, quoted, say
from doleances.explore import ENOUGH, Answer, Check, Theme


def checking(screen: Screen) -> Children:
    theme = screen.explorer.theme(screen.display.check)
    answer = explore.next_to_judge(screen.explorer, theme.id)
    check = explore.check(screen.explorer, theme.id)
    method = say(
        "Answers come at random, from inside and outside the theme. "
        "Your verdicts measure its count; they do not change it.",
        "Les réponses sont tirées au hasard, dans le thème et en dehors. "
        "Vos verdicts mesurent son compte, sans le modifier.",
    )
    question = say(
        f"Does this answer belong in {quoted(theme.name)}?", f"Cette réponse relève-t-elle de {quoted(theme.name)} ?"
    )
    done = html.P(say("You have judged every answer.", "Vous avez jugé toutes les réponses."), className="notice")
    return [
        html.H2(question),
        note(method),
        *(_ballot(theme, answer) if answer else [done]),
        _result(screen, theme, check),
    ]


def _ballot(theme: Theme, answer: Answer) -> Children:
    verdicts = [
        html.Button(
            [word, html.Kbd(word[0])],
            className="primary",
            **commands("judge", theme=theme.id, row=answer.row, fits=fits),
            **attributes(data_key=word[0].lower()),
        )
        for word, fits in ((say("Yes", "Oui"), True), (say("No", "Non"), False))
    ]
    stop = html.Button(say("Stop here", "Arrêter"), className="quiet", **sets(stage="", check=""))
    text = html.Blockquote(answer.answer, className="prose card judged", tabIndex=0, **attributes(aria_live="polite"))
    return [text, html.Div([*verdicts, stop], className="row verdicts")]


def _result(screen: Screen, theme: Theme, check: Check | None) -> Component:
    judged = explore.judged(screen.explorer, theme.id)
    if not check or not check.enough or check.stale:
        progress = say(f"{judged} of {ENOUGH} judged", f"{judged} sur {ENOUGH} jugées")
        bar = html.Progress(value=str(judged), max=ENOUGH, **attributes(aria_label=progress))
        return html.Div([bar, note(progress)])
    counted = next((count for count in explore.theme_counts(screen.explorer.select()) if count.id == theme.id), None)
    figures = {
        say("Corrected share", "Part corrigée"): percent(check.share),
        say("95% interval", "Intervalle à 95 %"): f"{percent(check.low)} – {percent(check.high)}",
        say("Share as counted", "Part comptée"): percent(counted.share) if counted else "–",
        say("Members that fit", "Membres justes"): "–" if check.precision is None else percent(check.precision),
    }
    pairs = [html.Div([html.Dt(name), html.Dd(value)]) for name, value in figures.items()]
    advice = say(
        f"From {number(judged)} verdicts. Shares are of all answers that say something. "
        "Go on, and the interval narrows.",
        f"D’après {number(judged)} verdicts, sur toutes les réponses qui disent quelque chose. "
        "Continuez : l’intervalle se resserre.",
    )
    return html.Div([html.Dl(pairs, className="figures"), note(advice)])
