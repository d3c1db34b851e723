"""The page's frame and callbacks.

Files and changes go from the browser to the HTTP API, through assets/datasets.js, which puts the replies in the stores
here. So this page changes nothing by itself, and the API's guards cover it.
"""

from collections.abc import Callable
from typing import Any

import flask
from dash import Dash, Input, Output, dcc, html
from dash.development.base_component import Component

from doleances.dashboard.datasets.listing import dataset_cards, job_cards
from doleances.dashboard.wording import counted, number, say
from doleances.reading.french import in_french
from doleances.reading.limits import FILE_BYTES
from doleances.workspace import Workspace


def install(app: Dash, workspace: Workspace) -> Callable[[], Component]:
    in_browser: Callable[..., None] = app.clientside_callback
    in_browser("() => { doleancesData.follow(); }", Input("data-drop", "id"))
    in_browser("form => { doleancesData.review(form); }", Input("data-form-html", "data"), prevent_initial_call=True)

    @app.callback(Output("data-form-html", "data"), Input("data-upload", "data"), prevent_initial_call=True)
    def show_upload(upload: dict[str, Any]) -> dict[str, str]:
        datasets = [dataset for dataset in workspace.datasets() if not dataset.invented]
        form = flask.render_template(
            "review.html", datasets=datasets, say=say, in_french=in_french, counted=counted, number=number, **upload
        )
        return {"upload": upload["id"], "html": form}

    @app.callback(
        Output("data-error", "children"),
        Output("data-error", "hidden"),
        Input("data-refusal", "data"),
        prevent_initial_call=True,
    )
    def show_refusal(refusal: dict[str, Any]) -> tuple[str, bool]:
        return say(refusal["message"], in_french(refusal["message"])), False

    @app.callback(Output("data-jobs-list", "children"), Output("data-sets", "children"), Input("data-jobs", "data"))
    def show_stored(followed: dict[str, Any]) -> tuple[list[Component], list[Component]]:
        return job_cards(followed["jobs"]), dataset_cards(workspace.datasets(), followed["jobs"])

    return _layout


def _layout() -> Component:
    lede = say(
        "Bring in a survey export as you have it. Names, addresses and other identity columns are dropped before "
        "anything is stored, and nothing is sent to any other service.",
        "Importez un export d’enquête tel quel. Les noms, adresses et autres colonnes d’identité sont écartés avant "
        "tout enregistrement, et rien n’est envoyé à un autre service.",
    )
    return html.Div(
        [
            dcc.Store(id="data-upload"),
            dcc.Store(id="data-form-html"),
            dcc.Store(id="data-refusal"),
            dcc.Store(id="data-jobs", data={"jobs": []}),
            html.Div([html.H1(say("Your data", "Vos données")), html.P(lede, className="lede")], className="stack"),
            html.P(id="data-error", className="notice error", role="alert", hidden=True),
            _drop_zone(),
            _sending(),
            html.Div(id="data-review", disable_n_clicks=True),
            html.Div(id="data-jobs-list", className="stack"),
            html.Div(id="data-sets", className="stack"),
        ],
        className="sheet stack data-page",
    )


def _drop_zone() -> Component:
    formats = say(
        "CSV, Excel, OpenDocument, Parquet, JSON or plain text, zipped or not.",
        "CSV, Excel, OpenDocument, Parquet, JSON ou texte brut, compressé ou non.",
    )
    too_large = say(
        f"This file is over the limit of {FILE_BYTES / 1e9:g} GB: split it, or export fewer columns.",
        f"Ce fichier dépasse la limite de {FILE_BYTES / 1e9:g} Go : scindez-le, ou exportez moins de colonnes.",
    )
    limit: dict[str, Any] = {"data-limit": FILE_BYTES, "data-too-large": too_large}
    return html.Div(
        [
            html.H2(say("Drop a file here", "Déposez un fichier ici")),
            html.P(formats, className="muted"),
            html.Button(say("Choose a file", "Choisir un fichier"), id="data-choose", className="primary"),
        ],
        id="data-drop",
        className="empty data-drop",
        **limit,
    )


def _sending() -> Component:
    """Shown and filled in by the script, many times a second."""
    sending = say("Sending the file…", "Envoi du fichier…")
    return html.Div(
        [
            html.H2(id="data-sending-name"),
            html.Progress(id="data-sending-bar", max="1", title=sending),
            html.Div(
                [
                    html.P(sending, className="muted data-while-sending"),
                    html.P(say("Reading its columns…", "Lecture des colonnes…"), className="muted data-while-reading"),
                    html.Button(say("Cancel", "Annuler"), className="data-discard"),
                ],
                className="row data-spread",
            ),
        ],
        id="data-sending",
        className="card stack",
        hidden=True,
    )
