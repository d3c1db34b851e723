"""A small consultation whose themes follow plain rules, so that a test can work out every count by itself."""

import re
import shutil
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import polars as pl
import pytest

from doleances import api
from doleances.pipeline.adding import Reading, add_file
from doleances.pipeline.building import build_map
from doleances.reading import Kind

RULES = {
    "Santé": (None, "hôpita|hopita|médecin"),
    "Hôpitaux": ("Santé", "hôpita|hopita"),
    "Médecins": ("Santé", "médecin"),
    "Transports": (None, "train|bus"),
    "Trains": ("Transports", "train"),
    "École": (None, "école"),
    "Impôts": (None, "impôt|IR"),
}
SET_ASIDE = {"RAS": "nothing to say", "?": "nothing to say", "Non concerné": "not concerned"}
LETTER = "Nous exigeons la réouverture immédiate de la ligne de train qui desservait notre vallée depuis cent ans"
WISHES = (
    "Sauver les hôpitaux publics",
    "Un hopital de proximité",
    "Plus de médecins et un bus le soir",
    "Des trains à l'heure, et une école par village",
    "Une école ouverte",
    "Baisser l'impôt sur le revenu",
    "Un IR plus juste",
    "Planter des arbres",
)
ENDINGS = ("", " vite", " enfin", " partout", " chez nous", " pour demain", " sans attendre")


def _rows(count, seed):
    rng = np.random.default_rng(seed)
    for number in range(count):
        place = str(rng.choice(["Brest", "Lille", "Nice"]))
        # The one real difference: Brest wants hospitals.
        wish = WISHES[0] if place == "Brest" and rng.random() < 0.5 else WISHES[rng.integers(len(WISHES))]
        answer = wish + ENDINGS[rng.integers(len(ENDINGS))]
        if number % 20 == 3:
            answer = LETTER + (" merci" if number % 60 == 23 else "")
        elif number % 10 == 7:
            answer = [*SET_ASIDE, None][number // 10 % 4]
        yield {
            "authorId": f"user{number - 1 if number % 50 == 1 else number}",
            "Date": str(date(2026, 1, 5) + timedelta(days=number // 10)),
            "Lieu": {11: "Ouessant", 12: "Sein", 13: None}.get(number % 200, place),
            "Modes": str(rng.choice(["Vélo", "Marche", "Vélo|Marche", "Voiture|Vélo", "Voiture"])),
            "Que faut-il changer ?": answer,
            "Et ensuite ?": "Une école neuve" if "école" in (answer or "") else WISHES[rng.integers(3)],
        }


def _by_rules(rules):
    def compute(task, progress, opu):
        built = task.run()
        names = list(rules)
        lines = []
        for text, answer in enumerate(built.texts["answer"]):
            places = built.tokens.characters(text, answer)
            hits = [(hit.start(), n) for n, name in enumerate(names) if (hit := re.search(rules[name][1], answer))]
            for start, theme in sorted(hits):
                token = next(n for n, (_, end) in enumerate(places) if end > start)
                lines.append((text, theme, token, token + 1, 1 / (1 + start)))
        memberships = pl.DataFrame(lines, schema=["text", "theme", "start", "end", "score"], orient="row")
        parents = [parent and names.index(parent) for parent, _ in rules.values()]
        answer = pl.col("answer")
        texts = built.texts.with_columns(
            status=pl.when(pl.int_range(pl.len()).is_in(memberships["text"].implode()))
            .then(pl.lit("themed"))
            .otherwise(answer.replace_strict(SET_ASIDE, default="no theme")),
            campaign=pl.when(answer.str.starts_with(LETTER)).then(1),
        )
        templates = texts.with_row_index("template").filter(answer == LETTER).select("campaign", "template")
        return replace(
            built,
            texts=texts,
            memberships=memberships,
            themes=pl.DataFrame({"theme": range(len(names)), "parent": parents, "name": names, "ticked": False}),
            campaigns=templates,
            acronyms=pl.DataFrame({"short": ["IR"], "long": ["impôt sur le revenu"]}),
        )

    return compute


class Study:
    """A workspace with one file in it. `source` is that file, with its row numbers."""

    def __init__(self, folder, source=None):
        self.folder, self.source = folder, source
        self.workspace = api.Workspace(folder / "workspace")
        self.explorers = api.open_maps(self.workspace)

    def build(self, table, rules=RULES):
        """Map a table, as a newer version of the last one."""
        self.folder.mkdir(exist_ok=True)
        table.write_csv(file := self.folder / "study.csv")
        questions = [title for title in table.columns if title.endswith("?")]
        kinds = {title: Kind.GROUP for title in table.columns if title in ("Lieu", "Modes", "status", "opening")}
        earlier = [dataset.id for dataset in self.workspace.datasets()]
        reading = Reading(questions=questions, kinds=kinds, replace=earlier[0] if earlier else None)
        dataset = add_file(self.workspace, file, reading)
        for column in dataset.questions:
            settings = api.Settings(language="fr", seed=len(earlier))
            build_map(self.workspace, dataset, column, settings, compute=_by_rules(rules))
        self.source = table.with_row_index("row", 1)
        return self

    @property
    def id(self):
        return self.workspace.maps()[0].id

    @property
    def explorer(self):
        return self.explorers.get(self.id)

    @property
    def answered(self):
        return self.source.rename({"Que faut-il changer ?": "answer"}).drop_nulls("answer")

    def view(self, **filters):
        return self.explorer.select(api.Selection(**filters))

    def rows(self, **filters):
        return [answer.row for answer in api.list_answers(self.view(**filters), limit=10_000).items]

    def rows_with(self, pattern):
        """Counted from the source alone."""
        return self.answered.filter(pl.col("answer").str.contains(pattern))["row"].to_list()

    def counts(self, **filters):
        return {theme.name: theme.count for theme in api.theme_counts(self.view(**filters))}

    def correct(self, *corrections):
        for correction in corrections:
            self.explorers.correct(self.id, correction)


@pytest.fixture(scope="session")
def consultation():
    """`consultation(rows, seed)` gives a survey's table."""
    return lambda rows=600, seed=0: pl.DataFrame(_rows(rows, seed), infer_schema_length=None)


@pytest.fixture(scope="session")
def rules():
    """Each theme's parent, and the pattern that its members match."""
    return RULES


@pytest.fixture(scope="session")
def study(tmp_path_factory, consultation):
    """Shared: to correct it, take `own_study`."""
    return Study(tmp_path_factory.mktemp("study")).build(consultation())


@pytest.fixture
def own_study(study, tmp_path):
    return Study(shutil.copytree(study.folder, tmp_path / "own"), study.source)


@pytest.fixture
def new_study(tmp_path):
    return Study(tmp_path / "new")
