import httpx
import pytest

from doleances.server.app import BODY_BYTES


def test_health_and_unknown_routes(live_server):
    assert httpx.get(f"{live_server}/api/health").json()["status"] == "ok"
    for method, path in [("GET", "/api/nothing"), ("POST", "/api/maps/x/y/z"), ("GET", "/api")]:
        reply = httpx.request(method, live_server + path)
        assert (reply.status_code, reply.json()) == (404, {"detail": "Not Found"})


@pytest.mark.parametrize("path", ["/", "/api/maps", "/api/health", "/docs", "/_dash-layout"])
@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 200),
        ({"Host": "other.example"}, 400),
        ({"Host": "127.0.0.1.other.example"}, 400),
        ({"Host": "other.example@localhost"}, 400),
        ({"Host": "[broken"}, 400),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_answered(session, path, headers, status):
    assert session.get(path, headers=headers).status_code == status


@pytest.fixture(scope="module")
def session(live_server):
    with httpx.Client(base_url=live_server) as client:
        yield client


def test_the_token_becomes_a_cookie_and_leaves_the_address(serve, small_workspace):
    with httpx.Client(base_url=serve(small_workspace, token="s3cret")) as client:
        for path in ("/", "/api/maps", "/docs", "/_dash-layout", "/?token=wrong", "/?token=é"):
            assert client.get(path).status_code == 401
        assert client.get("/api/health").status_code == 200
        assert client.get("/api/maps", headers={"Authorization": "Bearer s3cret"}).status_code == 200
        opened = client.get("/?map=a&token=s3cret", follow_redirects=True)
        assert (opened.status_code, opened.url.query) == (200, b"map=a")
        assert "HttpOnly" in opened.history[0].headers["set-cookie"]
        assert client.get("/api/maps").status_code == 200


def test_read_only_refuses_every_change(serve, own_workspace, session):
    [dataset] = own_workspace.datasets()
    routes = session.get("/openapi.json").json()["paths"]
    changes = [(method, path) for path in routes for method in routes[path] if method != "get" and "babi" not in path]
    assert len(changes) >= 6
    with httpx.Client(base_url=serve(own_workspace, read_only=True)) as client:
        for method, path in changes:
            filled = path.replace("{dataset_id}", dataset.id).replace("{map_id}", dataset.maps[0].id)
            assert client.request(method, filled, json={}).status_code == 403
        assert client.get("/api/datasets").status_code == 404
        assert len(client.get("/api/maps").json()) == 2
    assert own_workspace.datasets() == [dataset]


@pytest.mark.parametrize("path", ["/api/jobs", "/_dash-update-component"])
def test_a_huge_body_is_refused(client, path):
    assert client.post(path, content=b" " * (BODY_BYTES + 1)).status_code == 413


def test_the_docs_work_with_no_other_host(page, live_server):
    page.goto(f"{live_server}/docs")
    page.get_by_text("/api/health").click()
    page.get_by_role("button", name="Try it out").click()
    with page.expect_response("**/api/health") as reply:
        page.get_by_role("button", name="Execute").click()
    assert reply.value.ok
