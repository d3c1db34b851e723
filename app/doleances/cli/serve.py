"""`doleances serve`."""

import secrets
import threading
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING

import click

from doleances import api
from doleances.cli.announcing import Announcer
from doleances.cli.options import reading_options, scheduler_option, settings_options, workspace_option
from doleances.cli.terminal import notify, one_line, progress_bar, say
from doleances.errors import DoleancesError
from doleances.settings import Settings

if TYPE_CHECKING:
    from doleances.pipeline.adding import Reading
    from doleances.server.jobs import Job
    from doleances.workspace import Workspace


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
@click.option("--host", default="127.0.0.1", show_default=True, metavar="H", help="The address to listen on.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), metavar="N", help="0: any.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@click.option("--read-only", is_flag=True, help="For the public: no upload, edit or delete, and no author's details.")
@click.option("--allow-host", "names", multiple=True, metavar="NAME", help="A name that visitors reach the server by.")
@click.option("--token", envvar="DOLEANCES_TOKEN", show_envvar=True, help="Ask visitors for this token.")
@reading_options
@settings_options
@scheduler_option
@workspace_option
def serve(
    file: Path | None,
    host: str,
    port: int,
    no_browser: bool,
    read_only: bool,
    names: tuple[str, ...],
    token: str | None,
    reading: Reading,
    settings: Settings,
    scheduler: str | None,
    workspace: Workspace,
) -> None:
    """Open the workspace's maps in a browser, after mapping FILE if one is given.

    The first question can be explored while the others are built. An empty workspace opens on invented answers.
    """
    from doleances.pipeline.order import Order
    from doleances.server.access import Access, is_loopback
    from doleances.server.jobs import Jobs
    from doleances.server.listening import address_of, bind, run
    from doleances.sources import sample_path

    source = file or (None if workspace.maps() else sample_path())
    if not token and not read_only and (names or not is_loopback(host)):
        token = secrets.token_urlsafe(24)
    access = Access(names=frozenset(name.lower() for name in (host, *names)), token=token, read_only=read_only)
    with bind(host, port) as listener, Jobs(workspace, settings=settings, scheduler=scheduler) as jobs:
        announce = Announcer(workspace)
        order = source and Order(source=source, reading=reading, settings=settings, scheduler=scheduler)
        job = order and jobs.start(order, announce=announce)
        # The web libraries load while the first map is built, or while a large one is opened.
        explorers = api.open_maps(workspace, public=read_only, warm=True)
        from doleances.server.app import create_app

        app = create_app(workspace, access, jobs, explorers)
        first = _wait(job, for_all=file is None) if job else None

        def ready() -> None:
            if job:
                threading.Thread(target=_tell_how_it_ended, args=[job, announce], daemon=True).start()
            address = address_of(listener, host, map=first, token=token)
            say(f"Doléances is at {address}")
            notify(f"Workspace: {one_line(str(workspace.path))}. Press Ctrl+C to stop.")
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        run(app, listener, ready)


def _tell_how_it_ended(job: Job, announce: Announcer) -> None:
    job.ended.wait()
    if job.error:
        notify(f"Error: {one_line(job.error)}")
    elif job.done == 1:
        announce.finish()


def _wait(job: Job, *, for_all: bool) -> str:
    """Until the job has stored a map, or all of them. Give the first one's id."""
    with progress_bar() as progress:
        while not job.ended.wait(0.02) and (for_all or not job.maps):
            progress(job.step, job.done)
    if job.error and not job.maps:
        raise DoleancesError(job.error)
    return min(job.maps, key=lambda info: info.column.number).id
