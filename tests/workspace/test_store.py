import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from doleances import api
from doleances.errors import DoleancesError, NotFoundError
from doleances.workspace import Workspace


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_opening_and_listing_write_nothing(workspace):
    assert workspace.maps() == []
    assert not workspace.path.exists()


def test_it_holds_only_json_parquet_and_numpy_files(small_workspace):
    endings = {path.suffix for path in contents(small_workspace.path) if path.name != ".lock"}
    assert endings == {".json", ".parquet", ".npy"}


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_other_users_cannot_read_it(workspace):
    workspace.create()
    assert workspace.path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("command", [["list"], ["export", "--out", "never.csv"], ["serve"], ["build", "any.csv"]])
def test_a_newer_format_is_refused_and_left_untouched(own_workspace, run, command):
    (own_workspace.path / "workspace.json").write_text('{"format": 2}')
    before = contents(own_workspace.path)
    result = run(*command, "--workspace", own_workspace.path)
    assert result.exit_code == 1
    assert "upgrade doleances" in result.stderr
    assert contents(own_workspace.path) == before


def test_deleting_removes_every_file_of_the_data_set(own_workspace):
    [dataset] = own_workspace.datasets()
    log = own_workspace.edits(dataset.maps[0].id)
    log.append({"kind": "note"})
    own_workspace.delete(dataset.id)
    assert {path.name for path in contents(own_workspace.path)} <= {"workspace.json", ".lock"}
    with pytest.raises(NotFoundError):
        log.append({"kind": "late"})


@pytest.mark.parametrize("name", ["..", "../own-workspace", "", ".", "a/b", "a\0b", "x" * 500])
def test_an_id_is_never_a_path(own_workspace, name):
    for action in (own_workspace.dataset, own_workspace.map, own_workspace.delete, own_workspace.edits):
        with pytest.raises(NotFoundError):
            action(name)
    assert own_workspace.maps()


def test_edits_made_at_once_are_all_kept(own_workspace):
    map_id = own_workspace.maps()[0].id
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: Workspace(own_workspace.path).edits(map_id).append({"n": n}), range(20)))
    log = own_workspace.edits(map_id)
    assert len(log) == 20
    assert sorted(record["n"] for record in log.read()) == list(range(20))


def test_a_damaged_edit_is_named_and_not_skipped(own_workspace):
    log = own_workspace.edits(own_workspace.maps()[0].id)
    log.append({"n": 1})
    [file] = log.folder.iterdir()
    file.write_text("{")
    with pytest.raises(DoleancesError, match=file.name):
        log.read()


def test_invented_answers_are_not_exported_beside_real_ones(own_workspace, sample, write_csv):
    [invented] = own_workspace.datasets()
    real = api.build(write_csv(sample[:40]), workspace=own_workspace)
    assert own_workspace.select_maps() == real
    assert own_workspace.select_maps(dataset=invented.name) == invented.maps
