"""`doleances fetch`"""

from pathlib import Path

import click

from doleances.cli.terminal import notify, progress_bar, say
from doleances.sources import official


@click.command()
@click.argument("topic", type=click.Choice(official.TOPICS, case_sensitive=False))
@click.option("--out", type=click.Path(path_type=Path), help="A new file, or a folder. By default, the current folder.")
@click.option("--catalogue", default=official.CATALOGUE, metavar="URL", help="A mirror of the data set's API listing.")
def fetch(topic: str, out: Path | None, catalogue: str) -> None:
    """Download the contributions to one Grand Débat questionnaire from data.gouv.fr, and print the file's path."""
    with progress_bar() as progress:
        path = official.fetch(topic, out, catalogue=catalogue, progress=progress)
    say(str(path))
    notify(f'Source: Grand Débat National, Licence Ouverte. To map it: doleances serve "{path}"')
