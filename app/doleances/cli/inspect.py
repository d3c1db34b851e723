"""`doleances inspect`."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from doleances.cli.options import kind_option, parse_kinds, sheet_option
from doleances.cli.terminal import notify, one_line, say


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@kind_option
@sheet_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def inspect(file: Path, kinds: tuple[str, ...], sheet: str | None, as_json: bool) -> None:
    """Show FILE's columns, and what each is taken for. Nothing is stored."""
    from doleances.reading import inspect_file

    outline = inspect_file(file, kinds=parse_kinds(kinds), sheet=sheet)
    for notice in outline.notices:
        notify(one_line(notice))
    if as_json:
        say(json.dumps(asdict(outline)))
        return
    rejected = f", {outline.rejected:,} of them rejected by moderators" if outline.rejected else ""
    say(f"{one_line(file.name)}: {outline.rows:,} rows{rejected}\n")
    say(f"{'#':>4}  {'kind':<8}  {'filled':>9}  title")
    for column in outline.columns:
        say(f"{column.number:>4}  {column.kind:<8}  {column.filled:>9,}  {one_line(column.label, 140)}")
