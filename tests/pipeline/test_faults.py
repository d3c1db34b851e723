"""Whatever goes wrong, no edit is lost and no map is wrong."""

import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from doleances import api
from doleances.errors import DoleancesError

QUESTION = "Impôts ?"
EDIT = {"kind": "precious"}

# A build that dies, with no clean-up, while it holds the lock and is writing a map.
DYING_BUILD = """
import os, sys, numpy
from doleances import api
numpy.save = lambda *values, **options: os._exit(9)
api.build(sys.argv[1], workspace=sys.argv[2], questions=["5"])
"""


@pytest.fixture
def edited(workspace, sample, write_csv):
    """The map of 60 rows, with one edit."""
    [info] = api.build(write_csv(sample[:60]), workspace=workspace, questions=QUESTION)
    workspace.edits(info.id).append(EDIT)
    return info


def assert_sound(workspace, map_id):
    assert workspace.edits(map_id).read() == [EDIT]
    for info in workspace.maps():
        answer_map, survey = workspace.load_map(info), workspace.load_survey(info.dataset)
        mapped = answer_map.texts["answer"].gather(answer_map.rows["text"])
        assert mapped.to_list() == survey.rows[info.column.key].to_list()


def assert_recovers(workspace, file, map_id):
    [info] = api.build(file, workspace=workspace, questions=QUESTION)
    assert info.id == map_id
    assert_sound(workspace, map_id)
    assert len([*workspace.path.glob("datasets/*/map-*"), *workspace.path.glob("datasets/*/rows-*")]) == 2


def test_a_killed_build(workspace, edited, sample, write_csv):
    file = write_csv(sample[:90])
    assert subprocess.run([sys.executable, "-c", DYING_BUILD, file, workspace.path]).returncode == 9
    assert_sound(workspace, edited.id)
    assert_recovers(workspace, file, edited.id)


def test_a_build_stopped_before_any_of_its_changes(workspace, edited, sample, write_csv, tmp_path, monkeypatch):
    """A copy of the folder at that moment is what a kill would leave."""
    file, copies = write_csv(sample[:90]), []

    def copy_first(change):
        def changing(*values, **options):
            copies.append(shutil.copytree(workspace.path, tmp_path / f"copy-{len(copies)}"))
            return change(*values, **options)

        return changing

    with monkeypatch.context() as patch:
        for owner, name in ((Path, "write_text"), (Path, "replace"), (np, "save"), (os, "rmdir"), (os, "fsync")):
            patch.setattr(owner, name, copy_first(getattr(owner, name)))
        api.build(file, workspace=workspace, questions=QUESTION)
    assert len(copies) > 10
    for copy in map(api.Workspace, copies):
        assert_sound(copy, edited.id)
        assert_recovers(copy, file, edited.id)


@pytest.mark.parametrize("failing", [(Path, "write_bytes"), (Path, "write_text"), (np, "save"), (os, "fsync")])
def test_a_full_disk(workspace, edited, sample, write_csv, run, monkeypatch, failing):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    file = write_csv(sample[:90])
    with monkeypatch.context() as patch:
        patch.setattr(*failing, full)
        result = run("build", file, "--question", QUESTION)
    assert result.exit_code == 1
    assert "The disk is full" in result.stderr
    assert_sound(workspace, edited.id)
    assert_recovers(workspace, file, edited.id)


def test_a_full_disk_during_an_edit_keeps_the_earlier_ones(workspace, edited, monkeypatch):
    def half_written(path, text, *_):
        path.write_bytes(text[:5].encode())
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_text", half_written)
    with pytest.raises(OSError, match="space"):
        workspace.edits(edited.id).append({"kind": "one too many"})
    assert_sound(workspace, edited.id)


@pytest.mark.parametrize(
    "pattern", ["map-*/vectors.npy", "map-*/texts.parquet", "map-*/index.json", "rows-*/*.parquet"]
)
@pytest.mark.parametrize("damage", ["cut", "changed", "removed"])
def test_a_damaged_file_is_refused_then_rebuilt(workspace, edited, sample, write_csv, pattern, damage):
    [file] = workspace.path.glob(f"datasets/*/{pattern}")
    data = file.read_bytes()
    middle = len(data) // 2
    file.write_bytes(data[:middle] + (bytes([data[middle] ^ 1]) + data[middle + 1 :] if damage == "changed" else b""))
    if damage == "removed":
        file.unlink()
    with pytest.raises(DoleancesError, match="damaged"):
        assert_sound(workspace, edited.id)
    assert_recovers(workspace, write_csv(sample[:60]), edited.id)


def test_a_damaged_manifest_is_rebuilt_from_the_file(workspace, edited, sample, write_csv):
    [manifest] = workspace.path.glob("datasets/*/dataset.json")
    manifest.write_bytes(manifest.read_bytes()[:200])
    assert workspace.maps() == []
    assert workspace.damaged() == [edited.dataset]
    assert_recovers(workspace, write_csv(sample[:60]), edited.id)


def test_two_builds_in_one_workspace(workspace, edited, sample, write_csv):
    command = [sys.executable, "-m", "doleances.cli", "build", write_csv(sample[:90]), "--workspace", workspace.path]
    builds = [subprocess.Popen([*command, "--question", question]) for question in ("4", "5")]
    assert [build.wait() for build in builds] == [0, 0]
    assert [info.answers for info in workspace.maps()] == [90, 90]
    assert_sound(workspace, edited.id)
