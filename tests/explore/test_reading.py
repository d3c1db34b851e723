import numpy as np
import polars as pl
import pytest

from doleances import explore
from doleances.errors import NotFoundError


@pytest.mark.parametrize("order", ["file", "typical", "copies", "longest", "shortest"])
def test_pages_hold_each_text_once(study, order):
    view = study.view(themes=["Santé"])
    pages = [explore.list_answers(view, offset=start, limit=4, order=order, distinct=True) for start in range(0, 40, 4)]
    items = [item for page in pages for item in page.items]
    assert len({item.answer for item in items}) == len(items) == pages[0].listed
    assert sum(item.copies for item in items) == pages[0].total == len(view)


def test_an_answer_shows_its_clauses_groups_and_other_answers(study):
    source = study.answered.filter(pl.col("answer").str.contains("médecins")).row(0, named=True)
    detail = explore.answer_detail(study.view(), source["row"])
    earned = [(clause.name, detail.answer.answer[clause.start : clause.end]) for clause in detail.clauses]
    assert earned == [("Santé", "médecins"), ("Médecins", "médecins"), ("Transports", "bus")]
    facts = {fact.label: fact.value for fact in (*detail.groups, *detail.dates, *detail.other_answers)}
    assert facts == {title: source[title] for title in ("Date", "Lieu", "Modes", "Et ensuite ?")}


@pytest.mark.parametrize("row", [0, -1, 38, 10**30])
def test_a_row_with_no_answer_is_not_found(study, row):
    with pytest.raises(NotFoundError):
        explore.answer_detail(study.view(), row)


def test_quotes_belong_differ_and_cover_the_theme(study):
    view = study.view(themes=["Transports"])
    quotes = explore.typical_quotes(view, 100)
    assert {quote.row for quote in quotes} <= set(study.rows(themes=["Transports"]))
    assert len({quote.answer for quote in quotes}) == len(quotes) > 5
    assert sum(quote.campaign is not None for quote in quotes) == 1
    assert {"Plus", "Des"} <= {quote.answer.split()[0] for quote in quotes[:3]}
    assert explore.typical_quotes(view, 3) == quotes[:3]
    assert {quote.answer[slice(*quote.highlights[0])] for quote in quotes} == {"bus", "train", "trains"}


def test_one_word_written_many_ways_is_one_quote(new_study):
    new_study.build(pl.DataFrame({"Quoi ?": ["Le train", "train !", "TRAIN", "les trains", "Pas de train"] * 3}))
    assert len(explore.typical_quotes(new_study.view(), 5)) == 2


def test_as_many_quotes_as_wanted(new_study):
    names = [
        f"{a}{b}{c}ville"
        for a in ("Ba", "Co", "Du", "Fi", "Go", "Ha", "Ji", "Ku")
        for b in "lmnprstvz"
        for c in "aeiouyàéè"
    ]
    new_study.build(
        pl.DataFrame({"Quoi ?": [f"Un train pour {a} et {b}" for a, b in zip(names, names[40:], strict=False)]})
    )
    assert len({quote.answer for quote in explore.typical_quotes(new_study.view(), 550)}) == 550


def test_distinctive_phrases_count_as_a_search_does(study):
    phrases = explore.distinctive_phrases(study.view(themes=["Impôts"]))
    assert "IR plus juste" in [each.phrase for each in phrases[:3]]
    assert not {"vite", "enfin", "demain"} & {each.phrase for each in phrases[:3]}
    assert all(each.count == len(study.rows(themes=["Impôts"], q=f'"{each.phrase}"')) for each in phrases)


def test_points_carry_every_answer_and_a_sample_prefers_the_view(study):
    view = study.view(q="ecole")
    everything, sample = explore.points(view), explore.points(view, limit=10)
    assert (everything.copies.sum(), everything.selected.sum()) == (len(study.answered), len(view))
    assert len(sample.row) == 10
    assert set(sample.row) <= set(study.rows(q="ecole"))
    assert {sample.legend[colour].label for colour in sample.colour} <= {"École", "Transports"}


def test_a_point_takes_a_groups_colour_only_if_its_copies_agree(study):
    found = explore.points(study.view(), colour_by="c3")
    assert found.colour[found.copies.argmax()] == -1
    found = explore.points(study.view(groups=[("c3", "Nice")]), colour_by="c3")
    assert {found.legend[colour].value for colour in found.colour[found.selected > 0]} == {"Nice"}


def test_hover_finds_the_nearest_answer_within_reach(study):
    found = explore.points(study.view())
    x, y = float(found.x[5]) + 0.01, float(found.y[5])
    closest = explore.nearest(study.view(), x, y, 1000)
    assert np.hypot(closest.x - x, closest.y - y) == pytest.approx(np.hypot(found.x - x, found.y - y).min(), abs=1e-4)
    assert "école" in explore.nearest(study.view(q="ecole"), x, y, 1000).answer
    assert explore.nearest(study.view(), 1e6, 1e6, 1) is None


def test_a_name_stands_on_its_theme(study):
    anchors = explore.label_anchors(study.view())
    assert {"Santé", "Hôpitaux", "École"} <= {anchor.name for anchor in anchors}
    for anchor in anchors:
        assert (anchor.parent or anchor.theme) in explore.nearest(study.view(), anchor.x, anchor.y, 1000).themes
