"""The page's callbacks. The story and a loaded file stay in the browser: the server keeps nothing."""

from collections.abc import Callable
from typing import Any

from dash import Dash, Input, Output, State, ctx, html, no_update
from dash.development.base_component import Component

from doleances.dashboard.babi import results
from doleances.dashboard.babi.examples import EXAMPLES
from doleances.dashboard.babi.form import FILE_BYTES, layout
from doleances.dashboard.wording import say
from doleances.errors import DoleancesError
from doleances.memnet import ask
from doleances.memnet.story import split_story, words_of
from doleances.memnet.tasks import Problem, parse_problems

type Record = dict[str, Any]


def install(app: Dash) -> Callable[[], Component]:
    app.callback(
        Output("babi-story", "value"),
        Output("babi-question", "value"),
        Input("babi-example", "data"),
        prevent_initial_call=True,
    )(_open_example)
    app.callback(
        Output("babi-problems", "data"),
        Output("babi-file-error", "children"),
        Output("babi-file-error", "hidden"),
        Input("babi-upload", "data"),
        prevent_initial_call=True,
    )(_read_file)
    in_browser: Callable[..., None] = app.clientside_callback
    in_browser(
        "(...values) => { doleancesBabi.step(...values); }",
        Input("babi-problems", "data"),
        Input("babi-previous", "n_clicks"),
        Input("babi-next", "n_clicks"),
        State("babi-label", "data"),
        prevent_initial_call=True,
    )
    app.callback(
        Output("babi-answer", "children"),
        Output("babi-memory", "children"),
        Output("babi-off", "data"),
        Output("babi-notes", "children"),
        Output("babi-hops", "children"),
        Output("babi-reading", "hidden"),
        Input("babi-story", "value"),
        Input("babi-question", "value"),
        Input("babi-model", "data"),
        Input("babi-off", "data"),
        Input("babi-label", "data"),
        Input("babi-ask", "n_clicks"),
    )(_answer)
    return layout


def _open_example(chosen: Record) -> tuple[str, str]:
    example = EXAMPLES[chosen["value"]]
    return example.story, example.question


def _read_file(upload: Record) -> tuple[Any, str, bool]:
    if upload["text"] is None:
        limit = f"{FILE_BYTES / 1e6:g}"
        return (
            no_update,
            say(f"Load a file of {limit} MB at most.", f"Chargez un fichier de {limit} Mo au plus."),
            False,
        )
    try:
        problems = parse_problems(upload["text"], upload["name"])
    except DoleancesError as error:
        return no_update, str(error), False
    stories = {id(problem.sentences): problem.sentences for problem in problems}
    numbers = {key: number for number, key in enumerate(stories)}
    questions = [
        [numbers[id(problem.sentences)], problem.told, problem.question, problem.answer, problem.facts]
        for problem in problems
    ]
    return {"name": upload["name"], "stories": list(stories.values()), "questions": questions}, "", True


def _answer(
    story: str | None,
    question: str | None,
    chosen: Record,
    off: list[int],
    label: Record | None,
    _: int | None,
) -> tuple[Any, ...]:
    story, question, model = story or "", question or "", chosen["value"]
    if "babi-story.value" in ctx.triggered_prop_ids:
        off = []  # Those places are now other sentences.
    try:
        sentences = split_story(story)
        if not sentences or not words_of(question):
            prompt = say("Write a story and a question.", "Écrivez un récit et une question.")
            return html.P(prompt, className="muted"), [], [], [], [], True
        reply = ask(story, question, model=model, without=off)
    except DoleancesError as error:
        return html.P(str(error), className="notice error"), [], [], [], [], True
    return (
        results.answer(reply, question, _labelled(label, story, question)),
        results.memory(reply, sentences, off),
        off,
        results.notes(reply, model, len(off)),
        results.hops(reply, model) if reply.hops else [],
        False,
    )


def _labelled(label: Record | None, story: str, question: str) -> Problem | None:
    """A file's label holds only until its story or its question is edited."""
    if not label or (label["story"], label["question"]) != (story, question):
        return None
    sentences = story.splitlines()
    return Problem(sentences, len(sentences), question, label["answer"], tuple(label["facts"]))
