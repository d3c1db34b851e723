"""The top of the page: the question, the other questions, and ways to take findings away."""

from dash import html
from dash.development.base_component import Component

from doleances import explore
from doleances.dashboard.map_page.controls import Children, attributes, commands, current, joined, menu, note, sets
from doleances.dashboard.map_page.screen import Screen, address
from doleances.dashboard.wording import counted, language, number, say
from doleances.explore import View


def heading(screen: Screen) -> Children:
    question = screen.explorer.question
    before, _, last = question.rpartition(" › ")
    # A follow-up, such as "Si oui, comment ?", shows under the question that it follows.
    words = [html.Span(f"{before} ", className="before") if before else None, html.Span(last)]
    title = html.H1(words, title=question, className="long" if len(question) > 75 else "")
    actions = [_questions(screen), _undo(screen) if screen.editable else None, _exports(screen)]
    return [html.Div([_source(screen), title], className="question"), html.Div(actions, className="actions")]


def _source(screen: Screen) -> Component:
    info = screen.explorer.info
    dataset = screen.explorers.workspace.dataset(info.dataset)
    parts: Children = [html.Span(joined([dataset.name, counted(info.answers, "answer", "réponse")]))]
    if dataset.invented:
        invented = say("Invented sample: nobody gave these answers", "Exemple inventé : ces réponses sont fictives")
        parts.append(html.Span(invented, className="badge warning"))
    if dataset.rejected and not dataset.keep_rejected:
        count = number(dataset.rejected)
        rejected = say(f"Rejected by moderators and left out: {count}", f"Rejetées en modération et écartées : {count}")
        parts.append(html.Span(rejected, className="badge"))
    if notices := len(dataset.notices) + len(info.notices):
        parts.append(html.Button(counted(notices, "notice", "remarque"), className="badge", **sets(stage="method")))
    if not screen.editable:
        parts.append(html.Span(say("Read-only", "Lecture seule"), className="badge"))
    building = say("More maps are being built…", "D’autres cartes sont en cours…")
    return html.Div([*parts, html.Span(building, className="badge building")], className="source")


def _questions(screen: Screen) -> Component | None:
    lines: Children = []
    count = 0
    for dataset in screen.explorers.workspace.datasets():
        lines += [html.P(dataset.name, className="eyebrow")] if dataset.maps else []
        for info in dataset.maps:
            count += 1
            text = [html.Span(info.column.label), html.Span(number(info.answers), className="number muted")]
            lines.append(html.A(text, href=address(info.id), **current(info.id == screen.explorer.id)))
    return menu(f"Questions ({count})", lines, align="right questions") if count > 1 else None


def _undo(screen: Screen) -> Component:
    title = say("Undo the last correction (Ctrl+Z)", "Annuler la dernière correction (Ctrl+Z)")
    untouched = not explore.history(screen.explorer)
    return html.Button(say("Undo", "Annuler"), title=title, disabled=untouched, className="undo", **commands("undo"))


def downloads(screen: Screen, name: str, view: View) -> Component:
    endings = {"xlsx": "Excel", "csv": "CSV", "parquet": "Parquet"}
    links = [
        html.A(label, href=screen.download(f"{name}.{ending}", view), download="", className="button")
        for ending, label in endings.items()
    ]
    return html.Div(links, className="row")


def _exports(screen: Screen) -> Component:
    picture = html.Button("PNG", **attributes(data_tool="picture"))
    report = html.A(
        "HTML", href=f"/api/maps/{screen.explorer.id}/report?language={language.get()}", download="", className="button"
    )
    return menu(
        say("Export", "Exporter"),
        [
            html.P(say("The selected answers", "Les réponses sélectionnées"), className="eyebrow"),
            downloads(screen, "answers", screen.view),
            html.P(say("The table of themes", "Le tableau des thèmes"), className="eyebrow"),
            downloads(screen, "themes", screen.across_themes),
            html.P(say("The map, as it shows", "La carte, telle qu’affichée"), className="eyebrow"),
            html.Div(picture, className="row"),
            html.P(say("A report on this question", "Un rapport sur cette question"), className="eyebrow"),
            html.Div(report, className="row"),
            note(
                say(
                    "The report is one file, which opens offline.",
                    "Le rapport est un seul fichier, lisible hors ligne.",
                )
            ),
        ],
        align="right",
    )


def no_map(*, editable: bool) -> Component:
    """A workspace without a map. The page shows one of the two halves, according to whether a build is running."""
    advice = say(
        "Add a survey export, and Doléances maps each of its open questions. Nothing leaves this machine.",
        "Ajoutez un export d’enquête : Doléances cartographie ses questions ouvertes. Rien ne quitte cette machine.",
    )
    add = html.A(say("Add a file", "Ajouter un fichier"), href="/data", className="button primary")
    idle = [html.H1(say("No map yet", "Pas encore de carte"))]
    busy = [
        html.H1(say("Building the first map…", "La première carte est en cours…")),
        html.Progress(**attributes(aria_label=say("Progress", "Avancement"))),
        html.P(say("It opens here when it is ready.", "Elle s’ouvrira ici dès qu’elle sera prête."), className="lede"),
    ]
    return html.Div(
        [
            html.Div([*idle, html.P(advice, className="lede"), add] if editable else idle, className="empty idle"),
            html.Div(busy, className="empty building"),
        ]
    )


def broken_address(cause: str, way_back: str) -> Component:
    title = html.H1(say("This view cannot be shown", "Cette vue ne peut pas s’afficher"))
    back = html.A(say("Open the whole map", "Ouvrir toute la carte"), href=way_back, className="button primary")
    return html.Div([title, html.P(cause, className="lede"), back], className="empty")
