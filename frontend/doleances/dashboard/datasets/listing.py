"""The builds under way, and the data sets that are stored."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from dash import html
from dash.development.base_component import Component

from doleances.dashboard.wording import counted, day, number, quoted, say
from doleances.reading import Column
from doleances.workspace import DataSet

type Json = dict[str, Any]


def job_cards(jobs: Sequence[Json]) -> list[Component]:
    """Those that run, and the last one however it ended."""
    return [_job(job) for job in jobs if job["state"] == "running" or job is jobs[-1]]


def dataset_cards(datasets: Sequence[DataSet], jobs: Sequence[Json]) -> list[Component]:
    busy = {job["dataset"] for job in jobs if job["state"] == "running"}
    heading = [html.H2(say("Stored data sets", "Jeux de données enregistrés"))] if datasets else []
    return [*heading, *(_dataset(dataset, busy=dataset.id in busy) for dataset in datasets)]


def _job(job: Json) -> Component:
    ready = counted(len(job["maps"]), "map", "carte")
    words = {
        "running": say(f"Making the maps: {ready} so far…", f"Création des cartes : {ready} pour l’instant…")
        if job["dataset"]
        else say("Reading the file…", "Lecture du fichier…"),
        "done": say(f"Finished: {ready}.", f"Terminé : {ready}."),
        "cancelled": say("Cancelled.", "Annulé."),
        "failed": job["error"],
    }[job["state"]]
    running = job["state"] == "running"
    actions: list[Component] = []
    if job["maps"]:
        actions.append(html.A(say("Explore", "Explorer"), href=f"/?map={job['maps'][0]}", className="button primary"))
    if running:
        actions.append(_call(say("Cancel", "Annuler"), "DELETE", f"/api/jobs/{job['id']}"))
    status = html.P(words, role="status", className="notice error" if job["state"] == "failed" else "muted")
    return html.Section(
        [
            html.H2(job["name"]),
            html.Progress(id=f"data-job-{job['id']}", value=str(job["done"]), max="1", title=words, hidden=not running),
            html.Div([status, html.Div(actions, className="row")], className="row data-spread"),
        ],
        className="card stack data-job",
    )


def _dataset(dataset: DataSet, *, busy: bool) -> Component:
    facts = [counted(dataset.rows, "row", "ligne"), day(datetime.fromisoformat(dataset.added).astimezone())]
    if dataset.rejected and not dataset.keep_rejected:
        rejected = number(dataset.rejected)
        facts.append(
            say(f"rejected by moderators and left out: {rejected}", f"rejets de modération écartés : {rejected}")
        )
    question = say(
        f"Delete {quoted(dataset.name)}, with its maps and your corrections? This cannot be undone.",
        f"Supprimer {quoted(dataset.name)}, avec ses cartes et vos corrections ? C’est définitif.",
    )
    title = [
        html.H3(dataset.name, className="data-name"),
        html.Span(
            say("invented answers", "réponses inventées"), className="badge warning", hidden=not dataset.invented
        ),
        html.Span(" · ".join(facts), className="muted"),
    ]
    delete = _call(
        say("Delete", "Supprimer"), "DELETE", f"/api/datasets/{dataset.id}", confirm=question, style="danger"
    )
    lines = [_question(dataset, column, busy=busy) for column in dataset.questions if column.filled]
    return html.Section(
        [
            html.Div([html.Div(title, className="row"), delete], className="row data-spread"),
            html.Table(html.Tbody(lines)),
        ],
        className="card stack data-set",
    )


def _question(dataset: DataSet, column: Column, *, busy: bool) -> Component:
    info = next((info for info in dataset.maps if info.column == column), None)
    if info:
        count = counted(info.answers, "answer", "réponse")
        return html.Tr(
            [html.Td(html.A(column.label, href=f"/?map={info.id}")), html.Td(count, className="number muted")]
        )
    body = {"dataset": dataset.id, "questions": [column.title]}
    action = "…" if busy else _call(say("Make its map", "Créer sa carte"), "POST", "/api/jobs", body=body)
    return html.Tr([html.Td(column.label), html.Td(action, className="number")])


def _call(
    label: str, method: str, url: str, *, body: Json | None = None, confirm: str = "", style: str = ""
) -> Component:
    """A button that calls the API."""
    data: Json = {"data-call": json.dumps({"method": method, "url": url, "body": body, "confirm": confirm})}
    return html.Button(label, className=style, **data)
