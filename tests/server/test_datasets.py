import time

import pytest

from doleances.reading.limits import FILE_BYTES
from doleances.server import uploads


def upload(client, content, name="survey.csv"):
    return client.post("/api/uploads", params={"name": name}, content=content).raise_for_status().json()["id"]


def finished(client, **asked):
    job = client.post("/api/jobs", json=asked).raise_for_status().json()
    while job["state"] == "running":
        time.sleep(0.05)
        job = client.get(f"/api/jobs/{job['id']}").json()
    return job


def waiting(workspace):
    return list(workspace.path.glob(".uploads/*/*"))


def test_from_an_upload_to_maps_and_back_to_nothing(client, own_workspace, sample):
    sent = upload(client, sample[:80].write_csv(), "..\\../C:\\fakepath\\enquête.csv")
    outline = client.get(f"/api/uploads/{sent}").json()
    assert (outline["rows"], outline["columns"][4]["kind"]) == (80, "question")

    job = finished(client, upload=sent, questions=["5"], kinds={"Lieu": "identity"})
    assert (job["state"], job["done"], job["name"]) == ("done", 1, "enquête.csv")
    assert not waiting(own_workspace)
    assert client.get(f"/api/maps/{job['maps'][0]}/answers").json()["total"] == 80

    more = finished(client, dataset=job["dataset"], questions=["4"], seed=3)
    stored = client.get("/api/datasets").json()[0]
    assert stored["maps"] == {"4": more["maps"][0], "5": job["maps"][0]}
    assert stored["columns"][1]["kind"] == "identity"
    assert own_workspace.map(more["maps"][0]).settings.seed == 3

    assert client.delete(f"/api/datasets/{stored['id']}").status_code == 204
    assert not list(own_workspace.path.rglob(f"*{stored['id']}*"))
    assert client.get(f"/api/maps/{job['maps'][0]}/answers").status_code == 404


def test_a_broken_file_is_explained_and_removed(client, own_workspace):
    sent = upload(client, b"", "vide.csv")
    refusal = client.get(f"/api/uploads/{sent}")
    assert (refusal.status_code, "empty" in refusal.json()["detail"]) == (400, True)
    job = finished(client, upload=sent)
    assert (job["state"], job["error"]) == ("failed", refusal.json()["detail"])
    assert not waiting(own_workspace)


def test_cancelling_a_running_and_a_waiting_job(client, own_workspace, sample):
    maps = own_workspace.maps()
    jobs = [client.post("/api/jobs", json={"upload": upload(client, sample.write_csv())}).json() for _ in range(2)]
    for left, job in ((1, jobs[1]), (0, jobs[0])):
        assert client.delete(f"/api/jobs/{job['id']}").json()["state"] == "cancelled"
        assert len(waiting(own_workspace)) <= left
    assert own_workspace.maps() == maps


def test_a_file_over_the_limit_is_refused_before_it_is_sent(client):
    reply = client.post("/api/uploads?name=a.csv", content=b"a", headers={"Content-Length": str(FILE_BYTES + 1)})
    assert reply.status_code == 413


def test_a_forgotten_upload_is_removed(client, own_workspace, monkeypatch):
    monkeypatch.setattr(uploads, "KEPT_SECONDS", 0.05)
    sent = upload(client, b"Nom\nDupont\n")
    time.sleep(0.5)
    assert not waiting(own_workspace)
    assert client.delete(f"/api/uploads/{sent}").status_code == 404


def test_a_second_server_leaves_the_uploads_of_the_first(client, own_workspace):
    upload(client, b"Avis\nBien\n")
    uploads.Uploads(own_workspace).sweep()
    assert len(waiting(own_workspace)) == 1


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        ({}, 422),
        ({"upload": "a", "dataset": "b"}, 422),
        ({"dataset": "a", "model": "some/file.vec"}, 422),
        ({"upload": "absent"}, 404),
        ({"dataset": "survey.csv"}, 404),
    ],
)
def test_a_wrong_job_is_refused(client, asked, status):
    assert client.post("/api/jobs", json=asked).status_code == status
