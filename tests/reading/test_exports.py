"""The layouts of the usual survey tools, rebuilt with invented rows, and their real exports where those are at hand."""

import polars as pl
import pytest

from doleances.reading import read_survey

ROWS = 40
IDS = [str(11_400_000_000 + 37 * n) for n in range(ROWS)]
DAYS = [f"2023-03-{1 + n // 2:02} 10:{n:02}:00" for n in range(ROWS)]
EMAILS = [f"p{n}@example.org" for n in range(ROWS)]
ADDRESSES = [f"192.0.2.{n}" for n in range(ROWS)]
NAMES = [f"Ozan Kerbrat{'e' * n}" for n in range(ROWS)]
EMPTY = [""] * ROWS
TEXT = object()


def turns(*values):
    return [values[n % len(values)] for n in range(ROWS)]


# For each column: its header cells, its values, and the title and kind that are expected of it.
LAYOUTS = {
    "surveymonkey": [
        (["Respondent ID", ""], IDS, "Respondent ID", "identity"),
        (["Collector ID", ""], turns("4021"), "Collector ID", "other"),
        (["Start Date", ""], DAYS, "Start Date", "date"),
        (["Custom Data 1", ""], EMPTY, "Custom Data 1", "other"),
        (["Votre âge", "Response"], turns("18-29", "30-44"), "Votre âge", "group"),
        (["Vos trajets", "Bus"], turns("Bus", "", "Bus"), "Vos trajets", "group"),
        (["", "Vélo"], turns("", "Vélo"), None, None),
        (["", "Autre (précisez)"], TEXT, "Vos trajets: Autre (précisez)", "question"),
        (["Notez", "Les bus"], turns("Bien", "Mal"), "Notez: Les bus", "group"),
        (["", "Les trains"], turns("Mal", "Bien"), "Notez: Les trains", "group"),
        (["Pour rester en contact", "Nom"], NAMES, "Pour rester en contact: Nom", "identity"),
        (["Un mot ?", "Open-Ended Response"], turns("Merci", "Bravo"), "Un mot ?", "question"),
    ],
    "surveymonkey, translated": [
        (["ID des Befragten", ""], IDS, "ID des Befragten", "identity"),
        (["Startdatum", ""], DAYS, "Startdatum", "date"),
        (["Geschlecht", "Antwort"], turns("Frau", "Mann"), "Geschlecht", "group"),
        (["Was fehlt?", "Antwort mit offenem Ende"], TEXT, "Was fehlt?", "question"),
    ],
    "qualtrics": [
        (["StartDate", "Fecha de inicio", '{"ImportId":"startDate"}'], DAYS, "Fecha de inicio", "date"),
        (["IPAddress", "Dirección IP", '{"ImportId":"ipAddress"}'], turns("*******"), "Dirección IP", "identity"),
        (["Finished", "Valmis", '{"ImportId":"finished"}'], turns("True", "False"), "Valmis", "other"),
        (["RecipientLastName", "Sukunimi x", '{"ImportId":"recipientLastName"}'], EMPTY, "Sukunimi x", "identity"),
        (["Q1", "¿Edad?", '{"ImportId":"QID1_TEXT"}'], turns("31", "45"), "¿Edad?", "group"),
        (["Q2", "¿Qué falta?", '{"ImportId":"QID2_TEXT"}'], turns("Nada", "Buses"), "¿Qué falta?", "question"),
    ],
    "qualtrics workbook": [
        (["StartDate", "Start Date"], DAYS, "Start Date", "date"),
        (["ResponseId", "Response ID"], [f"R_{n:015}" for n in range(ROWS)], "Response ID", "other"),
        (["Q1", "What is missing?"], TEXT, "What is missing?", "question"),
    ],
    "limesurvey": [
        (["id"], IDS, "id", "other"),
        (["submitdate"], DAYS, "submitdate", "date"),
        (["lastpage"], turns("1", "2"), "lastpage", "other"),
        (["Code d’accès"], [f"aZ{n}kk" for n in range(ROWS)], "Code d’accès", "identity"),
        (["ipaddr"], ADDRESSES, "ipaddr", "identity"),
        (["G01Q01[SQ001]"], turns("Y", ""), "G01Q01[SQ001]", "group"),
        (["G01Q02"], turns("AO01", "AO02", "AO03"), "G01Q02", "group"),
        (["<p>Votre <b>avis</b> ?</p>"], TEXT, "Votre avis ?", "question"),
    ],
    "google forms": [
        (["Horodateur"], [f"{1 + n // 2:02}/03/2023 10:{n:02}:00" for n in range(ROWS)], "Horodateur", "date"),
        (["Adresse e-mail"], EMAILS, "Adresse e-mail", "identity"),
        (["Commentaires"], TEXT, "Commentaires", "question"),
        (["Commentaires"], TEXT, "Commentaires (2)", "question"),
    ],
    "microsoft forms": [
        (["ID"], list(range(ROWS)), "ID", "other"),
        (["Heure de début"], [f"3/{1 + n // 2}/23 10:{n:02}:00" for n in range(ROWS)], "Heure de début", "date"),
        (["Adresse de messagerie"], turns("anonymous"), "Adresse de messagerie", "identity"),
        (["Nom"], EMPTY, "Nom", "identity"),
        (["Vos idées"], TEXT, "Vos idées", "question"),
    ],
    "typeform": [
        (["#"], [f"a1b2c3d4e5f6{n:020}" for n in range(ROWS)], "#", "other"),
        (["Hi! What's your *first name*?"], NAMES, "Hi! What's your *first name*?", "identity"),
        (["Cycling"], turns("Cycling", ""), "Cycling", "group"),
        (["What would you change?"], TEXT, "What would you change?", "question"),
        (["Submit Date (UTC)"], DAYS, "Submit Date (UTC)", "date"),
        (["Network ID"], [f"{n:010x}" for n in range(ROWS)], "Network ID", "identity"),
    ],
    "decidim": [
        (["author/id"], IDS, "author/id", "identity"),
        (["author/user_group/name"], EMPTY, "author/user_group/name", "identity"),
        (["category/name/ca"], turns("Mobilitat", "Salut"), "category/name/ca", "group"),
        (["body/ca"], TEXT, "body/ca", "question"),
        (["body/machine_translations/en"], TEXT, "body/machine_translations/en", "other"),
        (["likes/user_likes"], turns(", ".join(NAMES)), "likes/user_likes", "identity"),
        (["address"], turns("Plaça Major", ""), "address", "identity"),
        (["supports"], turns("0", "3"), "supports", "other"),
        (["reference"], [f"BCN-PROP-2023-03-{n}" for n in range(ROWS)], "reference", "other"),
    ],
    "untitled notes": [
        (["id"], IDS, "id", "other"),
        (["text"], TEXT, "text", "question"),
        ([""], turns("vu", "à revoir"), "Column 3", "group"),
    ],
    "pandas": [([""], list(range(ROWS)), "Column 1", "other"), (["text"], TEXT, "text", "question")],
    "no header": [
        ([], EMAILS, "Column 1", "identity"),
        ([], DAYS, "Column 2", "date"),
        ([], TEXT, "Column 3", "question"),
    ],
}


@pytest.mark.parametrize("tool", LAYOUTS)
def test_the_layout_of_each_tool_is_understood(read, sentences, tool):
    columns = [[*header, *(sentences(ROWS) if values is TEXT else values)] for header, values, *_ in LAYOUTS[tool]]

    survey = read(list(zip(*columns, strict=True)))

    assert survey.rows.height == ROWS
    assert [(column.title, column.kind) for column in survey.columns] == [
        (title, kind) for *_, title, kind in LAYOUTS[tool] if title
    ]


def test_a_choice_spread_over_columns_becomes_one_group(read):
    survey = read(
        [
            ["RespondentID", "Your trips", "", "Why?"],
            ["", "Bus", "Bike ", "Open-Ended Response"],
            ["101", "bus", "Bike", "It depends"],
            ["102", "", "Bike", "Cheaper"],
            ["103", "", "", ""],
        ]
    )

    assert survey.rows["c2"].to_list() == ["Bus|Bike", "Bike", None]
    assert survey.columns[1].choices == ("Bike", "Bus")


def test_ids_that_a_spreadsheet_rounded_do_not_make_one_author_of_many(read, sentences):
    survey = read({"Respondent ID": turns("1.14E+11", "1,14001E+11"), "Why?": sentences(ROWS)})

    assert survey.rows["author"].n_unique() == ROWS


def test_a_first_row_with_gaps_is_data_and_a_row_of_totals_is_not(read, sentences):
    rows = [[day, answer, n % 3] for n, (day, answer) in enumerate(zip(DAYS, sentences(ROWS), strict=True))]
    rows[0][0] = ""

    survey = read([["Date", "Avis", "Note"], *rows, ["Total", "", "39"]])

    assert survey.rows["c2"].to_list() == sentences(ROWS)
    assert survey.notices == ("Skipped the last row, which holds totals or a note.",)


@pytest.mark.parametrize(
    ("name", "rows", "rejected", "questions", "identity"),
    [
        ("decidim-lille.csv", 196, 0, [8, 9], []),
        ("jupyter-ux-2015.csv", 1706, 0, [5, 7, 8, 9, *range(11, 30), 31, 32, 34, 35, 36], []),
        ("limesurvey-no-open-question.xlsx", 348, 0, [], []),
        ("polis-de.csv", 522, 245, [8], [4]),
        ("polis-en.csv", 896, 289, [8], [4]),
        ("qualtrics-three-header-rows.csv", 1, 0, [19], [4, 10, 11, 12, 13, 14, 15]),
        ("surveymonkey-midwest.csv", 2778, 0, [2], [1]),
    ],
)
def test_real_exports(real_data, name, rows, rejected, questions, identity):
    survey = read_survey(real_data / "exports" / name)

    assert (survey.rows.height, survey.rows["rejected"].sum()) == (rows, rejected)
    assert [column.number for column in survey.columns if column.kind == "question"] == questions
    assert [column.number for column in survey.columns if column.kind == "identity"] == identity


def test_real_open_questions_are_questions_without_ticked_choices(real_data, tmp_path):
    answers = pl.read_parquet(real_data / "grand-debat/answers.parquet").partition_by("question_id")
    wide = pl.DataFrame({f"v{n}": part["answer"].sample(2500, seed=0) for n, part in enumerate(answers)})
    wide.write_parquet(tmp_path / "wide.parquet")

    columns = read_survey(tmp_path / "wide.parquet").columns

    assert {(column.kind, column.choices) for column in columns} == {("question", ())}
