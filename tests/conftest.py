"""Fixtures that the tests of several packages share."""

import os
import shutil
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from doleances import api

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


@pytest.fixture(scope="session", autouse=True)
def _keep_out_of_the_users_workspace(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DOLEANCES_WORKSPACE", str(tmp_path_factory.mktemp("default-workspace")))
        patch.delenv("DOLEANCES_TOKEN", raising=False)
        yield


@pytest.fixture(scope="session")
def real_data():
    """The folder of real answers that DOLEANCES_DATA names."""
    if not (folder := os.environ.get("DOLEANCES_DATA")):
        pytest.skip("set DOLEANCES_DATA to the folder of real data")
    return Path(folder)


@pytest.fixture(scope="session")
def small_workspace(tmp_path_factory):
    """A `Workspace` with the built-in sample mapped. It is shared: to change it, take `own_workspace`."""
    from doleances.sources import sample_path

    workspace = api.Workspace(tmp_path_factory.mktemp("small"))
    api.build(sample_path(), workspace=workspace)
    return workspace


@pytest.fixture
def workspace(tmp_path):
    """An empty one."""
    return api.Workspace(tmp_path / "workspace")


@pytest.fixture(scope="session")
def sample():
    """The rows of the built-in sample in which both questions are answered, under short titles."""
    import polars as pl

    from doleances.sources import sample_path

    rows = pl.read_csv(sample_path(), infer_schema=False).drop_nulls()
    return rows.rename(dict(zip(rows.columns, ["Date", "Lieu", "Âge", "Vie locale ?", "Impôts ?"], strict=True)))


@pytest.fixture
def write_csv(tmp_path):
    """`write_csv(frame, "folder/name.csv")` gives the path of a new file."""

    def write(rows, name="survey.csv"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        rows.write_csv(path)
        return path

    return write


@pytest.fixture
def run(workspace):
    """`run("build", file)` calls the command line in this process, on `workspace`."""
    from click.testing import CliRunner

    from doleances.cli import cli

    runner = CliRunner(env={"DOLEANCES_WORKSPACE": str(workspace.path)}, catch_exceptions=False)
    return lambda *words, **options: runner.invoke(cli, [str(word) for word in words], **options)


@pytest.fixture
def own_workspace(small_workspace, tmp_path):
    return api.Workspace(shutil.copytree(small_workspace.path, tmp_path / "own-workspace"))


@pytest.fixture
def client(own_workspace):
    """An in-process HTTP client of the whole server, on `own_workspace`."""
    from fastapi.testclient import TestClient

    from doleances.server.app import create_app

    with TestClient(create_app(own_workspace), base_url="http://127.0.0.1") as client:
        yield client


@contextmanager
def _serving(workspace, **access):
    import uvicorn

    from doleances.server.access import Access
    from doleances.server.app import create_app
    from doleances.server.listening import bind

    app = create_app(workspace, Access(**access))
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=1))
    with bind("127.0.0.1", 0) as listener:
        listener.listen()
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def serve():
    """`serve(workspace, read_only=False, token=None)` starts a server for this test, and gives its address."""
    with ExitStack() as stack:
        yield lambda workspace, **access: stack.enter_context(_serving(workspace, **access))


@pytest.fixture(scope="session")
def live_server(small_workspace):
    """The address, with no final slash, of a server on `small_workspace`. To edit, use `serve(own_workspace)`."""
    with _serving(small_workspace) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-quic", "--enable-unsafe-swiftshader"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    """An English browser tab. The test fails if a script throws, or if anything asks another host for something."""
    from playwright.sync_api import expect

    expect.set_options(timeout=60_000)
    context = browser.new_context(locale="en-GB", viewport={"width": 1280, "height": 800})
    page, faults = context.new_page(), []

    def watch(request):
        address = urlsplit(request.url)
        if address.scheme in ("http", "https") and address.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    context.on("request", watch)
    page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
    yield page
    context.close()
    assert not faults
