import os
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

from doleances import api
from doleances.errors import DoleancesError
from doleances.pipeline import cluster
from doleances.server.listening import bind


def test_a_worker_killed_midway_changes_no_map(sample, write_csv, workspace, tmp_path):
    marker = str(tmp_path / "one worker was killed")

    def die_in_the_first_map():
        from doleances.pipeline import mapping

        make_map = mapping.make_map

        def dying(*values, **options):
            try:
                Path(marker).touch(exist_ok=False)
            except FileExistsError:
                return make_map(*values, **options)
            os._exit(9)

        mapping.make_map = dying

    file = write_csv(sample[:200])
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as local, Client(local) as client:
        client.run(die_in_the_first_map)
        spread = api.build(file, workspace=workspace, scheduler=local.scheduler_address)
    assert Path(marker).exists()
    here = api.Workspace(tmp_path / "here")
    for far, near in zip(spread, api.build(file, workspace=here), strict=True):
        assert workspace.load_map(far).texts.equals(here.load_map(near).texts)


def test_a_scheduler_that_does_not_answer(sample, write_csv, workspace, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with bind("127.0.0.1", 0) as closed, pytest.raises(DoleancesError, match="No Dask scheduler answers"):
        api.build(write_csv(sample[:60]), workspace=workspace, scheduler=f"127.0.0.1:{closed.getsockname()[1]}")
