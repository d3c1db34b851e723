"""The page's frame and its controls.

Lists and switches are plain HTML, since screen readers stumble on Dash's own. assets/babi.js stores their values.
"""

from dash import dcc, html
from dash.development.base_component import Component

from doleances.dashboard.babi.examples import EXAMPLES
from doleances.dashboard.wording import say

FIRST_EXAMPLE = "2"
FILE_BYTES = 8_000_000


def layout() -> Component:
    lede = say(
        "Write a short story in English and ask about it. A memory network picks the facts that it needs, one hop at "
        "a time, then answers from those alone. It learned from Facebook’s 20 bAbI tasks, and runs on this machine.",
        "Écrivez un court récit en anglais et posez une question. Un réseau à mémoire choisit les faits utiles, saut "
        "après saut, puis répond avec eux seuls. Il a appris sur les 20 tâches bAbI de Facebook, et tourne sur cette "
        "machine.",
    )
    title = html.H1(say("Ask a memory network", "Interroger un réseau à mémoire"))
    return html.Div(
        [
            *(dcc.Store(id=f"babi-{name}") for name in ("example", "upload", "problems", "label")),
            dcc.Store(id="babi-model", data={"value": "default"}),
            dcc.Store(id="babi-off", data=[]),
            html.Div([title, html.P(lede, className="lede")], className="stack"),
            html.Div([_controls(), _results(), html.Div(id="babi-hops")], className="babi-columns"),
        ],
        className="sheet stack babi-page",
    )


def _field(label: str, target: str, *controls: Component) -> Component:
    return html.Div([html.Label(label, htmlFor=target, className="eyebrow"), *controls], className="babi-field")


def _controls() -> Component:
    first = EXAMPLES[FIRST_EXAMPLE]
    examples = [html.Option(say("Pick an example", "Choisir un exemple"), value="", hidden=True)]
    for key, example in EXAMPLES.items():
        title = f"{key + '. ' if key.isdigit() else ''}{say(example.english, example.french)}"
        examples.append(html.Option(title, value=key, selected=key == FIRST_EXAMPLE))
    picker = html.Select(examples, id="babi-example-list", name="example")
    story = dcc.Textarea(first.story, id="babi-story", lang="en", spellCheck=False, rows=10)
    question = dcc.Input(first.question, id="babi-question", type="text", autoComplete="off", spellCheck=False)
    ask = html.Button(say("Ask", "Demander"), id="babi-ask", className="primary")
    return html.Div(
        [
            _field(say("Example", "Exemple"), "babi-example-list", picker),
            _field(say("Story, a sentence a line", "Récit, une phrase par ligne"), "babi-story", story),
            _field("Question", "babi-question", html.Div([question, ask], className="babi-ask")),
            _models(),
            _file(),
        ],
        className="card stack",
    )


def _models() -> Component:
    models = {
        "default": say(
            "Default: any names, as many hops as needed", "Par défaut : tous les noms, autant de sauts qu’il faut"
        ),
        "memnn": "MemNN (Weston et al., 2014)",
        "memn2n": "MemN2N (Sukhbaatar et al., 2015)",
    }
    options = [html.Option(title, value=name) for name, title in models.items()]
    return _field(say("Model", "Modèle"), "babi-model-list", html.Select(options, id="babi-model-list", name="model"))


def _file() -> Component:
    stepper = html.Div(
        [
            html.Button(say("Previous", "Précédente"), id="babi-previous"),
            html.Button(say("Next", "Suivante"), id="babi-next"),
            html.Span(id="babi-position", className="muted small", role="status"),
        ],
        id="babi-stepper",
        className="row",
        hidden=True,
    )
    load = html.Button(say("Load a bAbI file…", "Charger un fichier bAbI…"), id="babi-load", value=str(FILE_BYTES))
    error = html.P(id="babi-file-error", className="notice error", role="alert", hidden=True)
    return html.Div([html.Div(load), error, stepper], className="babi-file")


def _results() -> Component:
    hint = say("Untick a sentence to switch it off.", "Décochez une phrase pour la désactiver.")
    legend = html.Legend(say("The story as it was read", "Le récit tel qu’il a été lu"), className="eyebrow")
    memory = [legend, html.Div(id="babi-memory"), html.P(hint, className="muted small")]
    return html.Div(
        [
            html.Div(id="babi-answer", className="card stack", role="status"),
            html.Div(
                [html.Fieldset(memory, className="babi-field"), html.Div(id="babi-notes", className="babi-field")],
                id="babi-reading",
                className="card stack",
            ),
        ],
        className="stack",
    )
