"""A file with personal data and hostile text in it, followed to every output."""

import io
import zipfile

import httpx
import polars as pl
import pytest
from playwright.sync_api import expect

from doleances import api

SECRETS = ["zoe.quillard", "06 12 34 56 78", "Quillardin", "zq.contact", "203.0.113."]
IMAGE = '&lt;img src=x onerror="window.planted=1"&gt;'
SHOWN = '<img src=x onerror="window.planted=1">'


@pytest.fixture(scope="module")
def planted(sample, tmp_path_factory):
    """The file, and a workspace built from it."""
    odd = [
        "Écrivez à zoe.quillard@example.org pour la piscine",
        "Appelez le 06 12 34 56 78 pour la piscine",
        f"La piscine {IMAGE}",
        f"La piscine {SHOWN} fermée",
        "=1+1",
    ]
    rows = sample[:300].select(
        pl.format("Quillardin{}", pl.int_range(300)).alias("Nom"),
        pl.format("zq.contact{}@example.org", pl.int_range(300)).alias("E-mail"),
        pl.format("203.0.113.{}", pl.int_range(300) % 250).alias("IP Address"),
        "Date",
        pl.col("Lieu").replace("Campagne", "=1+1"),
        pl.Series(f"=1+1 Que changer {IMAGE} ?", odd + sample[5:300]["Vie locale ?"].to_list()),
    )
    folder = tmp_path_factory.mktemp("planted")
    rows.write_csv(file := folder / "planted.csv")
    workspace = api.Workspace(folder / "workspace")
    api.build(file, workspace=workspace)
    return file, workspace


def text_of(content):
    if content.startswith(b"PAR1"):
        return pl.read_parquet(io.BytesIO(content)).write_json()
    if content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return "".join(archive.read(name).decode() for name in archive.namelist())
    return content.decode(errors="replace")


def leaks(text):
    return [secret for secret in SECRETS if secret in text]


def test_the_workspace(planted):
    file, workspace = planted
    stored = "".join(text_of(path.read_bytes()) for path in workspace.path.rglob("*") if path.is_file())
    assert leaks(file.read_text("utf-8")) == SECRETS
    assert "pour la piscine" in stored
    assert not leaks(stored)
    assert file.parent.name not in stored


def test_the_terminal(planted, run):
    commands = (["inspect", planted[0]], ["inspect", planted[0], "--json"], ["build", planted[0]], ["list"])
    for words in commands:
        output = run(*words).output
        assert "Que changer" in output
        assert not leaks(output)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "parquet"])
def test_an_export(planted, run, tmp_path, ending):
    run("export", "--workspace", planted[1].path, "--out", out := tmp_path / f"out.{ending}")
    text = text_of(out.read_bytes())
    assert "pour la piscine" in text
    assert "1+1" in text
    assert not leaks(text)
    assert "<f>" not in text
    if ending == "csv":
        cells = pl.read_csv(out, infer_schema=False, has_header=False).unpivot()["value"]
        assert not cells.str.starts_with("=").any()


def test_every_route_that_needs_only_a_map(planted, serve):
    [info] = planted[1].maps()
    with httpx.Client(base_url=serve(planted[1])) as client:
        routes = [path for path, methods in client.get("/openapi.json").json()["paths"].items() if "get" in methods]
        paths = [path.replace("{map_id}", info.id).replace("{row}", "1") for path in routes]
        paths += [f"/api/maps/{info.id}/export/answers.{ending}" for ending in ("csv", "xlsx", "parquet")]
        replies = [client.get(path, params={"q": "piscine", "text": "piscine"}) for path in paths if "{" not in path]
        assert client.get(f"/api/maps/{info.id}/answers", params={"q": "quillard"}).json()["total"] == 0
    assert sum("pour la piscine" in text_of(reply.content) for reply in replies) >= 5
    for reply in replies:
        assert reply.status_code < 500
        assert not leaks(text_of(reply.content))
        assert "html" not in reply.headers["content-type"] or reply.url.path.endswith("/report")
        assert "<" not in str(reply.headers.values())


def assert_harmless(page):
    expect(page.get_by_text(SHOWN).first).to_be_visible()
    assert page.locator("img[src=x]").count() == 0
    assert page.evaluate("window.planted") is None
    assert not leaks(page.content())


@pytest.mark.parametrize("path", ["/?q=piscine", "/data", f"/?q={SHOWN}"])
def test_the_pages(planted, serve, page, path):
    page.goto(serve(planted[1]) + path)
    assert_harmless(page)


def test_the_report(planted, run, page, tmp_path):
    run("report", "--workspace", planted[1].path, "--out", out := tmp_path / "report.html")
    assert not leaks(out.read_text("utf-8"))
    page.goto(out.as_uri())
    assert_harmless(page)
