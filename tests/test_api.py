import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from doleances import api


def test_importing_it_loads_nothing_heavy():
    script = "import sys; from doleances import api; assert not {'numpy', 'polars'} & sys.modules.keys()"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_build_then_count(sample, write_csv, tmp_path):
    steps = []
    [built] = api.build(
        str(write_csv(sample)),
        workspace=str(tmp_path / "study"),
        questions=[4],
        progress=lambda *step: steps.append(step),
    )
    view = api.open_maps(tmp_path / "study").get(built.id).select(api.Selection(q="internet"))
    assert api.totals(view).answers == sample["Vie locale ?"].str.contains(r"(?i)\binternet\b").sum() > 0
    assert steps[-1][1] == pytest.approx(1)


def test_the_example_of_the_manual_runs(tmp_path, monkeypatch):
    manual = (Path(__file__).parents[1] / "docs/api.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec(manual.split("```python")[1].split("```")[0], {})
    assert "Se soigner près de chez soi" in pl.read_excel("answers.xlsx")["theme"]


def test_a_lightonml_opu_is_used_and_never_cached(workspace, sample, write_csv):
    from lightonml import OPU

    opu, used = OPU(simulated=True, max_n_features=3000, n_components=200), []
    transform = opu.transform
    opu.transform = lambda *values, **options: used.append(1) or transform(*values, **options)
    for _ in range(2):
        used.clear()
        [built] = api.build(write_csv(sample[:20]), workspace=workspace, questions=[4], opu=opu)
        assert used
    assert built.answers == 20


def test_an_unknown_name():
    with pytest.raises(AttributeError, match="no_such_thing"):
        _ = api.no_such_thing
