import base64
import gzip
import hashlib
import json
import re

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from doleances import api, explore
from doleances.errors import DoleancesError
from doleances.report import document, report_html, write_report
from doleances.report.findings import excerpt
from doleances.sources import sample_path

MARKUP = "<img src=x onerror=alert(1)></script><b id=planted>"


def embedded(html):
    """The data behind each map."""
    packed = re.findall(r'<script type="application/gzip">(.*?)</script>', html)
    return [json.loads(gzip.decompress(base64.b64decode(each))) for each in packed]


def first_map(workspace, language="en"):
    return report_html(api.open_maps(workspace), [workspace.maps()[0].id], language)


@pytest.fixture(scope="module")
def report(small_workspace, tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "report.html"
    write_report(path, workspace=small_workspace, language="en")
    return path


def test_counts_are_those_of_the_export(small_workspace, report, page, tmp_path):
    api.export(tmp_path / "answers.parquet", workspace=small_workspace)
    exported = pl.read_parquet(tmp_path / "answers.parquet").partition_by("question", maintain_order=True)
    page.goto(report.as_uri())
    assert len(exported) == 2
    for number, answers in enumerate(exported, 1):
        themes = answers["themes"].replace("", None).str.split("|").explode().drop_nulls()
        lines = page.locator(f"#q{number} tr[data-theme]").all()
        shown = {line.locator("a").inner_text(): int(line.locator("td").nth(1).inner_text()) for line in lines}
        assert shown == dict(themes.value_counts().rows())


def test_it_has_its_source_campaign_and_differences(report):
    html = report.read_text("utf-8")
    assert hashlib.sha256(sample_path().read_bytes()).hexdigest() in html
    assert "Invented sample" in html
    assert "<h4>38 answers</h4>" in html
    assert "Grande ville<small>Lieu de vie" in html


def test_hover_reads_an_answer_and_search_counts_as_the_page_does(small_workspace, report, page):
    explorer = api.open_maps(small_workspace).get(small_workspace.maps()[0].id)
    page.goto(report.as_uri())
    chart = page.locator("#q1 .chart")
    expect(chart.locator(".label").first).to_be_visible()
    for query in ("hopital", "MÉDECINS", "pistes cyclables", "zzz"):
        chart.get_by_role("searchbox").fill(query)
        count = len(explorer.select(explore.Selection(q=query)))
        expect(chart.get_by_role("status")).to_have_text(
            f"Answers with these words: {count} of {explorer.info.answers}"
        )
    chart.get_by_role("searchbox").fill("maternite")
    expect(chart.locator("mark").first).to_have_text("maternité")
    chart.get_by_role("searchbox").fill("")
    expect(chart.get_by_role("status")).to_be_empty()
    chart.locator("circle").first.hover(force=True)
    expect(chart.locator(".tip")).to_contain_text("Je demande la réouverture")


def test_embedded_answers_cannot_be_tied_to_their_rows(report):
    for data, column in zip(embedded(report.read_text("utf-8")), (3, 4), strict=True):
        source = pl.read_csv(sample_path()).to_series(column).drop_nulls()
        assert data["answer"] == source.unique().sort().to_list()
        assert sum(data["copies"]) == len(source)
        assert {name for name in data if isinstance(data[name], list) and len(data[name]) == len(data["answer"])} == {
            "answer", "x", "y", "copies", "theme",
        }  # fmt: skip


def test_users_text_stays_text_and_identity_stays_out(workspace, write_csv, sample, page, tmp_path):
    planted = f"Des médecins {MARKUP}, écrire à moi@exemple.fr ou au 06 12 34 56 78"
    answers = [planted, *sample["Vie locale ?"][:199]]
    rows = pl.DataFrame({"Nom": [f"Patronyme{n}" for n in range(200)], "Que changer <i id=planted> ?": answers})
    [built] = api.build(write_csv(rows, "a&b.csv"), workspace=workspace)
    explorers = api.open_maps(workspace)
    explorers.correct(built.id, explore.Rename(explorers.get(built.id).themes[0].id, MARKUP))
    explorers.correct(built.id, explore.Star(1))
    write_report(path := tmp_path / "report.html", workspace=workspace, language="en")
    everything = (html := path.read_text("utf-8")) + json.dumps(embedded(html))
    assert not re.search("moi@exemple|12 34 56|Patronyme", everything)
    page.goto(path.as_uri())
    page.get_by_role("searchbox").fill("ecrire")
    expect(page.locator(".results")).to_contain_text("Des médecins")
    expect(page.locator(".corrections")).to_contain_text(MARKUP)
    expect(page.locator(".themes")).to_contain_text(MARKUP)
    assert page.locator("#planted, [onerror]").count() == 0


def test_an_overruled_campaign_says_so(own_workspace):
    assert "not a campaign." not in first_map(own_workspace)
    api.open_maps(own_workspace).correct(own_workspace.maps()[0].id, explore.Overrule(1))
    assert "The analyst ruled that this is not a campaign." in first_map(own_workspace)


def test_too_many_texts_are_sampled_and_the_reader_is_told(small_workspace, monkeypatch):
    whole = first_map(small_workspace)
    picture, data = (len(found) for found in re.findall(r'(?:png;base64,|gzip">)([^"<]+)', whole))
    monkeypatch.setattr(document, "ROOM", document._ROOM_FOR_FINDINGS + picture + int(0.7 * data))
    cut = first_map(small_workspace)
    readable = sum(embedded(cut)[0]["copies"])
    assert 0 < readable < small_workspace.maps()[0].answers
    assert len(cut) <= len(whole) - 0.25 * data
    assert f"cover only {readable} answers" in cut
    assert "cover only" not in whole


@pytest.mark.parametrize("answers", [["RAS", "?", "Des trains", "Un médecin", "Des bus"], ["RAS"] * 50])
def test_next_to_no_answers_still_give_a_report(workspace, write_csv, answers):
    api.build(write_csv(pl.DataFrame({"Que changer ?": answers})), workspace=workspace, questions=["changer"])
    assert f"<dd>{len(answers)}</dd>" in first_map(workspace)


def test_the_command_and_the_route_speak_the_answers_language(small_workspace, run, client, tmp_path):
    result = run("report", "--out", tmp_path / "r.html", "--question", "impôts", "--workspace", small_workspace.path)
    assert result.exit_code == 0
    html = (tmp_path / "r.html").read_text("utf-8")
    assert '<html lang="fr">' in html
    assert len(embedded(html)) == 1
    reply = client.get(f"/api/maps/{small_workspace.maps()[1].id}/report")
    assert reply.headers["content-disposition"].startswith("attachment")
    assert reply.text == html
    assert '<html lang="en">' in client.get("/api/report?language=en").text
    assert client.get("/api/maps/nothing/report").status_code == 404


@pytest.mark.parametrize(
    ("name", "language", "message"),
    [("r.pdf", None, "ending .html"), ("absent/r.html", None, "no folder"), ("r.html", "de", "choose en or fr")],
)
def test_mistakes_are_explained(small_workspace, tmp_path, name, language, message):
    with pytest.raises(DoleancesError, match=message):
        write_report(tmp_path / name, workspace=small_workspace, language=language)
    assert not list(tmp_path.iterdir())


@settings(derandomize=True, deadline=None)
@given(st.text("ab  ", max_size=200), st.data())
def test_an_excerpt_is_a_true_part_of_the_answer_with_its_cuts_marked(text, data):
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    quote = excerpt(text, (start, end), longest=60)
    shown = quote.before + quote.earned + quote.after
    kept = shown.removeprefix("[…] ").removesuffix(" […]")
    assert kept in text
    assert len(kept) <= 60
    assert shown.startswith("[…]") or text.startswith(kept)
    assert shown.endswith("[…]") or text.endswith(kept)
    assert end - start > 60 or quote.earned == text[start:end]
