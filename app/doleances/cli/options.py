"""Options that several commands share. Each decorator hands the command one ready-made object."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from doleances.cli.terminal import notify
from doleances.settings import ENCODERS, Settings

type Command = Callable[..., None]


def _bundle(name: str, make: Callable[..., object], keys: list[str], *options: Any) -> Callable[[Command], Command]:  # noqa: ANN401
    """Add `options`, and pass the command `make` of their values as `name`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def bundled(**values: Any) -> None:  # noqa: ANN401
            made = make(**{key: values.pop(key) for key in keys})
            command(**values, **{name: made})

        decorated: Command = bundled
        for option in reversed(options):
            decorated = option(decorated)
        return decorated

    return decorate


def _workspace(workspace: Path | None) -> object:
    from doleances.workspace import Workspace

    opened = Workspace(workspace)
    for dataset_id in opened.damaged():
        notify(f"The data set {dataset_id} is damaged and left out: build from its file again. Its edits are kept.")
    return opened


def _reading(kinds: tuple[str, ...], **values: Any) -> object:  # noqa: ANN401
    from doleances.pipeline.adding import Reading

    return Reading(kinds=parse_kinds(kinds), **values)


def parse_kinds(pairs: tuple[str, ...]) -> dict[str, Any]:
    from doleances.reading.survey import kind_named

    if wrong := next((pair for pair in pairs if "=" not in pair), None):
        raise click.BadParameter(f"{wrong!r} is not COLUMN=KIND, such as 4=group.", param_hint="--kind")
    return {column: kind_named(kind.strip().lower()) for column, _, kind in (pair.rpartition("=") for pair in pairs)}


workspace_option = _bundle(
    "workspace",
    _workspace,
    ["workspace"],
    click.option(
        "--workspace",
        type=click.Path(path_type=Path),
        metavar="DIR",
        help="The folder of data sets, maps and edits.  [default: $DOLEANCES_WORKSPACE, or your data folder]",
    ),
)

settings_options = _bundle(
    "settings",
    Settings,
    [field.name for field in fields(Settings)],
    click.option("--language", metavar="CODE", help="The answers' language, such as fr or en.  [default: detected]"),
    click.option(
        "--encoder",
        type=click.Choice(ENCODERS),
        default=Settings.encoder,
        show_default=True,
        help="How an answer becomes a vector.",
    ),
    click.option("--model", metavar="PATH", help="Word vectors: a model folder, or a fastText .vec or .bin file."),
    click.option("--transformer", metavar="NAME", help="The sentence-transformers model of the transformer encoder."),
    click.option("--literal", is_flag=True, help="Compute every step in full, with nothing precomputed or reduced."),
    click.option(
        "--seed",
        type=click.IntRange(0, 2**31 - 1),
        metavar="N",
        default=Settings.seed,
        show_default=True,
        help="The same answers and seed give the same map.",
    ),
)

kind_option = click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="COLUMN=KIND",
    help="Read a column as question, group, date, identity or other. Can be repeated.",
)
sheet_option = click.option("--sheet", metavar="NAME", help="The sheet to read, in a workbook.")

reading_options = _bundle(
    "reading",
    _reading,
    ["questions", "kinds", "sheet", "keep_rejected", "replace"],
    click.option(
        "--question",
        "questions",
        multiple=True,
        metavar="Q",
        help="A column to map: its title, a unique part of it, or its number. Can be repeated.  "
        "[default: every open question]",
    ),
    kind_option,
    sheet_option,
    click.option("--keep-rejected", is_flag=True, help="Map the rows that moderators rejected too."),
    click.option("--replace", metavar="DATASET", help="The file is a newer version of this data set: keep its edits."),
)

scheduler_option = click.option(
    "--scheduler",
    metavar="ADDRESS",
    envvar="DOLEANCES_SCHEDULER",
    show_envvar=True,
    help="Send the questions to this Dask cluster, such as tcp://10.0.0.5:8786.",
)
question_option = click.option(
    "--question", metavar="Q", help="Only this question: its title, a unique part of it, or its number."
)
dataset_option = click.option("--dataset", metavar="DATASET", help="Only this data set: its file's name, or its id.")
