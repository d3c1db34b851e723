"""The page, HTTP, the export and the report give the counts that the source file gives."""

import csv
import html
import re
from collections import Counter

import httpx
from playwright.sync_api import expect

from doleances import api


def test_every_interface_counts_as_the_source_does(own_study, rules, serve, page, tmp_path):
    own_study.correct(
        api.Merge(("École", "Transports"), "Services"),
        api.Create("Arbres", api.Selection(q="arbre")),
        api.Hide("Impôts"),
    )
    patterns = {"Santé": rules["Santé"][1], "Services": "école|train|bus", "Arbres": "arbres"}
    with (own_study.folder / "study.csv").open(encoding="utf-8", newline="") as file:
        source = [(line["Lieu"], line["Que faut-il changer ?"]) for line in csv.DictReader(file)]

    def counted(keep):
        kept = [answer for place, answer in source if keep(place, answer)]
        return +Counter({name: sum(bool(re.search(rule, each)) for each in kept) for name, rule in patterns.items()})

    def in_export(text):
        lines = csv.DictReader(text.removeprefix("\ufeff").splitlines())
        return Counter(theme for line in lines for theme in line["themes"].split("|") if theme)

    address = serve(own_study.workspace)
    route = f"{address}/api/maps/{own_study.id}"
    everything = counted(lambda *_: True)
    selections = {
        "": everything,
        "q=-vite&group=c3:Nice": counted(lambda place, answer: place == "Nice" and " vite" not in answer),
    }
    for query, expected in selections.items():
        served = httpx.get(f"{route}/themes?{query}").json()
        assert {theme["name"]: theme["count"] for theme in served if not theme["parent"]} == expected
        assert in_export(httpx.get(f"{route}/export/answers.csv?{query}").text) == expected
        page.goto(f"{address}/?map={own_study.id}&{query}")
        for name, count in expected.items():
            expect(page.locator("#themes .theme", has_text=name).locator(".count")).to_have_text(str(count))

    api.export(tmp_path / "answers.csv", workspace=own_study.workspace, question="changer")
    assert in_export((tmp_path / "answers.csv").read_text("utf-8")) == everything

    api.write_report(tmp_path / "report.html", workspace=own_study.workspace, question="changer")
    lines = re.findall(
        r'data-theme="(\w+)" data-count="(\d+)"', html.unescape((tmp_path / "report.html").read_text("utf-8"))
    )
    assert {own_study.explorer.theme(theme).name: int(count) for theme, count in lines} == everything
