import io

import polars as pl
import pytest
from fastapi.testclient import TestClient

from doleances.server.access import Access
from doleances.server.app import create_app


def connect(study, **access):
    return TestClient(create_app(study.workspace, Access(**access)), base_url="http://127.0.0.1")


@pytest.fixture(scope="module")
def http(study):
    return connect(study)


def every_route(http, study):
    values = {"map_id": study.id, "other": study.workspace.maps()[1].id, "row": 1, "key": "c3", "theme": "Santé"}
    paths = [path for path in http.get("/openapi.json").json()["paths"] if path.startswith("/api/maps/")]
    return [f"{path.format(**values, ending='csv')}?text=train&x=0&y=0" for path in paths]


def test_maps_are_listed_and_searched(http, study):
    first, _ = http.get("/api/maps").json()
    assert (first["question"], first["answers"]) == ("Que faut-il changer ?", len(study.answered))
    page = http.get(f"/api/maps/{first['id']}/answers", params={"q": "hopital", "limit": 3}).json()
    assert page["total"] == len(study.rows_with("h[ôo]pita"))
    assert [item["row"] for item in page["items"]] == study.rows_with("h[ôo]pita")[:3]


@pytest.mark.parametrize("selection", ["", "&q=zyxwvu", "&theme=Santé&group=c3:Brest&once=1&lasso=0,0,99,0,0,99"])
def test_every_route_answers(http, study, selection):
    replies = {route: http.get(route + selection).status_code for route in every_route(http, study)}
    assert len(replies) > 25
    assert {route: status for route, status in replies.items() if status != 200} == {}


def test_no_public_route_places_a_picked_answer(study):
    http = connect(study, read_only=True)
    picking = [f"{route}&q=arbres" for route in every_route(http, study) if "/report" not in route]
    assert [route for route in picking if "Brest" in http.get(route).text or "2026-0" in http.get(route).text] == []
    assert "Brest" in http.get(f"/api/maps/{study.id}/groups/c3").text


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("-0/answers", 404),
        ("/answers?theme=none", 404),
        ("/answers?since=soon", 400),
        ("/answers?limit=-1", 422),
        ("/answers?q=" + "a+" * 101, 400),
        ("/answers/38", 404),
        ("/answers?q=%00%ff&min_words=99999999999999999999999", 200),
        ("/compare/c1", 404),
        ("/nearest?x=nan&y=0", 422),
        ("/points?box=nan&box=0&box=1e300&box=1", 200),
        ("/export/answers.exe", 422),
    ],
)
def test_odd_requests_get_json(http, study, path, status):
    reply = http.get(f"/api/maps/{study.id}{path}")
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/json")


def test_a_posted_correction_reaches_counts_and_downloads(own_study):
    http, base = connect(own_study), f"/api/maps/{own_study.id}"
    made = http.post(f"{base}/corrections", json={"kind": "create", "name": "=Arbres", "selection": {"q": "arbre"}})
    assert [change["name"] for change in made.json()] == ["=Arbres"]
    download = http.get(f"{base}/export/answers.csv", params={"theme": "=Arbres"})
    table = pl.read_csv(io.BytesIO(download.content))
    assert table["row"].to_list() == own_study.rows_with("arbres")
    assert set(table["theme"]) == {"'=Arbres"}
    assert download.headers["content-disposition"].endswith('-q5-answers.csv"')
    assert http.post(f"{base}/corrections", json={"kind": "undo"}).json() == []
    assert http.post(f"{base}/corrections", json={"kind": "shred"}).status_code == 422
