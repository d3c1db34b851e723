"""The map page in Chromium. The `page` fixture fails a test on a script error or a request to another host."""

import csv
import json
import re

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from doleances import api
from doleances.sources import sample_path

MARKUP = "<img src=x onerror=alert(1)>"
ODD_ANSWERS = [
    "Des bus le soir",
    "Un prix < 2 € & des trains",
    "=1+1",
    "**Plus** de [médecins](x)",
    "Moins de voitures",
]
LEFT_HALF = [(0.02, 0.1), (0.5, 0.1), (0.5, 0.95), (0.02, 0.95)]


def settle(page):
    page.wait_for_function(
        """() => document.querySelector(".explorer")?.ariaBusy === "false"
              && document.querySelector(".explorer").dataset.address === location.search.slice(1)"""
    )


def visit(page, address, *, gestures=False):
    """Plotly takes longer to load than most of these tests to run, and only gestures and charts need it."""
    if not gestures:
        page.route("**/plotly.min.js", lambda route: None)
    page.goto(address)
    settle(page)


def click(page, selector):
    page.locator(selector).first.click()
    settle(page)


def search(page, text):
    page.get_by_role("searchbox").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def total(page):
    return int(page.locator("#summary h2").get_attribute("data-total"))


def listed_themes(page):
    lines = page.locator("#themes .theme").evaluate_all(
        "bars => bars.map(bar => [bar.firstChild.firstChild.textContent, bar.querySelector('.count').textContent])"
    )
    return {name: int(count.replace(",", "")) for name, count in lines}


def sample_rows():
    with sample_path().open(encoding="utf-8", newline="") as file:
        return [(place, answer) for _, place, _, answer, _ in list(csv.reader(file))[1:] if answer]


def point_at_an_answer(page):
    """Sweep the map until the hover text shows."""
    page.wait_for_selector("#plot .nsewdrag")
    frame = page.locator("#frame").bounding_box()
    waiting = set()
    page.on("request", lambda request: waiting.add(request))
    page.on("requestfinished", lambda request: waiting.discard(request))
    for step in range(400):
        place = frame["x"] + frame["width"] * (0.3 + step % 20 / 50), frame["y"] + frame["height"] * (0.5 + step / 1000)
        page.mouse.move(*place)
        page.wait_for_timeout(80)
        while any("/nearest" in request.url for request in waiting):  # Or the text may be that of the place before.
            page.wait_for_timeout(80)
        if page.locator("#tip .prose").count():
            return page.locator("#tip .prose").text_content()
    pytest.fail("No answer under the pointer")


@pytest.fixture
def editable(page, serve, own_workspace):
    address = serve(own_workspace)
    visit(page, address)
    return address


def test_the_map_shows_every_answer_and_reads_the_one_under_the_pointer(page, live_server):
    visit(page, live_server, gestures=True)
    assert total(page) == len(sample_rows())
    expect(page.locator("#heading")).to_contain_text("Invented sample")
    page.wait_for_selector("#frame[data-picture]")
    assert page.evaluate("dots.getContext('2d').getImageData(0, 0, dots.width, dots.height).data.some(Boolean)")
    assert set(page.locator(".label.major").all_text_contents()) <= set(listed_themes(page))

    text = point_at_an_answer(page)
    assert text in {answer for _, answer in sample_rows()}
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".detail > blockquote")).to_have_text(text)
    expect(page.locator(".detail .facts")).to_contain_text("Lieu de vie")


def test_filters_combine_live_in_the_address_and_come_off(page, live_server):
    visit(page, live_server)
    search(page, "hopital")
    hits = [place for place, answer in sample_rows() if re.search(r"\bh[oô]pita(l|ux)\b", answer, re.IGNORECASE)]
    assert total(page) == len(hits)
    expect(page.locator("#reading mark").first).to_have_text(re.compile("h[oô]pita", re.IGNORECASE))
    expect(page.locator("#frame")).to_have_attribute("data-picture", re.compile("q=hopital"))

    click(page, "#facets .bar:has-text('Campagne')")
    assert total(page) == hits.count("Campagne")
    visit(page, page.url)
    assert total(page) == hits.count("Campagne")
    expect(page.get_by_role("searchbox")).to_have_value("hopital")

    click(page, ".chip:has-text('hopital')")
    assert total(page) == [place for place, _ in sample_rows()].count("Campagne")
    expect(page.get_by_role("searchbox")).to_have_value("")
    page.go_back()
    settle(page)
    assert total(page) == hits.count("Campagne")

    search(page, "zzzz")
    expect(page.locator("#reading")).to_contain_text("No answer matches")


def test_the_page_counts_as_the_api_and_the_export_do(page, live_server, small_workspace):
    visit(page, live_server)
    themes = listed_themes(page)
    served = httpx.get(f"{live_server}/api/maps/{small_workspace.maps()[0].id}/themes").json()
    assert themes == {theme["name"]: theme["count"] for theme in served if theme["parent"] is None}

    name, count = next(iter(themes.items()))
    click(page, "#themes .theme")
    assert total(page) == count
    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").first.click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        exported = [line["themes"].split("|") for line in csv.DictReader(file)]
    assert len(exported) == count
    assert all(name in names for names in exported)


def test_a_lasso_selects_and_the_map_is_saved_as_a_picture(page, live_server):
    visit(page, live_server, gestures=True)
    page.wait_for_selector("#plot .nsewdrag")
    page.get_by_role("button", name="Lasso").click()
    page.wait_for_function("document.querySelector('#plot .js-plotly-plot').layout.dragmode === 'lasso'")
    frame = page.locator("#frame").bounding_box()
    corners = [(frame["x"] + frame["width"] * x, frame["y"] + frame["height"] * y) for x, y in LEFT_HALF]
    page.mouse.move(*corners[0])
    page.mouse.down()
    for corner in corners[1:]:
        page.mouse.move(*corner, steps=3)
    page.mouse.up()
    expect(page.locator(".chip")).to_have_text("Lasso")
    assert 0 < total(page) < len(sample_rows())

    page.get_by_text("Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="PNG").click()
    assert len(Image.open(download.value.path()).getcolors(1 << 24)) > 100


def test_corrections_reach_the_counts_and_can_be_undone(page, editable):
    built = listed_themes(page)
    search(page, "vélo")
    hits = total(page)
    page.get_by_text("Put in a theme").click()
    page.get_by_label("A new theme").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator(".chip")).to_contain_text(MARKUP)
    assert listed_themes(page)[MARKUP] == hits
    assert not page.locator("main img").count()

    page.get_by_text("Edit", exact=True).click()
    page.get_by_label("Name").fill(next(iter(built)))
    page.keyboard.press("Enter")
    expect(page.locator("#toast.failed")).to_contain_text("already named")

    click(page, ".answer .star")
    expect(page.locator(".star[aria-pressed=true]")).to_have_count(1)
    page.keyboard.press("Control+z")
    expect(page.locator(".star[aria-pressed=true]")).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".chip")).to_have_count(0)
    assert listed_themes(page) == built


def test_a_selection_and_an_answer_are_moved_between_themes(page, editable):
    name, count = next(iter(listed_themes(page).items()))
    click(page, f".label:text-is({json.dumps(name, ensure_ascii=False)})")
    assert total(page) == count
    search(page, "des")
    moved = total(page)
    assert 0 < moved < count
    page.get_by_text("Move", exact=True).click()
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.locator("#summary h2")).to_have_text("0 answers")
    click(page, ".chip:has-text('Search')")
    assert total(page) == count - moved

    click(page, ".answer .open")
    page.get_by_role("button", name=f"Remove from {name}", exact=True).click()
    expect(page.locator("#summary h2")).not_to_have_text(f"{count - moved} answers")
    page.get_by_label("Add a theme…").select_option(label=name)
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator("#summary h2")).to_have_text(f"{count - moved} answers")


def test_themes_are_merged_from_the_list(page, editable):
    (first, larger), (second, smaller), *_ = listed_themes(page).items()
    click(page, "#themes .theme")
    page.locator("#themes .theme").nth(1).click(modifiers=["Shift"])
    expect(page.locator(".chip")).to_have_count(2)
    either = total(page)
    assert larger < either <= larger + smaller
    page.get_by_text("Merge these themes").click()
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.locator(".chip")).to_have_count(1)
    assert listed_themes(page)[first] == either
    assert second not in listed_themes(page)


def test_a_theme_is_checked_with_one_key_for_each_answer(page, editable, own_workspace):
    click(page, "#themes .theme")
    page.get_by_role("button", name="Check this theme").click()
    for judged, key in enumerate("ynn"):
        expect(page.locator("#stage")).to_contain_text(f"{judged} of 60")
        settle(page)
        page.keyboard.press(key)
    expect(page.locator("#stage")).to_contain_text("3 of 60")
    log = own_workspace.edits(own_workspace.maps()[0].id).read()
    assert [record["verdict"]["fits"] for record in log] == [True, False, False]


def test_each_view_of_the_findings_opens(page, live_server):
    visit(page, live_server, gestures=True)
    click(page, "button:text('Who says what')")
    expect(page.locator("#stage")).to_contain_text("not a sample of the population")
    cell = page.locator(".crossed td[data-href]").first
    count = int(cell.get_attribute("title").split(" / ")[0])
    click(page, ".crossed td[data-href]")
    assert total(page) == count
    page.get_by_label("Compare by").select_option(label="Date")
    expect(page.locator(".timeline .point").first).to_be_visible()

    click(page, "a:text('Clear all')")
    click(page, "button:text('Campaigns')")
    size = int(page.locator(".findings .size b").first.text_content())
    click(page, "a:text('Read the copies')")
    assert total(page) == size
    click(page, ".switch")
    assert total(page) == 1

    click(page, "a:text('Clear all')")
    click(page, "button:text('Minority views')")
    size = int(page.locator(".findings .size b").first.text_content())
    click(page, ".findings .title")
    assert total(page) == size


def test_a_read_only_page_has_no_edit_and_ties_no_answer_to_its_author(page, serve, own_workspace):
    visit(page, serve(own_workspace, read_only=True))
    click(page, "#themes .theme")
    click(page, ".answer .open")
    expect(page.locator(".detail > blockquote")).to_be_visible()
    assert not page.locator("[data-command], .facts, .others, a[href='/data']").count()

    page.evaluate("mapPage.send({kind: 'star', row: 1, starred: true})")
    expect(page.locator("#toast.failed")).to_be_visible()
    assert not len(own_workspace.edits(own_workspace.maps()[0].id))


def test_a_first_map_opens_when_it_is_built_and_its_text_stays_text(page, serve, tmp_path):
    workspace = api.Workspace(tmp_path / "workspace")
    page.goto(serve(workspace))
    expect(page.get_by_role("heading", name="No map yet")).to_be_visible()
    source = tmp_path / "answers.csv"
    source.write_text("Que changer & pourquoi ?\n" + "".join(f'"{answer}"\n' for answer in ODD_ANSWERS), "utf-8")
    api.build(source, workspace=workspace, questions="1")
    expect(page.get_by_role("heading", level=1)).to_have_text("Que changer & pourquoi ?")
    expect(page.locator(".answer .prose")).to_have_count(len(ODD_ANSWERS))
    assert set(page.locator(".answer .prose").all_text_contents()) == set(ODD_ANSWERS)
    search(page, MARKUP)
    expect(page.locator(".chip")).to_contain_text(MARKUP)
    assert not page.locator("main img").count()


def test_an_address_that_cannot_be_shown_says_why_and_leads_back(page, live_server):
    page.goto(f"{live_server}/?theme=gone")
    expect(page.get_by_role("heading", name="This view cannot be shown")).to_be_visible()
    click(page, "a:text('Open the whole map')")
    assert total(page) == len(sample_rows())

    search(page, "long " * 1000)
    expect(page.locator("#toast.failed")).to_contain_text("shorten it")
    assert total(page) == len(sample_rows())


@pytest.mark.parametrize(("accepted", "expected"), [("fr-CA,en;q=0.5", "fr"), ("de,fr;q=0.8", "fr"), ("de", "en")])
def test_the_language_follows_the_browser(live_server, accepted, expected):
    assert f'<html lang="{expected}"' in httpx.get(live_server, headers={"Accept-Language": accepted}).text


def test_the_header_switches_language(page, live_server):
    visit(page, live_server)
    page.get_by_role("button", name="Français").click()
    expect(page.locator("#summary h2")).to_contain_text("réponses")


@pytest.mark.parametrize("window", ["", "0,0,1,1,9999,9999,1", "0,0,0,0,10,10,1", "0,0,nan,1,10,10,1", "1,2,3"])
def test_a_picture_of_no_sensible_size_is_refused(live_server, small_workspace, window):
    assert httpx.get(f"{live_server}/picture?map={small_workspace.maps()[0].id}&window={window}").status_code == 400


@pytest.mark.parametrize("body", [[], {"address": ""}, {"address": 1, "keys": {}}])
def test_a_malformed_request_for_panels_is_refused(live_server, body):
    assert httpx.post(f"{live_server}/panels", json=body).status_code == 400
