"""`doleances serve` as a process of its own."""

import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import httpx
import psutil
import pytest

from doleances.server.listening import bind


@pytest.fixture
def start():
    """Start the command, and give its process and the address that it prints."""
    with ExitStack() as stack:

        def start(workspace, *words):
            command = ["serve", "--workspace", workspace.path, "--port", "0", "--no-browser", *words]
            process = subprocess.Popen(
                [sys.executable, "-m", "doleances.cli", *command], stdout=subprocess.PIPE, text=True
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            address = next(line.split()[-1] for line in process.stdout if "http://" in line)
            return process, httpx.URL(address)

        yield start


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_an_empty_workspace_opens_on_the_sample(start, workspace):
    _, address = start(workspace)
    assert address.host == "127.0.0.1"
    assert len(httpx.get(address.join("/api/maps")).json()) == 2
    assert [each["invented"] for each in httpx.get(address.join("/api/datasets")).json()] == [True]


def test_a_file_has_a_map_once_the_server_answers_and_the_rest_follow(start, workspace, sample, write_csv):
    _, address = start(workspace, write_csv(sample[:80]))
    assert httpx.get(address.join(f"/api/maps/{address.params['map']}/answers")).json()["total"] == 80
    wait_for(lambda: len(httpx.get(address.join("/api/maps")).json()) == 2)


def test_a_server_that_others_can_reach_prints_a_token_and_asks_for_it(start, small_workspace):
    _, address = start(small_workspace, "--allow-host", "consultation.example")
    assert httpx.get(address.join("/api/maps")).status_code == 401
    assert httpx.get(address.join("/api/maps"), params=address.params).status_code == 200


def test_a_port_in_use(run):
    with bind("127.0.0.1", 0) as taken:
        taken.listen()
        result = run("serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 1
    assert "already in use" in result.stderr


def test_a_restart_during_an_upload_and_a_build_leaves_nothing_behind(start, own_workspace, sample):
    maps = own_workspace.maps()
    process, address = start(own_workspace)
    upload = httpx.post(address.join("/api/uploads?name=whole.csv"), content=sample.write_csv()).json()
    with socket.create_connection((address.host, address.port)) as half_sent:
        head = "POST /api/uploads?name=half.csv HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9999999\r\n\r\n"
        half_sent.sendall(head.encode() + b"Nom,Avis\n")
        wait_for(lambda: len(list(own_workspace.path.glob(".uploads/*/*"))) == 2)
        httpx.post(address.join("/api/jobs"), json={"upload": upload["id"]}).raise_for_status()
        wait_for(psutil.Process(process.pid).children)
        children = psutil.Process(process.pid).children()
        process.kill()
        process.wait()
    wait_for(lambda: not any(child.is_running() and child.status() != psutil.STATUS_ZOMBIE for child in children))
    _, address = start(own_workspace)
    assert not list(own_workspace.path.glob(".uploads/*"))
    assert {info.id for info in maps} <= {each["id"] for each in httpx.get(address.join("/api/maps")).json()}
    assert "send the file again" in httpx.get(address.join(f"/api/uploads/{upload['id']}")).json()["detail"]
