"""`doleances babi` and the HTTP route."""

import json
from itertools import permutations

import pytest
from fastapi.testclient import TestClient

from doleances.memnet.models import load_model
from doleances.server.access import Access
from doleances.server.app import create_app

STORY = "Zoé went to the attic.\nKarim went to the yard.\nZoé took the lamp.\nZoé dropped the lamp.\n"


@pytest.fixture
def story(tmp_path):
    path = tmp_path / "story.txt"
    path.write_text(STORY, encoding="utf-8-sig", newline="\r\n")
    return path


def test_ask(run, story):
    def ask(question, *options):
        return run("babi", "ask", "--story", story, "--question", question, *options).stdout

    assert json.loads(ask("Where is the lamp?", "--json")) == {"answer": "attic", "supporting_facts": [4, 1]}
    assert json.loads(ask("Where is Margot?", "--json")) == {"answer": None, "supporting_facts": []}
    assert "hop 2, line 1: Zoé went to the attic." in ask("Where is the lamp?")
    assert ask("Where is Margot?") == "I can't tell.\n"


def test_a_story_in_another_encoding(run, story):
    for encoding in ("utf-16", "cp1252"):
        story.write_text(STORY, encoding=encoding)
        assert run("babi", "ask", "--story", story, "--question", "Where is Zoé?").stdout.startswith("attic")


def test_evaluate_counts_a_copy_of_a_fact_as_the_fact(run, tmp_path):
    lines = [
        "1 Ana went to the quay.",
        "2 Ana went to the quay.",
        "3 Where is Ana?\tquay\t1",
        "4 Léo went to the gym.",
        "5 Where is Léo?\tquay\t4",
        "6 Where is Margot?\tgym\t4",
        "7 Where is Léo?\tgym\t4",
    ]
    (tmp_path / "qa7_own_test.txt").write_text("\n".join(lines), encoding="utf-8")
    assert json.loads(run("babi", "evaluate", tmp_path, "--json").stdout) == {
        "tasks": {"7": {"answers": 0.5, "facts": 0.75}}
    }


def test_evaluate_names_what_the_folder_lacks(run, tmp_path):
    result = run("babi", "evaluate", tmp_path)
    assert result.exit_code != 0
    assert "no qa*_test.txt" in result.stderr


def test_the_route_answers_on_a_read_only_server(workspace):
    client = TestClient(create_app(workspace, Access(read_only=True)), base_url="http://127.0.0.1")
    reply = client.post("/api/babi/ask", json={"story": STORY, "question": "Where is the lamp?"}).json()
    assert (reply["answer"], reply["supporting_facts"]) == ("attic", [4, 1])
    assert [hop["picked"] and hop["picked"]["line"] for hop in reply["hops"]] == [4, 1, None]
    refused = client.post("/api/babi/ask", json={"story": [], "question": "Where?"})
    assert (refused.status_code, refused.json()["detail"][:18]) == (400, "The story is empty")


@pytest.fixture
def toy_task(tmp_path):
    pytest.importorskip("jax")
    stories = [
        f"1 {one} went to the {here}.\n2 {other} went to the {there}.\n3 Where is {asked}?\t{place}\t{fact}\n"
        for one, other in permutations(["Ana", "Léo", "Zoé"], 2)
        for here, there in permutations(["quay", "gym", "inn"], 2)
        for asked, place, fact in [(one, here, 1), (other, there, 2)]
    ]
    for part in ("train", "test"):
        (tmp_path / f"qa1_toy_{part}.txt").write_text("".join(stories), encoding="utf-8")
    return tmp_path


@pytest.mark.parametrize(("model", "steps"), [("default", 130), ("memnn", 200), ("memn2n", 400)])
def test_what_jax_learns_numpy_answers(run, toy_task, model, steps):
    options = ["--model", model]
    assert run("babi", "train", toy_task, "--out", toy_task / "out", "--steps", steps, *options).exit_code == 0
    scored = run("babi", "evaluate", toy_task, "--weights", toy_task / "out", "--json", *options)
    assert json.loads(scored.stdout)["tasks"]["1"]["answers"] > 0.9
    assert load_model(model, toy_task / "out").plain == {"is", "the", "to", "went", "where"}
