from dataclasses import replace

import numpy as np
import polars as pl

from doleances import explore
from doleances.explore.coding import Coding
from doleances.explore.corpus import Corpus
from doleances.explore.memo import Memo

answer = pl.col("answer")
SAYS = ~answer.is_in(["RAS", "?", "Non concerné"])


def with_columns(explorer, **columns):
    """The same map, as if the file had had other groups or authors."""
    survey = replace(explorer.survey, rows=explorer.survey.rows.with_columns(**columns))
    corpus = Corpus(survey, explorer.info.column, explorer.map, None, public=False)
    return replace(explorer, coding=Coding.as_built(corpus), _chosen=Memo()).select()


def test_a_cell_is_a_share_of_its_groups_answers_that_say_something(study):
    table = explore.compare(study.view(), "Modes")
    health = next(line for line in table.lines if line.name == "Santé")
    assert {column.value for column in table.columns} == {"Vélo", "Marche", "Voiture"}
    for column, cell in zip(table.columns, health.cells, strict=True):
        group = study.answered.filter(SAYS, pl.col("Modes").str.contains(column.value))
        assert (cell.count, column.base) == (len(group.filter(answer.str.contains("h[ôo]pita|médecin"))), len(group))
        assert cell.low < cell.share == cell.count / column.base < cell.high


def test_the_planted_difference_is_flagged_first(study):
    found = explore.differences(study.view())
    assert (found[0].name, found[0].value) == ("Hôpitaux", "Brest")
    assert found[0].low > found[0].others_share
    assert {each.title for each in found} == {"Lieu"}


def test_random_groups_are_seldom_flagged(study):
    rng = np.random.default_rng(0)
    rows = study.explorer.survey.rows

    def flags_any():
        shuffled = {key: rows[key].gather(rng.permutation(len(rows))) for key in ("c3", "c4")}
        return bool(explore.differences(with_columns(study.explorer, **shuffled)))

    assert np.mean([flags_any() for _ in range(100)]) <= 0.05


def test_a_few_authors_who_repeat_themselves_make_no_difference(study):
    places = study.explorer.survey.rows["c3"]
    authors = np.where(places.eq_missing("Brest"), np.arange(len(places)) % 11, np.arange(len(places)) + 11)
    table = explore.compare(with_columns(study.explorer, author=authors), "c3")
    assert "Brest" in [column.value for column in table.columns]
    assert not any(cell.differs for line in table.lines for cell in line.cells)


def test_groups_that_a_selection_makes_small_are_pooled(study):
    view = study.view(q="arbres vite")
    [column] = [each for each in explore.compare(view, "c3").columns if each.value != explore.NOT_GIVEN]
    assert column.value == explore.POOLED


def test_periods_are_compared_like_groups(study):
    table = explore.compare(study.view(), "c2")
    assert table.columns[0].value == "2026-01-05"
    assert all(sum(cell.count for cell in line.cells) == line.count for line in table.lines)


def test_two_questions_are_crossed_row_by_row(study):
    table = explore.cross(study.view(), study.explorers.siblings(study.id)[1])
    cells = {
        (line.name, column.label): cell
        for line in table.lines
        for column, cell in zip(table.columns, line.cells, strict=True)
    }
    both = study.answered.filter(answer.str.contains("impôt|IR"), pl.col("Et ensuite ?").str.contains("bus"))
    assert cells["Impôts", "Transports"].count == len(both)
    assert (cells["École", "École"].share, cells["École", "École"].differs) == (1, 1)
