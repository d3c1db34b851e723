"""Whole maps, made in memory."""

import numpy as np
import polars as pl
import pytest

from doleances.pipeline.mapping import make_map
from doleances.pipeline.queries import query_reader
from doleances.settings import Settings


def mapped(answers, *, choices=(), opu=None, **settings):
    rows = pl.DataFrame({"answer": answers}).with_row_index("row", 1)
    return make_map(rows, Settings(**settings), choices=choices, opu=opu)


def table(answer_map):
    """A line for each answer, with the names of its top-level `themes`, strongest first."""
    top = answer_map.themes.filter(pl.col("parent").is_null())
    named = answer_map.memberships.join(top, on="theme", maintain_order="left").group_by("text").agg(themes="name")
    texts = answer_map.texts.with_row_index("text").join(named, on="text", how="left")
    return answer_map.rows.join(texts, on="text", maintain_order="left").with_columns(pl.col("themes").fill_null([]))


def themes_of(answer_map, answer):
    return table(answer_map).filter(answer=answer)["themes"][0].to_list()


def place_of(answer_map, answer):
    return np.array(answer_map.texts.filter(answer=answer).select("x", "y").row(0))


@pytest.fixture(scope="module")
def local(sample):
    return sample["Vie locale ?"].to_list()


@pytest.fixture(scope="module")
def local_map(local):
    return mapped([*local, "Des médecins", "Des logements", "Des médecins, des logements", "Les hôpitaux"])


@pytest.mark.parametrize(
    "answers",
    [
        ["Des bus"],
        ["Plus de médecins"] * 10_000,
        ["Des bus", "Un médecin", "Moins de taxes", "Une école", "Des arbres"],
        ["?", "...", "🙂", "42", "de la", "|"],
        ["RAS", "non concerné"],
        ["oui", "non", "Oui !"],
        ["aucun", "Aucune", "rien"],
        ["mot " * 30_000, "x" * 100_000, "santé"],
    ],
    ids=["one", "copies", "five", "no words", "set aside", "yes or no", "none", "very long"],
)
def test_every_answer_gets_a_place_and_a_status(answers):
    answer_map = mapped(answers, language="fr")
    found = table(answer_map)
    assert found["answer"].to_list() == answers
    assert np.isfinite(found.select("x", "y").to_numpy()).all()
    assert ((found["status"] == "themed") == (found["themes"].list.len() > 0)).all()
    assert answer_map.texts["copies"].sum() == len(answers)
    assert answer_map.themes["name"].str.contains(r"\w").all()


@pytest.mark.parametrize("answers", [["Plus de médecins"] * 50, ["Des bus", "Un médecin", "Des bus !", "Une école"]])
def test_a_tiny_file_has_themes(answers):
    assert (table(mapped(answers))["status"] == "themed").all()


def test_the_tree_is_well_formed(local_map):
    themes, members = local_map.themes, local_map.memberships
    assert 8 <= themes["parent"].null_count() <= 40
    assert themes["name"].str.to_lowercase().is_unique().all()
    assert set(members["theme"]) == set(themes["theme"])
    assert not members.select("text", "theme").is_duplicated().any()
    children = members.join(themes.drop_nulls("parent"), on="theme").select("text", theme="parent")
    assert len(children) > 100
    assert children.join(members, on=["text", "theme"], how="anti").is_empty()
    written = " ".join(" ".join(local_map.texts["answer"]).lower().split())
    assert [name for name in themes["name"] if name.lower() not in written] == []


def test_an_answer_with_two_ideas_has_two_themes_each_with_its_clause(local_map):
    both = "Des médecins, des logements"
    expected = [*themes_of(local_map, "Des médecins"), *themes_of(local_map, "Des logements")]
    assert themes_of(local_map, both) == expected
    assert len(set(expected)) == 2
    text = local_map.texts["answer"].index_of(both)
    places = local_map.tokens.characters(text, both)
    spans = local_map.memberships.filter(text=text).select("start", "end").rows()
    assert {both[places[start][0] : places[end - 1][1]] for start, end in spans} == {"Des médecins", "des logements"}


def test_the_seed_moves_the_map_and_not_the_themes(local):
    first, again, other = mapped(local), mapped(local), mapped(local, seed=1)
    assert table(first).equals(table(again))
    assert not first.texts["x"].equals(other.texts["x"])
    assert table(first)["themes"].equals(table(other)["themes"])


def test_a_name_that_takes_a_side_does_not_count_the_other(local):
    wishes = [f"Supprimer les éoliennes {where}" for where in ("ici", "du village", "en mer", "vite", "partout")]
    answer_map = mapped([*local, *wishes * 8, "Ne pas supprimer les éoliennes"])
    name = themes_of(answer_map, wishes[0])[0]
    assert "supprimer" in name.lower()
    assert name not in themes_of(answer_map, "Ne pas supprimer les éoliennes")


def test_a_common_answer_with_no_subject_is_a_theme(local):
    done = ["Je le fais déjà", "je le fais déjà.", "Déjà fait", "C'est déjà fait !"]
    answer_map = mapped([*local, *done * 12, "Je le fais déjà"])
    assert themes_of(answer_map, "Déjà fait") == ["Je le fais déjà"]


def test_an_acronym_shares_a_theme_with_its_long_form(sample):
    added = ["L'IR", "IR !", "L'impôt sur le revenu", "Les impôts sur le revenu"]
    answer_map = mapped([*sample["Impôts ?"], *added * 3])
    assert themes_of(answer_map, "L'IR") == themes_of(answer_map, "L'impôt sur le revenu") != []
    assert "IR" in answer_map.acronyms["short"]


def test_ticked_choices_are_counted_exactly_and_all_of_them_sit_together(local):
    air, sea = "L'air pollué", "L'érosion du littoral (côtes, plages)"
    every = ["Tous", "Les quatre", "Tout est lié"]
    cells = [air] * 90 + [sea] * 30 + [f"{air}|{sea}"] * 7 + [f"{sea}|Des médecins"] * 2 + ["l'air pollué aussi"]
    answer_map = mapped([*cells, *every, *local], choices=(air, sea))
    counts = dict(table(answer_map)["themes"].explode().value_counts().rows())
    assert (counts[air], counts[sea]) == (97, 39)
    assert len(themes_of(answer_map, f"{sea}|Des médecins")) == 2
    assert np.ptp([place_of(answer_map, text) for text in every], axis=0).max() < 0.05 * np.ptp(
        answer_map.texts["x"].to_numpy()
    )


def test_yes_and_no_become_a_group_only_in_a_question_of_yes_or_no(local):
    opened = [f"{word}, {answer}" for word, answer in zip(["Oui", "Non"] * 100, local, strict=False)]
    found = table(mapped([*opened, "Oui", "Non"]))
    assert found["opening"].to_list() == ["yes", "no"] * 101
    assert found["themes"].tail(2).to_list() == [["Oui"], ["Non"]]
    assert mapped([*local, *opened[:9]]).texts["opening"].is_null().all()


def test_queries_ignore_case_accents_and_inflection(local_map):
    reader, words = query_reader(local_map), local_map.tokens.words["word"]
    assert reader.words("hopital, HÔPITAUX ; girafe") == [[words.index_of("hôpital")]] * 2 + [[]]
    assert "chirurgien" not in words
    nearest = local_map.texts["answer"].gather(np.argsort(-local_map.vectors @ reader.vector("chirurgien"))[:10])
    assert nearest.str.contains("(?i)médec|hôpita|dentiste|soin|spécialiste|généraliste|urgence").sum() >= 7


def keeps_subjects_apart(answer_map, subjects):
    vectors = answer_map.vectors.astype(np.float32)
    closeness = vectors @ vectors.T - 9 * np.eye(len(vectors))
    return np.mean(subjects[closeness.argmax(axis=1)] == subjects)


HEALTH = ["Un médecin", "Des infirmières", "Rouvrir l'hôpital", "Des dentistes", "Les urgences de la clinique"]
TRAVEL = ["Un train", "Des bus", "Rouvrir la gare", "Un tramway", "Les lignes de métro"]


@pytest.mark.parametrize("settings", [{}, {"encoder": "borep"}, {"encoder": "esn"}, {"literal": True}], ids=str)
def test_each_encoder_puts_like_with_like(settings):
    assert keeps_subjects_apart(mapped(HEALTH + TRAVEL, **settings), np.repeat([0, 1], 5)) >= 0.8


@pytest.mark.parametrize(("encoder", "differs"), [("opu", False), ("esn", True)])
def test_only_the_reservoir_sees_word_order(encoder, differs):
    one, other = mapped(["bus contre voiture", "voiture contre bus", *HEALTH], encoder=encoder).vectors[:2]
    assert (np.abs(one - other).max() > 0.01) == differs


@pytest.mark.filterwarnings("ignore:pkg_resources")
def test_a_lightonml_opu_can_be_passed():
    from lightonml import OPU

    def through(components):
        return mapped(HEALTH + TRAVEL, opu=OPU(n_components=components, max_n_features=3000, simulated=True))

    wide = through(1000)
    assert wide.fitted["axes"].shape[0] == 1000
    assert keeps_subjects_apart(wide, np.repeat([0, 1], 5)) >= 0.8


def test_the_transformer_reads_a_long_answer_to_its_end():
    pytest.importorskip("sentence_transformers", reason="the transformer extra is not installed")
    from doleances.embedding.transformer import ENGLISH, embed

    start = "We talked about this and that for a while. " * 40
    doctors, trains, asked = embed([start + "More doctors. " * 60, start + "More trains. " * 60, "doctors"], ENGLISH)
    assert doctors @ asked > trains @ asked + 0.1
    assert keeps_subjects_apart(mapped(HEALTH + TRAVEL, encoder="transformer"), np.repeat([0, 1], 5)) >= 0.8


class TestRealAnswers:
    @pytest.fixture
    def question(self, real_data):
        answers = pl.read_parquet(real_data / "grand-debat/answers.parquet")
        return lambda number: table(mapped(answers.filter(question_id=number)["answer"]))

    def test_health_is_one_theme_and_refusals_another(self, question):
        found = question(166)
        health = found.filter(pl.col("answer").str.contains(r"(?i)\bsant[ée]\b"))
        assert health["themes"].explode().value_counts()["count"].max() >= 0.9 * len(health)
        refusals = found.filter(pl.col("answer").str.contains(r"(?i)^\W*aucune?\W*$"))["themes"].unique()
        assert len(refusals) == 1
        assert refusals.explode().str.contains("(?i)aucun|pas|trop").all()
        assert (found["status"] == "no theme").mean() < 0.1
        worded = found.filter(pl.col("answer").str.contains(r"(?i)^pas plus d.imp[ôo]ts?\W*$"))
        assert set(worded["themes"].list.first()) == set(refusals.explode())

    def test_those_not_concerned_are_counted_apart(self, question):
        assert 0.6 < (question(203)["status"] == "not concerned").mean() < 0.72

    def test_taxes_that_people_list_side_by_side_are_counted_apart(self, question):
        found = question(164)
        names = [
            found.filter(answer=text)["themes"][0].to_list() for text in ("Taxe foncière", "Taxe d'habitation", "TVA")
        ]
        assert names == [["Taxe foncière"], ["Taxe d'habitation"], ["TVA"]]

    def test_a_theme_named_by_one_word_counts_those_who_wrote_it(self, question):
        found = question(147).filter(pl.col("answer").str.contains("(?i)sécheresse"))
        assert found["themes"].list.contains("Sécheresse").mean() > 0.98

    def test_sorting_waste_is_one_theme_as_a_noun_and_as_a_verb(self, question):
        found = question(149).filter(pl.col("answer").str.contains(r"(?i)^(le tri sélectif|je trie mes déchets)\W*$"))
        assert len(found["answer"].unique()) > 2
        assert len(found["themes"].list.first().unique()) == 1

    def test_a_negation_in_passing_is_not_the_answer_none(self, question):
        found = question(172).filter(pl.col("themes").list.contains("Aucun"))
        assert found["answer"].str.contains(r"(?i)\b(aucun|rien|non)").mean() > 0.9
