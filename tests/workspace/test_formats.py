"""Each archive in formats/ is a workspace as a release wrote it, from invented answers. Never write one again."""

import shutil
from pathlib import Path

import pytest

from doleances import api
from doleances.pipeline.order import Order
from doleances.workspace.store import FORMAT

MAP = "invented-d886ca-e87edd1c"


@pytest.fixture(params=range(1, FORMAT + 1))
def stored(request, tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("formats") / f"{request.param}.zip", tmp_path / "stored")
    return api.Workspace(tmp_path / "stored")


def counts(explorer):
    return {theme.name: theme.count for theme in api.theme_counts(explorer.select()) if not theme.parent}


def starred(explorer):
    return [answer.answer for answer in api.list_answers(explorer.select(api.Selection(starred=True))).items]


def test_it_opens_with_its_counts_and_edits(stored, tmp_path):
    explorer = api.open_maps(stored).get(MAP)
    assert [change.kind for change in api.history(explorer)] == ["rename", "merge", "create", "star"]
    assert list(counts(explorer).items())[:4] == [
        ("Deux en un", 34),
        ("Premier thème", 24),
        ("Hôpital et médecins", 12),
        ("Élèves par classe", 11),
    ]
    assert starred(explorer) == ["Maintenir l'hôpital de proximité et ses urgences"]
    assert [group.count for group in api.group_counts(explorer.select(), "c2")] == [52, 50, 42]
    assert api.totals(explorer.select(api.Selection(q="hôpital OR médecin"))).answers == 12
    assert "hôpital" in api.by_meaning(explorer.select(), "hôpital", 1)[0].answer.answer.lower()
    assert api.export(tmp_path / "out.csv", workspace=stored) == 144


def test_it_is_rebuilt_from_its_own_rows_and_keeps_its_edits(stored):
    before = stored.map(MAP)
    _, rebuilt = Order(source=before.dataset, settings=api.Settings(seed=1)).fill(stored)
    explorer = api.open_maps(stored).get(MAP)
    assert explorer.info == rebuilt != before
    assert counts(explorer)["Hôpital et médecins"] == 12
    assert len(starred(explorer)) == 1
