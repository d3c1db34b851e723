import json
import subprocess
import sys
from pathlib import Path

import click
import polars as pl
import pytest

from doleances.cli import COMMANDS, cli

INTERFACE = ["row", "question", "answer", "x", "y", "theme", "themes", "subthemes", "status", "campaign"]


def test_help_imports_nothing_heavy():
    script = "import sys; from doleances.cli import cli; cli(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "serve" in loaded
    assert not {"numpy", "polars", "fastapi", "dash"} & set(loaded)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_and_its_options_are_documented(name):
    docs = "".join(page.read_text("utf-8") for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
    command = cli.get_command(click.Context(cli), name)
    for each in getattr(command, "commands", {name: command}).values():
        options = [word for option in each.params for word in option.opts if word.startswith("--")]
        assert [option for option in options if option not in docs] == []
    assert f"doleances {name}" in docs


def test_inspect(run, sample, write_csv, workspace):
    file = write_csv(sample[:200])
    outline = json.loads(run("inspect", file, "--json", "--kind", "Âge=other").stdout)
    assert outline["rows"] == 200
    assert [column["kind"] for column in outline["columns"]] == ["date", "group", "other", "question", "question"]
    assert run("inspect", file).stdout.splitlines()[-1].split() == ["5", "question", "200", "Impôts", "?"]
    assert not workspace.path.exists()


@pytest.mark.parametrize("question", ["Impôts ?", "impots", "5"])
def test_build_then_export(run, sample, write_csv, tmp_path, question):
    file, out = write_csv(sample[:80]), tmp_path / "out.parquet"
    assert "(80 answers)" in run("build", file, "--question", question).stdout
    assert "(80 answers, cached)" in run("build", file, "--question", question).stdout
    assert run("export", "--out", out, "--question", question).exit_code == 0
    table = pl.read_parquet(out)
    assert table.columns[: len(INTERFACE)] == INTERFACE
    assert table["answer"].to_list() == sample[:80]["Impôts ?"].to_list()
    assert table["row"].to_list() == list(range(1, 81))


def test_export_covers_several_data_sets_and_says_so(run, sample, write_csv, tmp_path):
    out = tmp_path / "out.csv"
    run("build", write_csv(sample[:50], "north/survey.csv"), "--question", "5")
    assert "--replace" in run("build", write_csv(sample[50:120], "south/survey.csv"), "--question", "5").stderr
    assert "2 data sets" in run("export", "--out", out).stderr
    sizes = dict(pl.read_csv(out)["dataset"].value_counts().iter_rows())
    assert sorted(sizes.values()) == [50, 70]
    assert "Several data sets" in run("export", "--out", out, "--dataset", "survey.csv").stderr
    run("export", "--out", out, "--dataset", max(sizes, key=sizes.get))
    assert len(pl.read_csv(out)) == 70


def test_list_and_delete(run, sample, write_csv, workspace):
    run("build", file := write_csv(sample[:50]))
    assert "Vie locale ?  (50 answers)" in run("list").stdout
    assert run("delete", "survey.csv", input="n\n").exit_code == 1
    assert workspace.datasets()
    assert run("delete", "survey.csv", "--yes").exit_code == 0
    assert not workspace.datasets()
    assert file.exists()


@pytest.mark.parametrize(
    "answers",
    [["Moins de taxes", "Des trains", "RAS", "Un médecin au village", "?"], ["Baisser les impôts"] * 10_000],
    ids=["five answers", "10,000 copies"],
)
def test_odd_files_give_a_map(run, write_csv, tmp_path, answers):
    assert run("build", write_csv(pl.DataFrame({"answer": answers})), "--question", "answer").exit_code == 0
    run("export", "--out", tmp_path / "out.parquet")
    table = pl.read_parquet(tmp_path / "out.parquet")
    assert table["answer"].to_list() == answers
    assert table["x"].is_finite().all()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["build", "absent.csv"], "absent.csv"),
        (["serve", "absent.csv", "--port", "0"], "absent.csv"),
        (["inspect", "."], "folder"),
        (["build", "empty.csv"], "empty"),
        (["build", "survey.csv", "--question", "transports"], "transports"),
        (["build", "survey.csv", "--question", "Rien"], "no answers"),
        (["build", "rejected.csv"], "--keep-rejected"),
        (["build", "survey.csv", "--kind", "2=colour"], "colour"),
        (["build", "survey.csv", "--replace", "absent"], "doleances list"),
        (["build", "survey.csv", "--model", "absent.vec"], "absent.vec"),
        (["build", "survey.csv", "--workspace", "empty.csv"], "is a file"),
        (["export", "--out", "out.csv"], "doleances build"),
    ],
)
def test_a_mistake_gets_one_sentence(run, sample, write_csv, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    Path("empty.csv").touch()
    write_csv(sample[:50].with_columns(Rien=pl.lit(None, pl.String)))
    write_csv(sample[:50].with_columns(trashed=pl.lit("1")), "rejected.csv")
    result = run(*words)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.splitlines()[-1].startswith("Error: ")
    assert cause in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(("out", "cause"), [("out.pdf", "parquet"), ("absent/out.csv", "absent")])
def test_a_wrong_place_to_export_to(run, small_workspace, tmp_path, out, cause):
    result = run("export", "--out", tmp_path / out, "--workspace", small_workspace.path)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "partial" not in result.stderr


def test_a_title_cannot_drive_the_terminal(run, sample, write_csv):
    file = write_csv(sample[:50].rename({"Impôts ?": "Impôts \x1b]0;owned\x07\x9b2J\u202e ?"}))
    for words in (["inspect", file], ["inspect", file, "--json"], ["build", file], ["list"]):
        output = run(*words, color=True).output
        assert "owned" in output
        assert not {"\x1b", "\x07", "\x9b", "\u202e"} & set(output)
