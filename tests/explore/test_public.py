"""In a read-only workspace or a report, nothing ties one answer to its author's place, date or other answers."""

from datetime import date

import polars as pl
import pytest

from doleances import api, explore
from doleances.explore import PrivateError, Selection


@pytest.fixture(scope="module")
def explorers(study):
    return api.open_maps(study.workspace, public=True)


@pytest.fixture
def public(explorers, study):
    return explorers.get(study.id)


def test_the_public_gets_the_same_counts(public, study):
    assert explore.theme_counts(public.select(Selection(q="ecole"))) == explore.theme_counts(study.view(q="ecole"))
    assert explore.group_counts(public.select(), "c3") == explore.group_counts(study.view(), "c3")
    assert ("Santé", "Brest") in [(each.name, each.value) for each in explore.differences(public.select())]


def test_an_answer_comes_alone(public):
    detail = explore.answer_detail(public.select(), 1)
    assert detail.groups == detail.dates == detail.other_answers == ()
    assert explore.answers_table([public.select()]).columns[-1] == "campaign"


@pytest.mark.parametrize(
    "filters", [{"groups": [("c3", "Brest")]}, {"since": date(2026, 2, 1)}, {"until": date.max}, {"repeats": True}]
)
def test_answers_cannot_be_picked_by_their_author(public, filters):
    with pytest.raises(PrivateError):
        public.select(Selection(**filters))


@pytest.mark.parametrize("filters", [{"q": "-zyxwvu"}, {"themes": ["Santé"]}, {"min_words": 0}, {"once": True}])
def test_picked_answers_cannot_be_broken_down(public, explorers, filters):
    view, other = public.select(Selection(**filters)), explorers.siblings(public.id)[1]
    for ask in (
        lambda: explore.group_counts(view, "c3"),
        lambda: explore.date_counts(view),
        lambda: explore.compare(view, "c2"),
        lambda: explore.cross(view, other),
        lambda: explore.differences(view),
        lambda: explore.repeat_submissions(view),
    ):
        with pytest.raises(PrivateError):
            ask()
    assert explore.totals(view).respondents is None


def test_the_map_is_not_coloured_by_author_nor_searched_for_one(public, explorers):
    for key in ("c2", "c3", "Lieu"):
        with pytest.raises(PrivateError):
            explore.points(public.select(), colour_by=key)
    assert explore.search_everywhere(explorers.siblings(public.id), "ecole").respondents is None


def test_row_numbers_and_order_say_nothing_of_the_file(new_study):
    def shown(table):
        view = api.open_maps(new_study.build(table).workspace, public=True).get(new_study.id).select()
        return [(item.row, item.answer) for item in explore.list_answers(view).items], explore.points(view).row.tolist()

    table = pl.DataFrame({"Quoi ?": [f"Un train à {hour} heures" for hour in range(24)]})
    assert shown(table) == shown(table.reverse())


def test_a_theme_or_campaign_of_a_few_is_not_placed_or_dated(new_study, consultation, rules):
    new_study.build(consultation(120), rules | {"Rare": (None, "^Nous exigeons")})
    view = api.open_maps(new_study.workspace, public=True).get(new_study.id).select()
    assert {line.name for line in explore.compare(view, "c3").lines} == {"Santé", "Transports", "École", "Impôts"}
    assert explore.list_campaigns(view)[0].first is None


def test_a_column_cannot_pass_for_the_yes_or_no_group(new_study):
    new_study.build(pl.DataFrame({"Quoi ?": ["Un train", "Un bus"] * 20, "opening": ["Brest", "Nice"] * 20}))
    explorer = api.open_maps(new_study.workspace, public=True).get(new_study.id)
    assert [group.label for group in explorer.groups] == ["opening"]
    with pytest.raises(api.NotFoundError):
        explorer.select(Selection(groups=[("opening", "Brest")]))


def test_the_public_corrects_nothing(explorers, study):
    with pytest.raises(PrivateError):
        explorers.correct(study.id, explore.Hide("Santé"))
