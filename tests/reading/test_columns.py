import random
from datetime import datetime

import pytest

from doleances.errors import DoleancesError, NotFoundError
from doleances.reading import Kind, pick_column

FIRST = ["Marie", "Jean", "Aïcha", "Thomas", "Gwendal", "Sophie", "Klaus", "Maëlys", "Carmen", "Ozan"]
LAST = ["Kerbrat", "Le Goff", "Zimmer", "Okafor", "Vasseur", "Petitjean"]
NAMES = [f"{first} {last}" for first in FIRST for last in LAST]
TOWNS = ["Lille", "Saint-Denis", "Le Puy", "Brest", "Nancy", "La Rochelle"] * 10
CODES = [f"k{n}q" for n in range(60)]


@pytest.fixture
def beside_answers(read, sentences):
    """Reads one column that stands beside a question, and gives it with its values."""

    def beside(title, values, **options):
        survey = read({title: values, "Que faut-il changer ?": sentences(len(values))}, **options)
        return survey.columns[0], survey.rows["c1"].to_list() if "c1" in survey.rows else None, survey

    return beside


@pytest.mark.parametrize(
    "title",
    [
        "Nom", "Prénom", "NOM ET PRÉNOM (facultatif)", "What's your name?", "author/name", "authorId", "user_id",
        "Nachname des Empfängers", "E-Mail-Adresse", "Dirección de correo electrónico", "Nombre y apellidos", "Cognome",
        "Adresse de messagerie", "Nom d'utilisateur", "Numéro de téléphone", "IP Address", "ipaddr", "Network ID",
        "LocationLatitude", "Date de naissance", "Respondent ID", "ID du répondant", "氏名", "Pseudo", "token",
        "Si vous souhaitez être recontacté, merci de laisser votre nom", "endorsements/user_endorsements",
    ],
)  # fmt: skip
def test_identity_is_found_by_title(beside_answers, title):
    column, values, _ = beside_answers(title, CODES)

    assert (column.kind, values) == ("identity", None)


@pytest.mark.parametrize(
    "values",
    [
        NAMES,
        [name.lower() for name in NAMES],
        [", ".join(reversed(name.upper().split(" ", 1))) for name in NAMES],
        FIRST * 6,
        [", ".join(NAMES[n : n + 7]) for n in range(50)],
        NAMES[:3],
        [f"{first} {last}" for first in ("Ozan", "Tiphaine", "Ewen") for last in LAST],
        [f"p{n}@example.org" for n in range(60)],
        [f"06 39 98 12 {n:02}" for n in range(60)],
        [f"06399812{n:02}" for n in range(60)],
        [f"192.0.2.{n}" for n in range(60)],
        [f"2001:db8::{n:x}" for n in range(60)],
        [f"48.85{n:03}" for n in range(60)],
        [f"48.85{n:03}, 2.3522" for n in range(60)],
        [f"{n} rue des Lilas, Lille" for n in range(60)],
    ],
    ids=lambda values: values[0],
)
@pytest.mark.parametrize("title", ["Q3", "Qui ?", "champ_7"])
def test_identity_is_found_by_content(beside_answers, title, values):
    assert beside_answers(title, values)[0].kind == "identity"


def test_a_box_for_contact_details_is_identity_however_wordy(beside_answers):
    details = [f"{name}, de préférence le soir ou le samedi matin, au 06 39 98 12 34" for name in NAMES]

    assert beside_answers("Pour avoir une réponse, laissez vos coordonnées", details)[0].kind == "identity"


@pytest.mark.parametrize(
    ("title", "values", "kind"),
    [
        ("Nom de la commune", TOWNS, "group"),
        ("Où ?", TOWNS, "group"),
        ("authorType", ["Citoyen", "Élu"] * 30, "group"),
        ("Nombre d'enfants", ["0", "1", "2"] * 20, "group"),
        ("Peut-on citer votre nom ?", ["Oui", "Non"] * 30, "group"),
        ("Satisfaction", ["1", "2", "3", "4", "5"] * 12, "group"),
        ("Êtes-vous d'accord ?", ["Oui", "Non", "Oui"], "group"),
        ("Quel nom donner au parc ?", [f"Parc des {n} chênes" for n in range(60)], "question"),
        ("Qui admirez-vous le plus dans la vie publique ?", NAMES[:3] * 40 + NAMES[3:40], "question"),
        ("Commentaire", ["Trop cher", "Très bien", "À revoir"] * 20, "question"),
        ("Duration (in seconds)", [str(n * 7) for n in range(60)], "other"),
        ("votes", ["0", "1", "2"] * 20, "other"),
        ("ResponseId", CODES, "other"),
        ("Lien", [f"https://example.org/{n}" for n in range(60)], "other"),
        ("Montant", [str(10_000 + 731 * n) for n in range(60)], "other"),
    ],
)
def test_other_columns_are_not_taken_for_identity(beside_answers, title, values, kind):
    assert beside_answers(title, values)[0].kind == kind


@pytest.mark.parametrize("titles", [("comment-id", "comment-body"), ("id", "text"), ("author_id", "answer")])
def test_swapped_ids_and_texts_are_known_by_their_content(read, sentences, titles):
    survey = read(dict(zip(titles, [sentences(40), range(40)], strict=True)))

    assert [column.kind for column in survey.columns] == ["question", "other"]


@pytest.mark.parametrize(
    "answers",
    [
        ["Oui"],
        ["Oui", "Non", "?", "1", "NaN"],
        ["Aucune, merci"] * 10_000,
        NAMES,
        ["2019-01-22"] * 3,
        ["a|b", "a|c"] * 3,
    ],
    ids=lambda answers: answers[0],
)
def test_a_lone_answer_column_is_a_question_kept_as_written(read, answers):
    survey = read({"answer": answers})

    assert [column.kind for column in survey.columns] == ["question"]
    assert survey.rows["c1"].to_list() == answers


@pytest.mark.parametrize(
    "answers", [["Rien"], ["plus de bus", "moins de taxes"], ["Il faut des bus.", "Il faut des trains."]]
)
def test_the_only_text_of_a_file_is_its_question_however_it_repeats(read, answers):
    survey = read({"id": range(100), "Sexe": ["F", "H"] * 50, "Que faire ?": answers * (100 // len(answers))})

    assert [column.kind for column in survey.columns] == ["other", "group", "question"]


def test_japanese_answers_are_a_question(read):
    answers = [f"駅の近くにバスの本数を{n}倍に増やしてほしいです" for n in range(30)]

    survey = read({"番号": range(30), "ご要望": answers})

    assert survey.rows["c2"].to_list() == answers


@pytest.mark.parametrize(
    ("title", "codes", "areas"),
    [
        ("Code postal", ["01000", "1000", "75 011", "20000", "20200", "97400", "6000.0"], "01 01 75 2A 2B 974 06"),
        ("zip", ["01000", "33000", "75011 Paris"], "01 33 75"),
        ("x", ["01000", "33000", "29200"], "01 33 29"),
        ("ZIP code", ["20001", "2134", "97401-1234"], "20… 02… 97…"),
        ("Code postal", ["1000", "4020", "1348"], "10… 40… 13…"),
        ("Postcode", ["SW1A 1AA", "m1 1ae"], "SW… M…"),
        ("Département", ["1", "01", "75", "2A"], "01 01 75 2A"),
    ],
)
def test_postcodes_roll_up_with_their_leading_zeros(beside_answers, title, codes, areas):
    column, values, _ = beside_answers(title, codes)

    assert (column.kind, values) == ("group", areas.split())


def test_a_value_that_is_no_postcode_is_reported(beside_answers):
    _, values, survey = beside_answers("CP", ["33000", "?", "29200"])

    assert values == ["33", None, "29"]
    assert "first on row 2" in survey.notices[0]


def test_spellings_of_a_group_are_merged_and_ages_are_banded(beside_answers):
    assert set(beside_answers("Lieu", ["Lycée", "Lycée", " lycée.", "Lyce\u0301e", "Gare"] * 6)[1]) == {"Lycée", "Gare"}
    assert beside_answers("Âge", list(range(17, 70)))[1][:2] == ["0–17", "18–24"]


@pytest.mark.parametrize(
    "written",
    [
        "2019-01-22T15:04:05Z", "2019-01-22T15:04:05.123", "2019-01-22 16:04:05 +0100", "2019-01-22T20:34:05+05:30",
        "22/01/2019 15:04:05", "22.01.19 15:04:05", "1/22/2019 3:04:05 PM", "2019/01/22 4:04:05 p. m. GMT+1",
        "Tue Jan 22 15:04:05 PST 2019", "mar. 22 janv. 2019 à 15:04:05", "22 de enero de 2019, 15:04:05",
        "January 22nd, 2019 03:04:05 pm", "1548169445", "1548169445000", "43487.62783565",
    ],
)  # fmt: skip
def test_dates_are_read_however_they_are_written(beside_answers, written):
    column, values, survey = beside_answers("Date", [written] * 2)

    assert (column.kind, values[0], survey.notices) == ("date", datetime(2019, 1, 22, 15, 4, 5), ())


def test_ambiguous_dates_are_reported(beside_answers):
    _, values, survey = beside_answers("Date", ["02/01/2019", "02/02/2019", "02/05/2019"])

    assert values[2] == datetime(2019, 2, 5)
    assert "month first" in survey.notices[0]


@pytest.mark.parametrize(
    ("title", "marks"),
    [
        ("trashed", ["", "1", "0", "true"]),
        ("trashed", ["FAUX", "VRAI", "False", "Oui"]),
        ("moderated", ["1", "-1", "0", "-1"]),
        ("Statut de modération", ["Accepté", "Rejeté", "En attente", "refusé"]),
        ("hidden_at", ["", "2019-01-22 10:00", "", "2019-01-23 10:00"]),
    ],
)
def test_rejected_rows_are_marked_and_counted(beside_answers, title, marks):
    *_, survey = beside_answers(title, marks)

    assert survey.rows["rejected"].to_list() == [False, True, False, True]
    assert "rejected 2 rows" in survey.notices[0]


def test_a_proposal_that_the_council_turned_down_is_not_moderated(beside_answers):
    assert not beside_answers("state", ["accepted", "rejected"] * 3)[2].rows["rejected"].any()


@pytest.mark.parametrize(
    ("title", "values", "authors"),
    [
        ("author-id", ["90", "7", "", "90", ""], [1, 2, 3, 1, 4]),
        ("Email", ["z@example.org", "anonymous", "Z@example.org", "anonymous"], [1, 2, 1, 3]),
        ("Auteur", ["Anonyme", "Anonyme", "zoe", "zoe"], [1, 2, 3, 3]),
        ("Prénom", ["Marie", "Marie"], [1, 2]),
    ],
)
def test_authors_are_numbered_in_order_of_appearance(beside_answers, title, values, authors):
    assert beside_answers(title, values)[2].rows["author"].to_list() == authors


TICKED = {"Les dérèglements du climat (crue, sécheresse)": 340, "La biodiversité": 280, "L'air": 240, "Le littoral": 10}
PASTED = "Il faut arrêter tout de suite les pesticides, protéger les abeilles et soutenir les paysans de nos régions."


@pytest.mark.parametrize("separator", [None, "|", ";", ", "])
def test_ticked_choices_are_told_from_frequent_answers(beside_answers, sentences, separator):
    answers = [choice for choice, count in TICKED.items() for _ in range(count)] + sentences(60)
    answers += ["Tous"] * 30 + ["aucune"] * 20 + [PASTED] * 30 + ["Le bruit"] * 12 + ["le bruit"] * 9
    pairs = [(first, second) for first in TICKED for second in [*TICKED, "Le plastique"] if first != second] * 2
    joined = [separator.join(pair) for pair in pairs] if separator else []

    column, values, _ = beside_answers("Quel est le problème ?", answers + joined)

    assert (column.kind, column.choices) == ("question", tuple(TICKED))
    assert values == answers + ["|".join(pair) for pair in pairs][: len(joined)]


def test_an_open_question_with_frequent_answers_has_no_choices(beside_answers, sentences):
    answers = ["oui"] * 40 + ["Oui"] * 30 + ["Non"] * 20 + ["non"] * 20 + [PASTED] * 50 + ["a | b"] * 2 + sentences(60)

    column, values, _ = beside_answers("Faut-il des quotas ?", answers)

    assert (column.kind, column.choices, values) == ("question", (), answers)


@pytest.mark.parametrize(("separator", "end"), [("|", ""), (";", ";"), (", ", ""), (",", "")])
def test_a_multiple_choice_question_is_a_group(beside_answers, separator, end):
    options, draw = ["Vélo", "Transports (bus, train)", "Marche", "Voiture"], random.Random(0)
    ticks = [[option for option in options if draw.random() < 0.5] or ["Vélo"] for _ in range(80)]

    column, values, _ = beside_answers("Vos moyens de transport ?", [separator.join(row) + end for row in ticks])

    assert (column.kind, set(column.choices)) == ("group", set(options))
    assert values == ["|".join(row) for row in ticks]


def test_follow_ups_are_shown_with_their_question(read):
    titles = ["Q1 - Voter ?", "Q2 - Si oui, comment ?", "Si non, pourquoi ?", "Tax?", "Why?", "Si vous votez, où ?"]

    survey = read([titles, ["Des bus le soir"] * 6])

    assert [column.label for column in survey.columns] == [
        "Voter ?",
        "Voter ? › Si oui, comment ?",
        "Voter ? › Si non, pourquoi ?",
        "Tax?",
        "Tax? › Why?",
        "Si vous votez, où ?",
    ]


def test_the_user_overrules_kinds_and_identity_needs_it_said_outright(beside_answers):
    assert beside_answers("Lieu", TOWNS, questions=["lieu"])[0].kind == "question"
    assert beside_answers("Lieu", TOWNS, kinds={1: Kind.IDENTITY})[1] is None
    assert beside_answers("Nom", NAMES, kinds={"Nom": Kind.QUESTION}, questions=["1"])[1] == NAMES
    with pytest.raises(DoleancesError, match="identifies people"):
        beside_answers("Nom", NAMES, questions=["Nom"])
    with pytest.raises(DoleancesError, match="holds no dates"):
        beside_answers("Lieu", TOWNS, kinds={1: Kind.DATE})
    with pytest.raises(NotFoundError, match="no column 3"):
        beside_answers("Lieu", TOWNS, kinds={3: Kind.GROUP})


def test_a_column_is_picked_by_title_part_or_number(read):
    titles = ["QUXVlc3Rpb246MTYw - Quel problème ?", "L’école", "L’école de demain", "1"]
    columns = read([titles, ["Des bus le soir"] * 4]).columns

    picked = [pick_column(columns, wanted).number for wanted in ("PROBLEME", "160", "l'ecole", "demain", "3", "1")]

    assert picked == [1, 1, 2, 3, 3, 4]
    with pytest.raises(DoleancesError, match="2 columns match"):
        pick_column(columns, "cole")
    with pytest.raises(NotFoundError, match="1 'Quel problème"):
        pick_column(columns, "impôts")
