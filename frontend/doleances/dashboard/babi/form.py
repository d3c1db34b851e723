"""The page's frame and its controls."""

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
            *(dcc.Store(id=f"babi-{name}") for name in ("upload", "problems", "label")),
            html.Div([title, html.P(lede, className="lede")], className="stack"),
            html.Div([_controls(), _results()], className="babi-columns"),
        ],
        className="sheet stack babi-page",
    )


def _field(label: str, target: str, *controls: Component) -> Component:
    return html.Div([html.Label(label, htmlFor=target, className="eyebrow"), *controls], className="babi-field")


def _controls() -> Component:
    first = EXAMPLES[FIRST_EXAMPLE]
    examples = [
        {"value": key, "label": f"{key + '. ' if key.isdigit() else ''}{say(example.english, example.french)}"}
        for key, example in EXAMPLES.items()
    ]
    picker = dcc.Dropdown(
        examples,
        FIRST_EXAMPLE,
        id="babi-example",
        clearable=False,
        searchable=False,
        maxHeight=420,
        placeholder=say("Pick an example", "Choisir un exemple"),
    )
    story = dcc.Textarea(first.story, id="babi-story", lang="en", spellCheck=False, rows=10)
    question = dcc.Input(first.question, id="babi-question", type="text", autoComplete="off", spellCheck=False)
    ask = html.Button(say("Ask", "Demander"), id="babi-ask", className="primary")
    return html.Div(
        [
            _field(say("Example", "Exemple"), "babi-example", picker),
            _field(say("Story, a sentence a line", "Récit, une phrase par ligne"), "babi-story", story),
            _field("Question", "babi-question", html.Div([question, ask], className="babi-ask")),
            _models(),
            _file(),
        ],
        className="card stack",
    )


def _models() -> Component:
    models = {
        "default": (
            say("Default", "Par défaut"),
            say("Any names. Decides when to stop.", "Accepte tous les noms. Décide quand s’arrêter."),
        ),
        "memnn": (
            "MemNN",
            say("Weston et al., 2014. One-word answers.", "Weston et al., 2014. Réponses d’un seul mot."),
        ),
        "memn2n": (
            "MemN2N",
            say("Sukhbaatar et al., 2015. Soft attention.", "Sukhbaatar et al., 2015. Attention continue."),
        ),
    }
    options = [
        {"value": name, "label": html.Span([html.Strong(title), " ", html.Span(summary, className="muted small")])}
        for name, (title, summary) in models.items()
    ]
    legend = html.Legend(say("Model", "Modèle"), className="eyebrow")
    return html.Fieldset([legend, dcc.RadioItems(options, "default", id="babi-model")], className="babi-field")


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
    memory = [legend, dcc.Checklist([], [], id="babi-memory"), html.P(hint, className="muted small")]
    return html.Div(
        [
            html.Div(id="babi-answer", className="card stack", role="status"),
            html.Div(
                [html.Fieldset(memory, className="babi-field"), html.Div(id="babi-notes", className="babi-field")],
                id="babi-reading",
                className="card stack",
            ),
            html.Div(id="babi-hops", className="stack"),
        ],
        className="stack",
    )
