"""`doleances report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from doleances.cli.announcing import tell_if_several
from doleances.cli.options import dataset_option, question_option, workspace_option
from doleances.cli.terminal import one_line, progress_bar, say

if TYPE_CHECKING:
    from doleances.workspace import Workspace


@click.command()
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE.html", help="The file to write.")
@question_option
@dataset_option
@click.option("--language", metavar="fr|en", help="The report's own.  [default: fr for French answers, otherwise en]")
@workspace_option
def report(out: Path, question: str | None, dataset: str | None, language: str | None, workspace: Workspace) -> None:
    """Write the findings of every map as one HTML file, which works offline and prints well."""
    from doleances.report import write_report

    tell_if_several(workspace, question, dataset)
    with progress_bar() as progress:
        maps = write_report(
            out, workspace=workspace, question=question, dataset=dataset, language=language, progress=progress
        )
    say(f"Wrote the report on {maps} question{'s' * (maps > 1)} to {one_line(str(out))}.")
