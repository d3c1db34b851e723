from collections import Counter
from datetime import date

import polars as pl
import pytest

from doleances import explore
from doleances.errors import NotFoundError
from doleances.explore import NOT_GIVEN, POOLED, Status

answer = pl.col("answer")
SAYS = ~answer.is_in(["RAS", "?", "Non concerné"])


def test_themes_count_rows_and_share_those_that_say_something(study, rules):
    themes = explore.theme_counts(study.view())
    assert {theme.name: theme.count for theme in themes} == {
        name: len(study.rows_with(pattern)) for name, (_, pattern) in rules.items()
    }
    assert [theme.name for theme in themes[:3]] == ["Santé", "Hôpitaux", "Médecins"]
    assert themes[0].share == themes[0].count / len(study.answered.filter(SAYS))


def test_totals_account_for_every_row(study):
    totals = explore.totals(study.view())
    assert totals.answers + totals.blank == len(study.source)
    assert totals.said == len(study.answered.filter(SAYS))
    assert totals.respondents == study.answered["authorId"].n_unique() < totals.answers
    assert totals.statuses[Status.NO_THEME] == len(study.rows_with("arbres"))
    assert study.rows(statuses=[Status.NOTHING_TO_SAY]) == study.rows_with(r"^(RAS|\?)$")


def test_filters_combine(study):
    kept = study.answered.filter(
        answer.str.contains("h[ôo]pita|médecin|école"),
        ~answer.str.contains("vite"),
        pl.col("Lieu").is_in(["Brest", "Nice"]),
        pl.col("Modes").str.contains("Vélo"),
        pl.col("Date").is_between(pl.lit("2026-01-10"), pl.lit("2026-02-10")),
        answer.str.count_matches(r"\w+").is_between(4, 8),
    )
    rows = study.rows(
        q="-vite",
        themes=["Santé", "École"],
        groups=[("c3", "Brest"), ("c3", "Nice"), ("c4", "Vélo")],
        since=date(2026, 1, 10),
        until=date(2026, 2, 10),
        min_words=4,
        max_words=8,
    )
    assert rows == kept["row"].to_list() != []


def test_a_lasso_keeps_the_answers_inside_it(study):
    left, bottom, right, top = study.explorer.bounds
    middle = round((left + right) / 2, 4)
    table = explore.answers_table([study.view()])
    outline = [(left - 1, bottom - 1), (middle, bottom - 1), (middle, top + 1), (left - 1, top + 1)]
    assert study.rows(lasso=outline) == table.filter(pl.col("x") < middle)["row"].to_list() != []


def test_small_groups_are_pooled(study):
    places = study.answered["Lieu"].replace({"Ouessant": POOLED, "Sein": POOLED}).fill_null(NOT_GIVEN)
    bars = explore.group_counts(study.view(), "c3")
    assert {bar.value: bar.count for bar in bars} == Counter(places)
    assert [bar.value for bar in bars[-2:]] == [POOLED, NOT_GIVEN]
    assert len(study.rows(groups=[("c3", POOLED)])) == bars[-2].count
    with pytest.raises(NotFoundError, match="10 respondents"):
        study.view(groups=[("c3", "Sein")])


def test_each_period_is_a_filter_with_the_same_count(study):
    periods = explore.date_counts(study.view(q="hopital"))
    assert sum(period.count for period in periods) == len(study.rows(q="hopital"))
    assert all(len(study.rows(q="hopital", since=each.start, until=each.end)) == each.count for each in periods)


def test_a_campaign_can_count_once(study):
    copies = study.rows_with("exigeons")
    [campaign] = explore.list_campaigns(study.view())
    assert (campaign.size, campaign.variants, campaign.first) == (len(copies), 2, date(2026, 1, 5))
    assert study.rows(campaign=campaign.id) == copies
    themes = {theme.name: theme for theme in explore.theme_counts(study.view())}
    assert themes["Trains"].once == themes["Trains"].count - len(copies) + 1
    assert {name for name, theme in themes.items() if theme.campaign_heavy} == {"Transports", "Trains"}
    assert study.counts(once=True) == {name: theme.once for name, theme in themes.items()}


def test_repeat_submissions_are_counted_and_read(study):
    again = study.answered.filter(pl.col("authorId").is_duplicated())
    repeats = explore.repeat_submissions(study.view())
    assert (repeats.authors, repeats.answers) == (again["authorId"].n_unique(), len(again))
    assert study.rows(repeats=True) == again["row"].to_list()


def test_ticked_choices_are_totalled_exactly(new_study):
    cells = ["Le train"] * 200 + ["Le bus"] * 150 + ["Le train|Le bus"] * 40 + ["Le bus|Plutôt marcher"] * 3
    cells += [f"Le train de nuit numéro {number}" for number in range(30)]
    new_study.build(pl.DataFrame({"Quoi ?": cells}))
    totals = [(each.value, each.count) for each in explore.choice_counts(new_study.view())]
    assert totals == [("Le train", 240), ("Le bus", 193)]
    assert len(new_study.rows(choices=["Le bus"])) == 193


def test_yes_and_no_split_each_theme(new_study):
    cells = [f"Oui, un train {n}" for n in range(30)] + [f"Non, assez de trains {n}" for n in range(20)] + ["Un bus"]
    new_study.build(pl.DataFrame({"Plus de trains ?": cells}))
    transport = explore.theme_counts(new_study.view())[0]
    assert (transport.count, transport.yes, transport.no) == (51, 30, 20)
    assert len(new_study.rows(groups=[("opening", "no")])) == 20
    assert [cell.count for cell in explore.compare(new_study.view(), "opening").lines[0].cells] == [30, 20, 1]


def test_an_empty_view_counts_nothing(study):
    view = study.view(q="zyxwvu")
    assert explore.totals(view).said == 0
    assert {theme.share for theme in explore.theme_counts(view)} == {0}
    assert explore.compare(view, "c3").columns == ()
    for listing in (explore.typical_quotes, explore.distinctive_phrases, explore.label_anchors, explore.differences):
        assert listing(view) == []
    assert explore.answers_table([view]).is_empty()
