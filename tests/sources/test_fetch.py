"""Against a local stand-in for data.gouv.fr."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from click.testing import CliRunner

from doleances.cli import cli
from doleances.errors import DoleancesError
from doleances.sources.official import fetch

LAST = "id,réponse\n".encode() + b"1,Des trains\n" * 50_000
LAST_PATH = "/20200611-182240/la-transition-ecologique.csv"
FILES = {
    "/20200611-173104/la-transition-ecologique.csv": LAST[:1000],
    LAST_PATH: LAST,
    "/20200611-190000/la-transition-ecologique.json": LAST * 2,
    "/20200611-200000/questionnaire-la-transition-ecologique.csv": LAST * 3,
    "/2019-03-21/DEMOCRATIE_ET_CITOYENNETE.csv": b"id\n1\n",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site = self.server
        if self.path == "/moved":
            self.send_response(302)
            self.send_header("Location", "/catalogue")
            self.end_headers()
            return
        listing = json.dumps({"resources": list(site.resources.values())}).encode()
        body = {"/catalogue": listing, **site.files}.get(self.path)
        if body is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: site.cut.get(self.path)])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.catalogue = f"{server.url}/catalogue"
        server.files, server.cut = dict(FILES), {}
        server.resources = {
            path: {
                "url": server.url + path,
                "filesize": len(body),
                "checksum": {"type": "sha1", "value": hashlib.sha1(body).hexdigest()},
            }
            for path, body in FILES.items()
        }
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_takes_the_last_csv_of_the_contributions_with_progress(site, tmp_path):
    shares = []
    path = fetch("ecologie", tmp_path, catalogue=f"{site.url}/moved", progress=lambda _, done: shares.append(done))
    assert path.read_bytes() == LAST
    assert list(tmp_path.iterdir()) == [tmp_path / "la-transition-ecologique.csv"]
    assert shares == sorted(shares)
    assert 0 < shares[1] < shares[-1] == 1


def test_a_catalogue_without_sizes_or_checksums_is_enough(site, tmp_path):
    for resource in site.resources.values():
        resource.update(filesize=None, checksum=None)
    assert fetch("ecologie", tmp_path / "e.csv", catalogue=site.catalogue).read_bytes() == LAST


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (lambda site: site.cut.update({LAST_PATH: 100_000}), "download failed"),
        (lambda site: site.files.update({LAST_PATH: LAST[:-1]}), "not the one"),
        (lambda site: site.files.update({LAST_PATH: LAST[::-1]}), "not the one"),
        (lambda site: site.files.pop(LAST_PATH), "answered 404"),
        (lambda site: site.files.update({"/catalogue": b"<html>Maintenance"}), "not in the expected form"),
        (lambda site: site.files.update({"/catalogue": b'{"resources": [3]}'}), "not in the expected form"),
        (lambda site: site.resources.clear(), "no longer lists"),
    ],
)
def test_a_failure_is_explained_and_leaves_nothing(site, tmp_path, fault, message):
    fault(site)
    with pytest.raises(DoleancesError, match=message):
        fetch("ecologie", tmp_path, catalogue=site.catalogue)
    assert not list(tmp_path.iterdir())


def test_an_interruption_leaves_nothing(site, tmp_path):
    def interrupt(step, done):
        if done > 0:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch("ecologie", tmp_path, catalogue=site.catalogue, progress=interrupt)
    assert not list(tmp_path.iterdir())


def test_never_overwrites_a_file(site, tmp_path):
    mine = tmp_path / "mine.csv"
    mine.write_text("mine")
    with pytest.raises(DoleancesError, match="already exists"):
        fetch("ecologie", mine, catalogue=site.catalogue)
    assert mine.read_text() == "mine"


def test_the_command_prints_the_path_alone(site, tmp_path):
    result = CliRunner().invoke(cli, ["fetch", "democratie", "--out", str(tmp_path), "--catalogue", site.catalogue])
    assert result.stdout == f"{tmp_path / 'democratie-et-citoyennete.csv'}\n"
    assert "Licence Ouverte" in result.stderr


def test_the_command_names_a_missing_folder(site, tmp_path):
    out = str(tmp_path / "absent" / "e.csv")
    result = CliRunner().invoke(cli, ["fetch", "ecologie", "--out", out, "--catalogue", site.catalogue])
    assert result.exit_code == 1
    assert "no folder" in result.stderr
