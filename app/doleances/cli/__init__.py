"""The `doleances` command. A command's module is imported only when that command is called."""

import atexit
import gc
import io
import os
import pkgutil
import sys
from contextlib import suppress
from typing import Any, override

import click

from doleances.cli.terminal import one_line
from doleances.errors import DoleancesError, explain
from doleances.version import VERSION

COMMANDS = {
    "serve": ("serve:serve", "Open the maps in a browser."),
    "inspect": ("inspect:inspect", "Show how a file's columns are understood."),
    "build": ("build:build", "Map a file's open questions."),
    "export": ("export:export", "Write the answers with their places and themes."),
    "report": ("report:report", "Write the findings as one HTML file."),
    "fetch": ("fetch:fetch", "Download an official Grand Débat file."),
    "list": ("datasets:list_datasets", "List the data sets and maps of a workspace."),
    "delete": ("datasets:delete", "Delete a data set, with its maps and edits."),
    "evaluate": ("evaluate:evaluate", "Measure themes and encoders against a sample that you coded."),
    "model": ("model:model", "Train, import or fetch word vectors."),
    "babi": ("babi:babi", "Ask memory networks about a short story."),
}


class _Commands(click.Group):
    @override
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    @override
    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return pkgutil.resolve_name(f"{__name__}.{COMMANDS[cmd_name][0]}") if cmd_name in COMMANDS else None

    @override
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    @override
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (DoleancesError, OSError, MemoryError) as error:
            raise click.ClickException(one_line(explain(error))) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(VERSION, prog_name="doleances")
def cli() -> None:
    """See what people said in a public consultation, on your own machine."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A pipe on Windows cannot take every character.
    gc.set_threshold(200_000)  # Imports make many objects, and no garbage.
    status = 1

    @atexit.register  # The first to be registered runs last.
    def leave() -> None:
        """The system frees memory much faster than Python does."""
        with suppress(OSError):
            sys.stdout.flush()
        os._exit(status)

    try:
        cli(prog_name="doleances")
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(bool(end.code))
        if isinstance(end.__context__, click.Abort):
            leave()  # Python would wait for the threads of an interrupted build.
        raise
