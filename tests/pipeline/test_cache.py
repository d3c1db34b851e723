"""What is computed again, and what is taken for a newer version of a file."""

import polars as pl
import pytest

from doleances import api
from doleances.errors import DoleancesError
from doleances.pipeline import adding, mapping
from doleances.pipeline.building import Task
from doleances.reading import Kind
from doleances.settings import Settings

LOCAL, TAXES = "Vie locale ?", "Impôts ?"


@pytest.fixture
def computed(monkeypatch):
    """The title of each question whose map is computed."""
    titles, run = [], Task.run

    def counting(task, *values):
        titles.append(task.draft.column.title)
        return run(task, *values)

    monkeypatch.setattr(Task, "run", counting)
    return titles


def add(workspace, path, **reading):
    return adding.add_file(workspace, path, adding.Reading(**reading))


def edit(workspace, dataset):
    workspace.edits(dataset.map_id(dataset.questions[0])).append({"kept": True})


def test_a_second_build_neither_reads_nor_computes(workspace, sample, write_csv, computed, monkeypatch):
    first = api.build(write_csv(sample[:60]), workspace=workspace)
    monkeypatch.delattr(adding, "read_survey")
    assert api.build(write_csv(sample[:60], "renamed.csv"), workspace=workspace) == first
    assert sorted(computed) == [TAXES, LOCAL]


def test_other_settings_are_computed_and_the_earlier_map_is_kept(workspace, sample, write_csv, computed):
    file = write_csv(sample[:60])
    for seed in (0, 1, 0):
        [info] = api.build(file, workspace=workspace, questions=TAXES, settings=Settings(seed=seed))
        assert workspace.maps() == [info]
        assert workspace.load_map(info).settings.seed == seed
    assert computed == [TAXES, TAXES]


def test_a_changed_method_is_computed_again(workspace, sample, write_csv, computed, monkeypatch):
    api.build(write_csv(sample[:60]), workspace=workspace, questions=TAXES)
    monkeypatch.setattr(mapping, "fingerprint", lambda settings: "a later method")
    api.build(write_csv(sample[:60]), workspace=workspace, questions=TAXES)
    assert computed == [TAXES, TAXES]
    assert len(list(workspace.path.glob("datasets/*/map-*"))) == 1


def test_only_the_question_whose_answers_changed_is_computed_again(workspace, sample, write_csv, computed):
    before = api.build(write_csv(sample[:60]), workspace=workspace)
    changed = sample[:60].with_columns(pl.col(TAXES).str.replace("e", "a"))
    dataset = add(workspace, write_csv(changed))
    assert [info.column.title for info in dataset.maps] == [LOCAL]
    after = api.build(write_csv(changed), workspace=workspace)
    assert sorted(computed) == [TAXES, TAXES, LOCAL]
    assert [info.id for info in after] == [info.id for info in before]
    assert set(workspace.load_map(after[1]).texts["answer"]) == set(changed[TAXES])


def test_a_moved_column_keeps_its_map(workspace, sample, write_csv, computed):
    [before] = api.build(write_csv(sample[:60]), workspace=workspace, questions=TAXES)
    [after] = api.build(write_csv(sample[:60].select(TAXES, "Lieu")), workspace=workspace, questions=TAXES)
    assert (after.id, after.column.number, computed) == (before.id, 1, [TAXES])


def test_a_data_set_outlives_its_file(workspace, sample, write_csv, tmp_path):
    api.build(file := write_csv(sample[:60]), workspace=workspace)
    file.unlink()
    assert api.export(tmp_path / "out.csv", workspace=workspace) == 120


@pytest.mark.parametrize(
    ("name", "rows", "edited", "newer"),
    [
        pytest.param("survey.csv", slice(0, 90), True, True, id="saved over, with more answers"),
        pytest.param("survey.csv", slice(100, 160), False, True, id="saved over, with other answers"),
        pytest.param("survey.csv", slice(100, 160), True, False, id="saved over an edited one, with other answers"),
        pytest.param("later/survey.csv", slice(0, 90), True, True, id="a namesake with more answers"),
        pytest.param("other/survey.csv", slice(100, 160), False, False, id="a namesake with other answers"),
        pytest.param("whole-country.csv", slice(0, 90), False, False, id="another name"),
    ],
)
def test_a_newer_version_is_told_from_another_file(workspace, sample, write_csv, name, rows, edited, newer):
    first = add(workspace, write_csv(sample[:60]))
    if edited:
        edit(workspace, first)
    second = add(workspace, write_csv(sample[rows], name))
    assert (second.id == first.id) is newer
    assert workspace.dataset(first.id).checksum == (second if newer else first).checksum
    assert len(workspace.edits(first.map_id(first.questions[0]))) == edited


def test_replace_names_the_data_set(workspace, sample, write_csv):
    first = add(workspace, write_csv(sample[:60]))
    second = add(workspace, write_csv(sample[100:200], "march.csv"), replace="survey.csv")
    assert workspace.datasets() == [second]
    assert (second.id, second.name, second.rows) == (first.id, "march.csv", 100)
    assert len(list(workspace.path.glob("datasets/*/rows-*"))) == 1


def test_a_column_marked_as_identity_stays_out_of_a_newer_file(workspace, sample, write_csv):
    add(workspace, write_csv(sample[:60]), kinds={"Lieu": Kind.IDENTITY})
    newer = add(workspace, write_csv(sample[:90]))
    assert newer.columns[1].kind is Kind.IDENTITY
    assert "c2" not in workspace.load_survey(newer.id).rows.columns
    with pytest.raises(DoleancesError, match="identifies people"):
        add(workspace, write_csv(sample[:90]), questions=["Lieu"])
    assert add(workspace, write_csv(sample[:90]), kinds={"2": Kind.GROUP}).columns[1].kind is Kind.GROUP


def test_a_column_marked_as_identity_loses_its_map(workspace, sample, write_csv):
    api.build(file := write_csv(sample[:60]), workspace=workspace, questions=TAXES)
    add(workspace, file, kinds={TAXES: Kind.IDENTITY})
    assert not list(workspace.path.glob("datasets/*/map-*"))


def test_rejected_rows_are_mapped_only_when_asked(workspace, sample, write_csv):
    file = write_csv(sample[:60].with_columns(trashed=pl.Series(["1"] * 10 + [None] * 50)))
    for keep, answers in ((False, 50), (True, 60), (False, 50)):
        [info] = api.build(file, workspace=workspace, questions=TAXES, keep_rejected=keep)
        assert info.answers == len(workspace.load_map(info).rows) == answers


def test_a_map_of_rows_replaced_meanwhile_is_not_stored(workspace, sample, write_csv, monkeypatch):
    make_map = mapping.make_map

    def overtaken(*values, **options):
        add(workspace, write_csv(sample[:90]))
        return make_map(*values, **options)

    monkeypatch.setattr(mapping, "make_map", overtaken)
    with pytest.raises(DoleancesError, match="meanwhile"):
        api.build(write_csv(sample[:60]), workspace=workspace, questions=TAXES)
    assert workspace.maps() == []


def test_questions_built_side_by_side_equal_those_built_alone(sample, write_csv, tmp_path):
    file, together, alone = write_csv(sample), api.Workspace(tmp_path / "a"), api.Workspace(tmp_path / "b")
    for info in api.build(file, workspace=together):
        [single] = api.build(file, workspace=alone, questions=info.column.title)
        assert together.load_map(info).texts.equals(alone.load_map(single).texts)
        assert together.load_map(info).memberships.equals(alone.load_map(single).memberships)


def test_a_question_that_is_refused_does_not_stop_the_others(workspace, sample, write_csv):
    file = write_csv(sample[:60].with_columns(Rien=pl.lit(None, pl.String)))
    with pytest.raises(DoleancesError, match=r"question 6\. “Rien” has no answers"):
        api.build(file, workspace=workspace, questions=["Rien", LOCAL, TAXES])
    assert len(workspace.maps()) == 2
