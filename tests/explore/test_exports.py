import csv
import io
import zipfile

import polars as pl
import pytest

from doleances import explore
from doleances.errors import DoleancesError
from doleances.explore import writing

HOSTILE = [
    "=1+1",
    "@SUM(A1)",
    "- un tiret",
    " =cmd|' /C calc'!A0",
    "{=1+1}",
    "http://example.org",
    "<r>&<t></r>",
    "-12",
]


def test_the_export_has_a_line_an_answer_and_no_identity(study):
    table = explore.answers_table([study.view()])
    assert table.columns == [
        *("row", "question", "answer", "x", "y", "theme", "themes", "subthemes", "status", "campaign"),
        *("Lieu", "Modes", "Date"),
    ]
    assert table.select("row", "answer", "Lieu").rows() == study.answered.select("row", "answer", "Lieu").rows()
    lines = {line[0]: line[1:] for line in table.select("answer", "theme", "themes", "subthemes", "status").rows()}
    assert lines["Plus de médecins et un bus le soir"] == ("Santé", "Santé|Transports", "Médecins", "themed")
    assert lines["Planter des arbres"] == (None, None, None, "no theme")
    assert lines["Non concerné"] == (None, None, None, "not concerned")


def test_a_group_cannot_overwrite_a_column(new_study):
    new_study.build(pl.DataFrame({"Quoi ?": ["Un train", "Un bus"], "status": ["a", "b"]}))
    assert explore.answers_table([new_study.view()]).select("status", "status (2)").row(0) == ("themed", "a")


def test_tables_hold_the_figures_on_show(study):
    view = study.view(q="-vite")
    themes = explore.themes_table([view])
    assert dict(themes.select(pl.coalesce("subtheme", "theme"), "answers").rows()) == study.counts(q="-vite")
    cells = explore.cross_table(explore.compare(view, "c3")).filter(subtheme="Hôpitaux", value="Brest")
    brest = study.counts(q="-vite", groups=[("c3", "Brest")])["Hôpitaux"]
    assert cells.select("theme", "answers", "differs").rows() == [("Santé", brest, "higher")]


def test_csv_has_no_cell_that_a_spreadsheet_would_run():
    data = explore.table_bytes(pl.DataFrame({"=A1": [*HOSTILE, "a\nb", None], "x": -1.5}), "csv")
    header, *lines = csv.reader(io.StringIO(data.decode("utf-8-sig")))
    assert header == ["'=A1", "x"]
    assert [line[0] for line in lines] == [*(f"'{text}" for text in HOSTILE[:4]), *HOSTILE[4:], "a\nb", ""]
    assert lines[0][1] == "-1.5"


def test_xlsx_keeps_text_as_written():
    data = explore.table_bytes(pl.DataFrame({"=A1": HOSTILE}), "xlsx")
    assert pl.read_excel(data).to_dict(as_series=False) == {"=A1": HOSTILE}
    sheet = zipfile.ZipFile(io.BytesIO(data)).read("xl/worksheets/sheet1.xml")
    assert b"<f>" not in sheet
    assert b"hyperlink" not in sheet


def test_xlsx_loses_nothing_past_excels_limits(monkeypatch):
    monkeypatch.setattr(writing, "SHEET_ROWS", 2)
    answers = ["é" * 70_000, "🙂" * 20_000, "court", "x" * 32_767, "fin"]
    sheets = pl.read_excel(
        explore.table_bytes(pl.DataFrame({"answer": answers}), "xlsx"), sheet_id=0, drop_empty_cols=False
    )
    lines = [[cell for cell in line if cell] for sheet in sheets.values() for line in sheet.rows()]
    assert ["".join(line) for line in lines] == answers
    assert max(len(cell.encode("utf-16-le")) // 2 for line in lines for cell in line) == 32_767
    assert len(sheets) == 3


@pytest.mark.parametrize("name", ["out.CSV", "out.xlsx", "out.parquet"])
def test_each_format_reads_back(study, tmp_path, name):
    table = explore.answers_table([explorer.select() for explorer in study.explorers.siblings(study.id)])
    explore.write_table(table, tmp_path / name)
    read = {"out.CSV": pl.read_csv, "out.xlsx": pl.read_excel, "out.parquet": pl.read_parquet}[name]
    assert read(tmp_path / name).drop("x", "y", "Date").rows() == table.drop("x", "y", "Date").rows()


@pytest.mark.parametrize(("name", "remedy"), [("out.txt", r"\.csv"), ("missing/out.csv", "folder")])
def test_a_bad_name_is_explained(tmp_path, name, remedy):
    with pytest.raises(DoleancesError, match=remedy):
        explore.write_table(pl.DataFrame({"a": [1]}), tmp_path / name)
    assert list(tmp_path.iterdir()) == []
