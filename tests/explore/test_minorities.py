import tomllib
from pathlib import Path

import polars as pl
import pytest

from doleances import api

PLANTED = tomllib.loads(Path(__file__).with_name("planted-views.toml").read_text("utf-8"))


def test_a_minority_is_small_and_can_be_read(small_workspace):
    explorer = api.open_maps(small_workspace).get(small_workspace.maps()[0].id)
    views = api.minority_views(explorer.select(), 30)
    members = api.list_answers(explorer.select(api.Selection(minority=views[0].id)))
    assert members.total == views[0].count
    assert {quote.row for quote in views[0].quotes} <= {answer.row for answer in members.items}
    assert max(view.share for view in views) < 0.03


def test_a_few_answers_have_no_minority(study):
    assert api.minority_views(study.view()) == []


@pytest.mark.parametrize(("question", "view"), [(165, "prisons"), (119, "wolves")])
def test_a_view_of_three_in_a_thousand_in_varied_words_is_listed(real_data, tmp_path, question, view):
    real = pl.read_parquet(real_data / "grand-debat/answers.parquet").filter(question_id=question)["answer"]
    pl.DataFrame({"answer": [*real, *PLANTED[view]]}).write_csv(tmp_path / "planted.csv")
    [built] = api.build(tmp_path / "planted.csv", workspace=tmp_path / "workspace")
    explorer = api.open_maps(tmp_path / "workspace").get(built.id)

    def f1(minority):
        members = api.list_answers(explorer.select(api.Selection(minority=minority.id)), limit=1000).items
        return 2 * sum(each.answer in PLANTED[view] for each in members) / (len(members) + len(PLANTED[view]))

    assert max(map(f1, api.minority_views(explorer.select()))) >= 0.4
