import csv
import io
import random

import pytest

from doleances.reading import read_survey

_WISHES = ["Il faut", "Je voudrais", "Nous demandons", "On attend", "J'espère"]
_THINGS = ["plus de bus", "un médecin", "moins d'impôts", "des pistes cyclables", "une école rénovée", "un marché"]
_PLACES = ["près de la gare", "au cœur du village", "dès cet été", "pour les aînés", "à Noël, enfin", "sans délai"]


@pytest.fixture
def sentences():
    """Makes different French answers, the same ones on each run."""

    def make(count):
        pick = random.Random(count).choice
        return [f"{pick(_WISHES)} {pick(_THINGS)} {pick(_PLACES)} (idée {n})." for n in range(count)]

    return make


@pytest.fixture
def read(tmp_path):
    """Reads bytes, text, a list of rows or a dict of columns as a file."""

    def read(content, name="file.csv", **options):
        if isinstance(content, dict):
            content = [list(content), *zip(*content.values(), strict=True)]
        if isinstance(content, list):
            text = io.StringIO()
            csv.writer(text).writerows(content)
            content = text.getvalue()
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_survey(path, **options)

    return read
