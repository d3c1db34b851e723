"""What an analyst does with a built map, timed through Python and through HTTP.

No two calls have the same selection, so the caches of selections do not flatter the figures.
"""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from multiprocessing import Pool
from pathlib import Path

import psutil
from measuring import Result, Server, peak_memory, timed

from doleances import api, explore
from doleances.explore import Selection, View

DEPARTEMENT = "c3"


@dataclass(frozen=True)
class Feature:
    name: str
    route: str
    call: Callable[[View, int, str], object]
    """Given the view, the call's number and a word."""
    selection: str = "search"


FEATURES = [
    Feature("search", "answers?", lambda view, *_: explore.list_answers(view)),
    *(
        Feature(f"filter by {kind}", "themes?", lambda view, *_: explore.theme_counts(view), kind)
        for kind in ("theme", "group", "date", "lasso")
    ),
    Feature("hover", "nearest?x={n}&y=0&radius=2&", lambda view, n, _: explore.nearest(view, n, 0, 2), "all"),
    Feature("one answer", "answers/{n}?", lambda view, n, _: explore.answer_detail(view, n), "all"),
    Feature("search by meaning", "meaning?text={word}&", lambda view, _, word: explore.by_meaning(view, word), "all"),
    Feature("answers like one", "answers/{n}/similar?", lambda view, n, _: explore.like_answer(view, n), "all"),
    Feature("typical quotes", "quotes?", lambda view, *_: explore.typical_quotes(view), "theme"),
    Feature("distinctive phrases", "phrases?", lambda view, *_: explore.distinctive_phrases(view), "theme"),
    Feature("compare groups", f"compare/{DEPARTEMENT}?", lambda view, *_: explore.compare(view, DEPARTEMENT), "date"),
    Feature("campaigns", "campaigns?", lambda view, *_: explore.list_campaigns(view), "date"),
    Feature("minority views", "minorities?", lambda view, *_: explore.minority_views(view, 20), "date"),
    Feature(
        "export a search",
        "export/answers.csv?",
        lambda view, *_: explore.table_bytes(explore.answers_table([view]), "csv"),
    ),
]


@dataclass(frozen=True)
class Script:
    """The selections of a run."""

    map_id: str
    words: list[str]
    themes: list[str]
    groups: list[str]
    repeats: int

    @classmethod
    def on(cls, server: Server, map_id: str, words: list[str], repeats: int) -> Script:
        themes = [theme["id"] for theme in server.get(f"/api/maps/{map_id}").json()["themes"] if not theme["parent"]]
        groups = [line["value"] for line in server.get(f"/api/maps/{map_id}/groups/{DEPARTEMENT}").json()]
        return cls(map_id, words, themes, groups, repeats)

    def calls(self, feature: Feature, start: int) -> Iterator[tuple[Selection, int, str]]:
        for n in range(1, self.repeats + 1):
            unique = start * self.repeats + n
            word = self.words[unique % len(self.words)]
            # A bound that leaves nothing out makes a selection new.
            fresh = {"max_words": 1_000_000 + unique}
            selection = {
                "all": Selection(),
                "search": Selection(q=word),
                "theme": Selection(themes=(self.themes[n % len(self.themes)],), **fresh),
                "group": Selection(groups=((DEPARTEMENT, self.groups[n % len(self.groups)]),), **fresh),
                "date": Selection(until=date(2019, 1, 22) + timedelta(days=unique)),
                "lasso": Selection(lasso=((-20, -20), (20 + unique / 100, -15), (15, 20), (-15, 25))),
            }[feature.selection]
            yield selection, n, word

    def paths(self, feature: Feature, start: int) -> list[str]:
        return [
            f"/api/maps/{self.map_id}/{feature.route.format(n=n, word=word)}{selection.to_query()}"
            for selection, n, word in self.calls(feature, start)
        ]

    def all_paths(self) -> Iterator[str]:
        """Searches and filters, without end."""
        for turn in itertools.count():
            yield from itertools.chain(*zip(*(self.paths(feature, turn) for feature in FEATURES[:5]), strict=True))


def through_http(server: Server, script: Script) -> Iterator[Result]:
    with peak_memory(server.pid) as peak:
        for start, feature in enumerate(FEATURES):
            yield Result(
                "http", feature.name, [timed(server.get, path) for path in script.paths(feature, start)], peak()
            )

        def correct(correction: dict[str, str]) -> None:
            server.client.post(f"/api/maps/{script.map_id}/corrections", json=correction).raise_for_status()

        renames = [{"kind": "rename", "theme": script.themes[0], "name": f"Nom {n}"} for n in range(script.repeats)]
        yield Result("http", "rename a theme", [timed(correct, rename) for rename in renames], peak())


def through_python(workspace: Path, script: Script) -> list[Result]:
    """In a process of its own, so that its memory is its own."""
    with Pool(1) as pool:
        return pool.apply(_in_python, (workspace, script))


def _in_python(workspace: Path, script: Script) -> list[Result]:
    explorers = api.open_maps(workspace)

    def call(feature: Feature, selection: Selection, n: int, word: str) -> None:
        feature.call(explorers.get(script.map_id).select(selection), n, word)

    with peak_memory(psutil.Process().pid) as peak:
        results = [Result("python", "open a map", [timed(explorers.get, script.map_id)], peak())]
        for start, feature in enumerate(FEATURES):
            seconds = [timed(call, feature, *values) for values in script.calls(feature, start)]
            results.append(Result("python", feature.name, seconds, peak()))
    return results
