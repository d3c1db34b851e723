import json
from pathlib import Path

import polars as pl
import pytest

from doleances import api, explore
from doleances.errors import DoleancesError
from doleances.explore import Assign, Create, Hide, Judge, Merge, Overrule, Rename, Selection, Split, Star, Undo

HEALTH = "h[ôo]pita|médecin"


def test_a_rename_keeps_the_id_and_reaches_the_export(own_study):
    before = own_study.explorer
    own_study.correct(Rename("Santé", " Accès  aux soins "))
    assert own_study.explorer.theme(before.theme("Santé").id).name == "Accès aux soins"
    assert own_study.explorer.version != before.version
    assert "Accès aux soins" in explore.answers_table([own_study.view()])["theme"]


def test_a_merge_counts_an_answer_in_both_once(own_study):
    own_study.correct(Merge(("Santé", "Transports"), "Services"))
    assert own_study.rows(themes=["Services"]) == own_study.rows_with(f"{HEALTH}|train|bus")
    assert own_study.explorer.theme("Trains").parent == own_study.explorer.theme("Services").id
    assert "Transports" not in own_study.counts()


def test_a_subtheme_merged_elsewhere_leaves_its_parent(own_study):
    own_study.correct(Merge(("Médecins", "École"), "Proximité"))
    assert own_study.rows(themes=["Proximité"]) == own_study.rows_with("médecin|école")
    assert own_study.rows(themes=["Santé"]) == own_study.rows_with("h[ôo]pita")


def test_a_hidden_theme_leaves_its_answers_unthemed_until_it_is_shown(own_study):
    before = own_study.counts()
    own_study.correct(Hide("Santé"))
    assert own_study.counts().keys() == before.keys() - {"Santé", "Hôpitaux", "Médecins"}
    assert own_study.rows(statuses=["no theme"]) == own_study.rows_with("h[ôo]pita|arbres")
    own_study.correct(Hide("Santé", hidden=False))
    assert own_study.counts() == before


def test_a_theme_splits_into_its_subthemes_or_by_a_selection(own_study):
    own_study.correct(Split("Santé"), Split("Transports", "Bus", Selection(q="bus OR ecole -train")))
    top = {theme.name for theme in own_study.explorer.themes if not theme.parent}
    assert top == {"Hôpitaux", "Médecins", "Transports", "Bus", "École", "Impôts"}
    assert own_study.rows(themes=["Bus"]) == own_study.rows_with("bus")
    assert own_study.rows(themes=["Transports"]) == own_study.rows_with("train")


def test_a_subtheme_stays_inside_its_parent(own_study):
    own_study.correct(Assign("Trains", row=own_study.rows_with("^Planter des arbres$")[0]))
    assert own_study.rows(themes=["Transports"]) == own_study.rows_with("train|bus|^Planter des arbres$")
    own_study.correct(Assign("Transports", selection=Selection(q="train"), member=False))
    assert own_study.rows(themes=["Trains"]) == own_study.rows_with("^Planter des arbres$")


def test_a_starred_answer_leads_the_quotes(own_study):
    row = own_study.rows_with("^Un hopital de proximité enfin$")[0]
    own_study.correct(Star(row))
    assert explore.typical_quotes(own_study.view(themes=["Santé"]))[0].row == row
    own_study.correct(Star(row, starred=False))
    assert own_study.rows(starred=True) == []


def test_an_overruled_campaign_counts_in_full(own_study):
    own_study.correct(Overrule(1))
    assert own_study.counts(once=True) == own_study.counts()
    assert explore.list_campaigns(own_study.view())[0].overruled
    assert explore.answers_table([own_study.view()])["campaign"].count() == 0
    own_study.correct(Overrule(1, is_campaign=True))
    assert own_study.counts(once=True) != own_study.counts()


def test_undo_goes_back_one_correction_at_a_time(own_study):
    states = []
    for correction in (
        Rename("École", "Classes"),
        Merge(("Classes", "Impôts")),
        Create("Arbres", Selection(q="arbre")),
    ):
        states.append(own_study.counts())
        own_study.correct(correction)
    for state in reversed(states):
        own_study.correct(Undo())
        assert own_study.counts() == state
    with pytest.raises(DoleancesError, match="no correction"):
        own_study.correct(Undo())


@pytest.mark.parametrize(
    "correction",
    [
        Rename("Santé", "école"),
        Rename("Santé", "a|b"),
        Rename("Santé", " "),
        Rename("Pêche", "Mer"),
        Merge(("Santé", "Santé")),
        Create("Tout", Selection()),
        Create("Rien", Selection(q="zyxwvu")),
        Create("Bas", Selection(q="bus"), parent="Trains"),
        Split("École"),
        Assign("École"),
        Star(38),
        Overrule(2),
    ],
)
def test_a_bad_correction_is_refused_and_not_stored(own_study, correction):
    with pytest.raises(DoleancesError):
        own_study.correct(correction)
    assert len(own_study.workspace.edits(own_study.id)) == 0


def test_another_process_sees_a_correction(own_study):
    other = api.open_maps(own_study.workspace.path)
    other.get(own_study.id)
    own_study.correct(Rename("École", "Classes"))
    assert other.get(own_study.id).theme("Classes")


def test_corrections_survive_a_rebuild_that_renumbers_and_renames_everything(own_study, consultation, rules):
    own_study.correct(
        Rename("Santé", "Soins"),
        Merge(("École", "Transports"), "Services"),
        Create("Arbres", Selection(q="arbre")),
        Assign("Soins", row=own_study.rows_with("^Un IR plus juste$")[0]),
        Star(own_study.rows_with("^Une école ouverte$")[0]),
        Overrule(1),
        Rename("Impôts", "Fisc"),
    )
    later = consultation(300, seed=1).with_columns(pl.col("Que faut-il changer ?").str.replace("vite", "bientôt"))
    renamed = {f"{name}*": (parent and f"{parent}*", rule) for name, (parent, rule) in reversed(rules.items())}
    del renamed["Impôts*"]
    own_study.build(pl.concat([later, consultation().reverse()]), renamed | {"Arbres": (None, "RAS")})
    assert own_study.rows(themes=["Soins"]) == own_study.rows_with(f"{HEALTH}|^Un IR plus juste$")
    assert own_study.rows(themes=["Services"]) == own_study.rows_with("école|train|bus")
    assert own_study.rows(themes=["Arbres"]) == own_study.rows_with("arbres")
    assert own_study.rows(themes=["Arbres (2)"]) == own_study.rows_with("RAS")
    assert own_study.rows(starred=True) == own_study.rows_with("^Une école ouverte$")
    assert own_study.counts(once=True) == own_study.counts()
    assert [change.applied for change in explore.history(own_study.explorer)] == [True] * 6 + [False]


def test_when_a_rebuild_joins_two_renamed_themes_the_second_name_is_not_applied(own_study, consultation):
    own_study.correct(Rename("Transports", "Mobilité"), Rename("École", "Classes"))
    own_study.build(consultation(700), {"Services": (None, "école|train|bus")})
    assert list(own_study.counts()) == ["Mobilité"]
    assert [change.applied for change in explore.history(own_study.explorer)] == [True, False]


def test_corrections_stored_in_the_first_format_still_apply(own_study):
    for record in json.loads(Path(__file__).with_name("corrections-1.json").read_bytes()):
        own_study.workspace.edits(own_study.id).append(record)
    assert own_study.rows(themes=["Services"]) == own_study.rows_with("école|train|bus")
    assert own_study.rows(themes=["Arbres"]) == own_study.rows_with("arbres")
    assert own_study.rows(starred=True) == own_study.rows_with("^Une école ouverte$")
    assert explore.judged(own_study.explorer, "Impôts") == 1


def test_a_correction_from_a_newer_release_is_not_skipped(own_study):
    own_study.workspace.edits(own_study.id).append({"format": 2, "kind": "rename"})
    with pytest.raises(DoleancesError, match="newer release"):
        own_study.view()


def judge(study, theme, pattern, count):
    for _ in range(count):
        drawn = explore.next_to_judge(study.explorer, theme)
        study.correct(Judge(theme, drawn.row, drawn.row in study.rows_with(pattern)))


def test_a_check_corrects_a_theme_that_misses_many(own_study):
    said, truth = explore.totals(own_study.view()).said, "h[ôo]pita|médecin|école|impôt|arbres"
    judge(own_study, "Santé", truth, explore.ENOUGH)
    health = explore.theme_counts(own_study.view())[0]
    assert health.share < health.check.low < len(own_study.rows_with(truth)) / said < health.check.high
    assert (health.check.precision, health.check.enough, health.check.stale) == (1, True, False)
    assert explore.themes_table([own_study.view()])["judged"][0] == explore.ENOUGH


def test_a_check_goes_stale_when_its_theme_changes_but_not_when_renamed(own_study):
    judge(own_study, "Santé", HEALTH, 3)
    own_study.correct(Rename("Santé", "Soins"))
    assert not explore.check(own_study.explorer, "Soins").stale
    own_study.correct(Assign("Soins", selection=Selection(q="arbre")))
    assert explore.check(own_study.explorer, "Soins").stale
    assert explore.judged(own_study.explorer, "Soins") == 0


def test_only_the_drawn_answer_can_be_judged_and_only_once(own_study):
    verdict = Judge("Santé", explore.next_to_judge(own_study.explorer, "Santé").row, True)
    own_study.correct(verdict)
    with pytest.raises(DoleancesError, match="drawn"):
        own_study.correct(verdict)


def test_judging_every_answer_leaves_no_doubt(new_study):
    new_study.build(pl.DataFrame({"Que faut-il changer ?": ["Un train", "Un bus", "Un tram", "Des arbres", "RAS"]}))
    judge(new_study, "Transports", "train|bus|tram", 4)
    check = explore.check(new_study.explorer, "Transports")
    assert (check.low, check.share, check.high, check.enough) == (0.75, 0.75, 0.75, True)
    assert explore.next_to_judge(new_study.explorer, "Transports") is None
