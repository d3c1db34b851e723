import csv
import gzip
import hashlib
import io
import json
import zipfile
from contextlib import suppress
from datetime import datetime
from xml.sax.saxutils import escape

import polars as pl
import pytest
import xlsxwriter
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from doleances.errors import DoleancesError, NotFoundError
from doleances.reading import inspect_file, read_survey
from doleances.reading.formats import json_stream
from doleances.reading.french import in_french

ROWS = [
    ["Date", "Code postal", "Que faut-il améliorer ?"],
    ["2019-01-22 08:00:00", "01000", "Des bus le soir, et le dimanche à l'été prochain"],
    ["2019-01-23 09:30:00", "75011", 'Un vrai "cœur" de ville ; des arbres\net des bancs près de l’école'],
    ["2019-02-14 18:45:10", "29200", "Moins d'impôts : 100 € de moins, ça coûterait très peu"],
]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def text(rows=ROWS, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def workbook(sheets, at=0):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"default_date_format": "dd/mm/yyyy"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(at + number, at, row)
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def open_document(rows, before=""):
    def cell(value):
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in value.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    # Spreadsheets pad a sheet with empty rows to its very end.
    padding = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>'  # noqa: E501
    content = f'<office:document-content><table:table table:name="A">{before}{body}{padding}</table:table></office:document-content>'  # noqa: E501
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def parquet(frame):
    out = io.BytesIO()
    frame.write_parquet(out)
    return out.getvalue()


TYPED = [ROWS[0], *([datetime.fromisoformat(day), int(code), answer] for day, code, answer in ROWS[1:])]
SAVED = {
    "commas.csv": text(),
    "french-excel.csv": text(delimiter=";").encode("cp1252"),
    "old-mac.csv": text(delimiter=";", lineterminator="\r", quoting=csv.QUOTE_ALL).encode("mac_roman"),
    "byte-order-mark.csv": text().encode("utf-8-sig"),
    "unicode-text.txt": text(delimiter="\t").encode("utf-16"),
    "tabs.tsv": text(delimiter="\t"),
    "bars.csv": text(delimiter="|"),
    "hint.csv": "sep=;\r\n" + text(delimiter=";"),
    "padded.csv": "\n".join(", ".join('"' + cell.replace('"', '""') + '"' for cell in row) for row in ROWS),
    "title.csv": "Enquête de janvier, résultats\n\n" + text(delimiter=";"),
    "details.csv": text([["Enquête", "", ""], ["Export :", "hier", ""], ["", "", ""], *ROWS]),
    "blank-rows.csv": text([[], ROWS[0], [], ROWS[1], ["  "], ROWS[2], ["", "", ""], ROWS[3], [], []]),
    "empty-column.csv": text([[*row, ""] for row in ROWS]),
    "units.csv": text([ROWS[0], ["-", "5 chiffres", ""], *ROWS[1:]]),
    "hints.xlsx": workbook({"Réponses": [ROWS[0], ["JJ/MM/AAAA", "ex. : 75001", "(texte libre)"], *TYPED[1:]]}),
    "footnote.csv": text([*ROWS, ["", "", ""], ["Source : mairie", "", ""]]),
    "pasted-twice.csv": text([*ROWS[:2], ROWS[0], *ROWS[2:]]),
    "book.xlsx": workbook({"Réponses": TYPED}),
    "offset.xlsx": workbook({"Lisez-moi": [["Export"]], "Réponses": [["Enquête"], [], *TYPED]}, at=2),
    "garbled.xlsx": workbook({"A": [[cell.encode().decode("cp1252") for cell in row] for row in ROWS]}),
    "garbled-on-a-mac.csv": text().encode().decode("mac_roman"),
    "misnamed.csv": workbook({"Réponses": TYPED}),
    "book.ods": open_document(ROWS),
    "table.parquet": parquet(pl.DataFrame(TYPED[1:], schema=TYPED[0], orient="row")),
    "list.json": json.dumps(RECORDS, indent=2),
    "windows.json": json.dumps(RECORDS, ensure_ascii=False).encode("cp1252"),
    "powershell.json": json.dumps(RECORDS).encode("utf-16"),
    "wrapped.json": json.dumps({"count": 3, "tags": ["a"], "data": {"items": RECORDS}}),
    "by-key.json": json.dumps({f"r{n}": record for n, record in enumerate(RECORDS)}),
    "by-column.json": json.dumps({title: [record[title] for record in RECORDS] for title in ROWS[0]}),
    "pandas.json": json.dumps({title: dict(enumerate(record[title] for record in RECORDS)) for title in ROWS[0]}),
    "split.json": json.dumps({"columns": ROWS[0], "index": [0, 1, 2], "data": ROWS[1:]}),
    "rows.json": json.dumps(ROWS),
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "table.csv.gz": gzip.compress(text().encode()),
    "lines.jsonl.gz": gzip.compress("\n".join(map(json.dumps, RECORDS)).encode()),
    "archive.zip": zipped({"a/table.csv": text(), "__MACOSX/a/._table.csv": "x", "README.txt": "Bonjour"}),
    "book.zip": zipped({"book.xlsx": workbook({"Réponses": TYPED})}),
}


@pytest.mark.parametrize("name", SAVED)
def test_every_way_of_saving_gives_the_same_survey(read, name):
    survey = read(SAVED[name], name)

    assert [(column.title, column.kind) for column in survey.columns] == list(
        zip(ROWS[0], ["date", "group", "question"], strict=True)
    )
    assert survey.rows.drop("author", "rejected").rows() == [
        (number, datetime.fromisoformat(day), code[:2], answer)
        for number, (day, code, answer) in enumerate(ROWS[1:], 1)
    ]
    assert set(map(in_french, survey.notices)).isdisjoint(survey.notices)


def test_a_survey_names_its_source_and_inspection_agrees(tmp_path):
    path = tmp_path / "upload"
    path.write_bytes(SAVED["offset.xlsx"])
    steps = []

    survey = read_survey(path, name="book.xlsx", progress=lambda _, done: steps.append(done))
    outline = inspect_file(path)

    assert (survey.name, survey.checksum) == ("book.xlsx", hashlib.sha256(SAVED["offset.xlsx"]).hexdigest())
    assert (outline.rows, outline.columns, outline.notices) == (3, survey.columns, survey.notices)
    assert outline.sheets == ("Lisez-moi", "Réponses")
    assert steps == sorted(steps) != []


def test_the_user_hears_of_other_sheets_and_can_choose_one(read):
    book = workbook({"Nord": ROWS, "Sud": [["Avis"], ["Des trains"]]})

    assert "'Sud'" in read(book).notices[0]
    assert read(book, sheet="sud").rows["c1"].to_list() == ["Des trains"]
    with pytest.raises(NotFoundError, match="'Nord', 'Sud'"):
        read(book, sheet="Est")


def test_an_archive_of_several_tables_needs_a_choice(read):
    archive = zipped({"votes.csv": "a,b\n1,2\n", "comments.csv": text()})

    with pytest.raises(DoleancesError, match=r"'votes\.csv', 'comments\.csv'"):
        read(archive)
    assert read(archive, sheet="comments.csv").rows.height == 3


TYPED_LINES = ["Oui, bien sûr", '"Oui" mais non ; enfin, peut-être', 'Un écran de 5" suffit', "Non, non, non"]


@pytest.mark.parametrize(
    ("name", "header"), [("a.txt", ""), ("a.txt", "answer\n"), ("a.csv", "Votre avis, en bref ?\n")]
)
def test_typed_lines_keep_their_commas_and_quotation_marks(read, name, header):
    survey = read(header + "\r\n\r\n".join(TYPED_LINES), name)

    assert survey.rows["c1"].to_list() == TYPED_LINES


def test_an_empty_answer_is_a_row_and_a_blank_line_is_not(read):
    assert read('answer\nUn\n""\n\nDeux\n').rows["c1"].to_list() == ["Un", None, "Deux"]


def test_nulls_nans_lists_and_objects_are_read(read):
    records = [
        {"answer": "Des bus", "about": {"country": "France"}, "tags": ["a", "b"]},
        {"answer": float("nan"), "about": None},
        {"answer": None, "about": {"country": "Suisse"}, "tags": ["b"]},
    ]
    frame = pl.DataFrame([records[0], {**records[1], "answer": None}, records[2]])
    for content, name in [(json.dumps(records), "a.json"), (parquet(frame), "a.parquet")]:
        survey = read(content, name, kinds={"tags": "question", "country": "group"})
        by_title = {column.title: survey.rows[column.key].to_list() for column in survey.columns if column.filled}

        assert by_title == {
            "answer": ["Des bus", None, None],
            "about/country": ["France", None, "Suisse"],
            "tags": ["a|b", None, "b"],
        }


def official(count):
    def contribution(n):
        choice = {"labels": [["L'air"], ["L'air", "L'eau"], []][n % 3], "other": "Tous" if n % 3 == 2 else None}
        answers = [("160", "Quel problème ?", json.dumps(choice)), ("1", "Pourquoi ?", f"Parce que\0 c'est le {n}e")]
        answers.append(("2", "Pourquoi ?", f"Une autre raison \ud83d {n}" if n % 2 else None))
        responses = [
            {"questionId": key, "questionTitle": title, "value": value, "formattedValue": value}
            for key, title, value in answers
        ]
        return {"authorId": f"u{n // 2}", "trashed": n == 1, "responses": responses}

    return json.dumps([contribution(n) for n in range(count)]).replace("\\u0000", "\0")


@pytest.mark.parametrize("cut", [0, 1])
def test_the_official_json_is_streamed_even_without_its_last_bracket(read, monkeypatch, cut):
    monkeypatch.setattr(json_stream, "_BLOCK", 97)
    content = official(30)

    survey = read(content[: len(content) - cut], "a.json")

    assert [column.title for column in survey.columns[2:]] == ["Quel problème ?", "Pourquoi ?", "Pourquoi ? (2)"]
    assert survey.columns[2].choices == ("L'air", "L'eau")
    assert survey.rows.height == 30
    assert survey.rows.head(3).rows() == [
        (1, 1, False, "L'air", "Parce que c'est le 0e", None),
        (2, 1, True, "L'air|L'eau", "Parce que c'est le 1e", "Une autre raison \ufffd 1"),
        (3, 2, False, "Tous", "Parce que c'est le 2e", None),
    ]
    assert any("closing bracket" in notice for notice in survey.notices) == bool(cut)


BROKEN = {
    "empty.csv": ("", "empty"),
    "blank.csv": (" \n\n", "empty"),
    "header.csv": ("id,answer\n", "no rows"),
    "extra-cell.csv": ("id,answer\n1,Oui\n2,Oui, mais\n3,Non\n4,Non\n", "Line 3 has 3 cells"),
    "all-extra.csv": ("id,answer\n1,Oui, mais\n2,Non, jamais\n3,Oui, vite\n", "Line 2 has 3 cells"),
    "unclosed.csv": ('id,answer\n1,Oui\n2,"Oui, mais\n3,Non\n', "line 3"),
    "swallowed.csv": ('id,answer\n1,"Oui\n2,Non\n3,"Non, non"\n', "line 2"),
    "picture.csv": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not text"),
    "joined.csv": (text().encode() + text(ROWS[1:]).encode("cp1252"), "mixes UTF-8"),
    "joined-late.csv": (text(ROWS + ROWS[1:] * 3000).encode("cp1252") + text(ROWS[1:]).encode(), "mixes UTF-8"),
    "joined-to-utf8.csv": (text(ROWS + ROWS[1:] * 3000).encode() + text(ROWS[1:]).encode("cp1252"), "mixes UTF-8"),
    "joined.jsonl": ('{"a": "Des vélos"}\n'.encode() + '{"a": "Un marché le soir"}'.encode("cp1252"), "mixes UTF-8"),
    "unsplit.xlsx": (workbook({"A": [line.split(";") for line in text().splitlines()]}), "first column"),
    "unsplit.csv": (text([["Nom,Avis"], ["Ana Roy,Des bus"], ["Léo Py,Des trains"]]), "first column"),
    "old.xls": (b"\xd0\xcf\x11\xe0" + bytes(600), "old Office file"),
    "cut.xlsx": (SAVED["book.xlsx"][:2000], "cut short"),
    "hollow.xlsx": (zipped({"xl/workbook.xml": "<a"}), "damaged"),
    "cut.parquet": (SAVED["table.parquet"][:-20], "cut short"),
    "cut.csv.gz": (SAVED["table.csv.gz"][:-30], "cut short"),
    "cut.json": (SAVED["list.json"][:-30], "broken on line 15"),
    "none.json": ("[]", "no records"),
    "twice.zip": (zipped({"a.csv": zipped({"b.csv": "a"})}), "another archive"),
    "letter.docx": (zipped({"word/document.xml": "<a/>"}), "no table"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_file_is_refused_with_its_cause(read, name):
    content, cause = BROKEN[name]

    with pytest.raises(DoleancesError, match=cause) as refusal:
        read(content, name)
    assert in_french(str(refusal.value)) != str(refusal.value)


@pytest.mark.parametrize(
    "first", [["", "-", "-"], ["", "(rien)", ""], ["inconnu", "Des trains", ""], ["34", "(rien)", "(rien)"]]
)
def test_a_terse_first_respondent_is_not_taken_for_hints(read, sentences, first):
    rows = [[20 + n, answer, answer] for n, answer in enumerate(sentences(9))]

    assert read([["Âge", "Quoi ?", "Où ?"], first, *rows]).rows.height == 10


@pytest.mark.parametrize(
    ("encoding", "answer"),
    [
        ("gbk", "这个app没wifi就不能使用，我们希望增加更多的公共汽车"),
        ("cp1251", "Нужно больше автобусов на улице Гёте"),
    ],
)
def test_other_scripts_are_not_taken_for_mixed_encodings(read, encoding, answer):
    assert read(f"answer\n{answer}\n".encode(encoding)).rows["c1"].to_list() == [answer]


def test_a_damaged_parquet_file_loses_no_row_and_prints_nothing(read, capfd):
    out = io.BytesIO()
    pl.DataFrame({"answer": [f"Des bus à {hour} h" for hour in range(20)]}).write_parquet(out, row_group_size=10)
    content = out.getvalue()
    # Ten, as the headers and the footer write it, becomes eleven.
    places = [place for place, byte in enumerate(content) if byte == 20]
    heights = []
    for place in places:
        with suppress(DoleancesError):
            heights.append(read(content[:place] + b"\x16" + content[place + 1 :], "a.parquet").rows.height)

    assert set(heights) <= {20}
    assert len(heights) < len(places)
    assert capfd.readouterr().err == ""


def test_a_list_in_a_lone_title_is_no_unsplit_header(read, sentences):
    rows = [[cell] for cell in ["Quel mode (bus,train,vélo,tram,métro,marche) ?", *sentences(9)]]

    assert read(workbook({"A": rows})).rows.height == 9


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(NotFoundError, match="no file"):
        read_survey(tmp_path / "absent.csv")
    with pytest.raises(DoleancesError, match="folder"):
        read_survey(tmp_path)


def test_a_space_after_each_separator_is_not_part_of_the_answers(read):
    survey = read('id, answer,"Si oui, où ?"\n1, Des bus,"Ici, ou là"\n')

    assert survey.rows["c2"].to_list() == ["Des bus"]


def test_short_lines_are_kept_and_reported(read):
    survey = read("id,answer,age\n1,Des bus,30\n2,Des trains\n3,Des vélos,40\n")

    assert survey.rows["c2"].to_list() == ["Des bus", "Des trains", "Des vélos"]
    assert "line 3" in survey.notices[0]


quick = settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
answers = st.lists(st.text("ab é€,;\t|\"'\n#=", max_size=12).map("z{}".format), min_size=1, max_size=8)


@quick
@given(answers, st.sampled_from(",;\t"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]), st.booleans())
def test_any_written_table_reads_back(read, texts, separator, quoting, alone):
    rows = [["id", "answer"], *enumerate(texts)]
    content = text([row[alone:] for row in rows], delimiter=separator, quoting=quoting)

    assert read(content).rows[:, -1].to_list() == texts


marks = st.text('a"\\[]{},é', max_size=6)
values = st.recursive(marks | st.none(), lambda inner: st.lists(inner) | st.dictionaries(marks, inner), max_leaves=6)


@quick
@given(st.lists(values, min_size=1), st.integers(1, 20))
def test_json_records_are_counted_without_being_parsed(monkeypatch, items, block):
    monkeypatch.setattr(json_stream, "_BLOCK", block)
    lines = "\n".join(json.dumps({"a": item}) for item in items)

    assert [json_stream.count_records(io.StringIO(each)) for each in (json.dumps(items), lines)] == [len(items)] * 2


def test_too_long_a_json_list_is_refused_before_its_end_is_parsed(read, monkeypatch):
    monkeypatch.setattr("doleances.reading.limits.ROWS", 2500)

    with pytest.raises(DoleancesError, match="2,500 rows"):
        read(f"[{'1,' * 2400} broken {',1' * 2400}]", "a.json")


@quick
@given(st.sampled_from(sorted(SAVED)), st.data())
def test_a_damaged_file_is_read_or_refused_but_never_crashes(read, name, data):
    content = SAVED[name].encode() if isinstance(SAVED[name], str) else SAVED[name]
    start = data.draw(st.integers(0, len(content)))
    damaged = content[:start] + data.draw(st.binary(max_size=4)) + content[start + data.draw(st.integers(0, 40)) :]
    try:
        survey = read(damaged, name)
    except DoleancesError:
        return
    assert survey.rows["row"].to_list() == list(range(1, survey.rows.height + 1))


@pytest.mark.parametrize(
    ("limit", "value", "name", "cause"),
    [
        ("FILE_BYTES", 100, "commas.csv", "GB"),
        *(("ROWS", 2, name, "2 rows") for name in ("commas.csv", "title.csv", "book.xlsx", "book.ods", "list.json")),
        *(("COLUMNS", 2, name, "2 columns") for name in ("commas.csv", "book.xlsx", "table.parquet", "list.json")),
        ("CELLS", 8, "table.parquet", "8 cells"),
        *(("CELL_CHARACTERS", 50, name, "50 characters") for name in ("commas.csv", "book.xlsx", "list.json")),
    ],
)
def test_each_limit_is_held(read, monkeypatch, limit, value, name, cause):
    monkeypatch.setattr(f"doleances.reading.limits.{limit}", value)

    with pytest.raises(DoleancesError, match=cause):
        read(SAVED[name], name)


def far_corner():
    out = io.BytesIO()
    with xlsxwriter.Workbook(out) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "answer")
        sheet.write("ZZ1048576", "x")
    return out.getvalue()


SPACES = '<table:table-cell office:value-type="string"><text:s text:c="5000000"/></table:table-cell>'
REPEATED = (
    '<table:table-row table:number-rows-repeated="1000000">'
    '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
    "</table:table-row>"
)


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.xlsx", far_corner, "cells"),
        ("a.ods", lambda: open_document(ROWS, REPEATED), "cells"),
        ("a.xlsx", lambda: workbook({"A": [["ab " * 10_000]] * 100}), "unpacks"),
        ("a.ods", lambda: open_document(ROWS, SPACES), "unpacks"),
        ("a.json", lambda: "[" * 200_000, "nested"),
        ("a.json", lambda: '{"a":' * 40 + "1" + "}" * 40, "nested"),
        ("a.zip", lambda: zipped({"a.csv": b"a\n" * 1_000_000}), "unpacks"),
        ("a.csv.gz", lambda: gzip.compress(b"a\n" * 1_000_000), "unpacks"),
        ("a.parquet", lambda: parquet(pl.select(a=pl.repeat("a" * 1000, 5000))), "unpacks"),
    ],
)
def test_a_small_file_that_would_fill_the_memory_is_refused(read, monkeypatch, name, make, cause):
    monkeypatch.setattr("doleances.reading.limits.ARCHIVE_BYTES", 1_000_000)

    with pytest.raises(DoleancesError, match=cause):
        read(make(), name)


def test_a_cell_as_long_as_the_longest_official_one_is_read_whole(read):
    long = "Une très longue réponse. " * 10_000

    assert read([["Titre"], ["id", "answer"], [1, long], [2, "Non"]]).rows["c2"][0] == long
