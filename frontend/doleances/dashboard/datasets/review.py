"""The form in which an uploaded file's columns are checked and its questions picked."""

from collections.abc import Sequence
from typing import Any

from dash import dcc, html
from dash.development.base_component import Component

from doleances.dashboard.wording import counted, number, say
from doleances.reading import Kind
from doleances.workspace import DataSet

type Json = dict[str, Any]


def form(upload: Json, datasets: Sequence[DataSet]) -> Component:
    outline = upload["outline"]
    columns = outline["columns"]
    options = question_options(columns, [column["kind"] for column in columns])
    size = f"{counted(outline['rows'], 'row', 'ligne')}, {counted(len(columns), 'column', 'colonne')}"
    none_found = say(
        "No open question was found. To map a column all the same, set it to “Open question” in the table.",
        "Aucune question ouverte n’a été trouvée. Pour cartographier une colonne, passez-la en « Question ouverte ».",
    )
    choices = [
        html.H3(say("Questions to map", "Questions à cartographier")),
        html.P(none_found, className="notice warning", hidden=bool(options)),
        dcc.Checklist(options, [option["value"] for option in options], id="data-questions"),
        _rejected(outline["rejected"]),
        _replace(datasets),
        html.Div(
            [
                html.Button(say("Make the maps", "Créer les cartes"), id="data-start", className="primary"),
                html.Button(say("Cancel", "Annuler"), className="data-discard"),
            ],
            className="row",
        ),
    ]
    return html.Section(
        [
            dcc.Store(id="data-request"),
            html.Div([html.H2(upload["name"]), html.P(size, className="muted")], className="row data-spread"),
            *(html.P(notice, className="notice") for notice in outline["notices"]),
            _sheets(outline["sheets"], upload.get("sheet")),
            html.Div([html.Div(choices, className="stack"), _table(columns)], className="data-halves"),
        ],
        className="card stack",
    )


def question_options(columns: Sequence[Json], kinds: Sequence[str]) -> list[Json]:
    return [
        {"value": column["number"], "label": f"{column['label']} ({number(column['filled'])})"}
        for column, kind in zip(columns, kinds, strict=True)
        if kind == Kind.QUESTION and column["filled"]
    ]


def request(_clicks: int, upload: Json, kinds: list[str], ticked: list[int], keep: list[str], replace: str) -> Json:
    """The body for POST /api/jobs."""
    columns = upload["outline"]["columns"]
    return {
        "upload": upload["id"],
        "sheet": upload.get("sheet"),
        "questions": [column["title"] for column in columns if column["number"] in ticked],
        "kinds": {column["title"]: kind for column, kind in zip(columns, kinds, strict=True) if kind != column["kind"]},
        "keep_rejected": bool(keep),
        "replace": replace or None,
    }


def _table(columns: Sequence[Json]) -> Component:
    names = {
        Kind.QUESTION: say("Open question", "Question ouverte"),
        Kind.GROUP: say("Group", "Groupe"),
        Kind.DATE: "Date",
        Kind.IDENTITY: say("Identity (dropped)", "Identité (écartée)"),
        Kind.OTHER: say("Other (dropped)", "Autre (écartée)"),
    }

    def line(column: Json) -> Component:
        kind = _choice({"type": "data-kind", "number": column["number"]}, names, column["kind"])
        return html.Tr(
            [
                html.Th(column["label"], scope="row"),
                html.Td(number(column["filled"]), className="number muted"),
                html.Td(html.Label([html.Span(column["label"], className="visually-hidden"), kind])),
            ]
        )

    head = [
        html.Th(say("Column", "Colonne")),
        html.Th(say("Filled", "Remplie"), className="number"),
        html.Th(say("Read as", "Lue comme")),
    ]
    return html.Div(
        [
            html.H3(say("How the columns were understood", "Comment les colonnes ont été comprises")),
            html.Table([html.Thead(html.Tr(head)), html.Tbody([line(column) for column in columns])]),
        ],
        className="data-columns",
    )


def _sheets(sheets: Sequence[str], chosen: str | None) -> Component:
    options = {"": say("The one with the answers", "Celle des réponses")} | {sheet: sheet for sheet in sheets}
    choice = _choice("data-sheet", options, chosen or "")
    return html.Label([say("Sheet", "Feuille"), choice], className="data-field", hidden=len(sheets) < 2)


def _rejected(count: int) -> Component:
    label = say(
        f"Also map the rows that moderators rejected ({number(count)})",
        f"Inclure aussi les lignes rejetées par la modération ({number(count)})",
    )
    return html.Div(dcc.Checklist({"keep": label}, [], id="data-rejected"), className="data-option", hidden=not count)


def _replace(datasets: Sequence[DataSet]) -> Component:
    options = {dataset.id: f"{dataset.name} ({number(dataset.rows)})" for dataset in datasets if not dataset.invented}
    title = say("Newer version of (keeps your corrections)", "Nouvelle version de (conserve vos corrections)")
    choice = _choice("data-replace", {"": say("Find out from the file", "Le déduire du fichier")} | options, "")
    return html.Label([title, choice], className="data-field", hidden=not options)


def _choice(identifier: str | Json, names: dict[Any, str], value: str) -> Component:
    options: list[Any] = [{"value": key, "label": name} for key, name in names.items()]
    return dcc.Dropdown(options, value, id=identifier, clearable=False, searchable=False)
