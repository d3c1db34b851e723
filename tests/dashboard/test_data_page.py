import polars as pl
from playwright.sync_api import expect
from xlsxwriter import Workbook

from doleances.reading import Kind


def choose(page, name, content):
    with page.expect_file_chooser() as chooser:
        page.locator("#data-choose").click()
    chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})


def test_upload_check_the_columns_map_and_delete(page, serve, workspace, sample):
    name = "<img src=x onerror=boom()> enquête.csv"
    page.goto(f"{serve(workspace)}/data")
    choose(page, name, sample[:200].rename({"Âge": 'Âge "><img src=x onerror=boom()>'}).write_csv().encode())
    expect(page.get_by_text("200 rows, 5 columns")).to_be_visible()
    page.get_by_role("checkbox", name="Vie locale ?").uncheck()
    page.get_by_role("combobox", name="Lieu").select_option("identity")
    page.get_by_role("button", name="Make the maps").click()

    expect(page.get_by_text("Finished: 1 map.")).to_be_visible()
    [dataset] = workspace.datasets()
    assert (dataset.name, dataset.columns[1].kind) == (name, Kind.IDENTITY)
    expect(page.get_by_role("link", name="Impôts ?")).to_have_attribute("href", f"/?map={dataset.maps[0].id}")

    page.get_by_role("button", name="Make its map").click()
    expect(page.get_by_role("link", name="Vie locale ?")).to_be_visible()

    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("Stored data sets")).to_be_hidden()
    assert workspace.datasets() == []


def test_a_file_that_cannot_be_read_is_explained_and_a_cancelled_one_is_removed(page, serve, workspace, sample):
    page.goto(f"{serve(workspace)}/data")
    choose(page, "nothing.csv", b"")
    expect(page.locator("#data-error")).to_contain_text("The file is empty")
    choose(page, "survey.csv", sample[:50].write_csv().encode())
    expect(page.get_by_text("50 rows")).to_be_visible()
    expect(page.locator("#data-error")).to_be_hidden()
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_text("Drop a file here")).to_be_visible()
    assert not list(workspace.path.glob(".uploads/*/*"))


def test_the_french_page_gives_refusals_and_notices_in_french(page, serve, workspace, sample):
    address = serve(workspace)
    page.context.add_cookies([{"name": "language", "value": "fr", "url": address}])
    page.goto(f"{address}/data")
    for content, told in [("", "Le fichier est vide."), (f"Enquête\n\n{sample[:50].write_csv()}", "Lignes ignorées")]:
        choose(page, "survey.csv", content.encode())
        expect(page.get_by_text(told)).to_be_visible()


def test_another_sheet_and_a_column_that_was_not_taken_for_a_question(page, serve, workspace, sample, tmp_path):
    with Workbook(file := tmp_path / "survey.xlsx") as book:
        sample[:100].write_excel(book, "Answers")
        sample[:60].select("Date", Note=pl.int_range(60) % 5).write_excel(book, "Marks")
    page.goto(f"{serve(workspace)}/data")
    choose(page, file.name, file.read_bytes())
    page.get_by_label("Sheet").select_option("Marks")
    expect(page.get_by_text("No open question was found")).to_be_visible()
    expect(page.get_by_role("button", name="Make the maps")).to_be_disabled()
    page.get_by_role("combobox", name="Note").select_option("question")
    page.get_by_role("button", name="Make the maps").click()
    expect(page.get_by_text("Finished: 1 map.")).to_be_visible()
    assert [(info.column.title, info.answers) for info in workspace.maps()] == [("Note", 60)]
