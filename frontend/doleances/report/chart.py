"""A map as the report holds it: a picture, its labels and discs, and the texts behind hover and search."""

import gzip
import json
from base64 import b64encode
from dataclasses import dataclass

import polars as pl

from doleances import explore
from doleances.dashboard.drawing import disc_diameters, draw, repeated_texts
from doleances.dashboard.palette import NEUTRAL, category_colour
from doleances.explore import Box, Explorer, Points, View

WIDTH, HEIGHT = 900, 600
"""The map's own units, which are pixels at its usual size."""
STEPS = 4
"""Places are kept to a quarter of a unit."""
_MARGIN = 1.1
_WEIGHED_TEXTS = 3000


@dataclass(frozen=True)
class Disc:
    x: float
    y: float
    radius: float
    colour: str


@dataclass(frozen=True)
class Label:
    theme: str
    name: str
    x: float
    y: float


@dataclass(frozen=True, kw_only=True)
class Chart:
    picture: str
    """A PNG of every answer, in base 64."""
    discs: list[Disc]
    labels: list[Label]
    data: str
    """Gzipped JSON in base 64, for `assets/report.js`."""
    readable: int
    """How many answers have their text in `data`."""


def make_chart(explorer: Explorer, *, room: int, scale: float) -> Chart:
    """If the picture and all the texts would take over `room` characters, only a sample of the texts is kept."""
    view, box = explorer.select(), _frame(explorer.bounds)
    points = explore.points(view)
    colours = [category_colour(line.colour) for line in points.legend]
    picture = b64encode(draw(points, colours, box, (int(WIDTH * scale), int(HEIGHT * scale)), scale=scale)).decode()
    room = max(room - len(picture), 0)
    kept = _likely_to_fit(_texts(view, points, box), room)
    while len(data := _pack(explorer, points, kept)) > room and len(kept):
        kept = kept.head(int(len(kept) * 0.9 * room / len(data)))
    return Chart(
        picture=picture,
        discs=_discs(points, [*colours, NEUTRAL], box, len(view)),
        labels=[
            Label(anchor.theme, anchor.name, *_place(anchor.x, anchor.y, box))
            for anchor in explore.label_anchors(view)
            if anchor.parent is None
        ],
        data=data,
        readable=int(kept["copies"].sum()),
    )


def _frame(bounds: Box) -> Box:
    left, bottom, right, top = bounds
    x, y = (left + right) / 2, (bottom + top) / 2
    half_width, half_height = (_MARGIN * side / 2 or 1 for side in (right - left, top - bottom))
    return x - half_width, y - half_height, x + half_width, y + half_height


def _place[T: (float, pl.Expr)](x: T, y: T, box: Box) -> tuple[T, T]:
    """From the top left corner, in the map's units."""
    left, bottom, right, top = box
    return (x - left) * (WIDTH / (right - left)), (top - y) * (HEIGHT / (top - bottom))


def _discs(points: Points, colours: list[str], box: Box, answers: int) -> list[Disc]:
    texts = repeated_texts(points, answers)
    return [
        Disc(*_place(float(points.x[text]), float(points.y[text]), box), diameter / 2, colours[points.colour[text]])
        for text, diameter in zip(texts, disc_diameters(points.copies[texts], answers), strict=True)
    ]


def _texts(view: View, points: Points, box: Box) -> pl.DataFrame:
    """Each distinct text, the most repeated first and the rest in an order that is as good as random."""
    x, y = ((STEPS * place).round().cast(pl.Int32) for place in _place(pl.col("x"), pl.col("y"), box))
    return (
        pl.DataFrame({"x": points.x, "y": points.y, "copies": points.copies, "theme": points.colour})
        .with_columns(x=x, y=y, answer=explore.texts_at_rows(view, points.row))
        .sort(pl.col("copies"), pl.col("answer").hash(), descending=True)
    )


def _likely_to_fit(texts: pl.DataFrame, room: int) -> pl.DataFrame:
    """Compressing is slow, so a sample tells how many texts to try."""
    sample = texts.gather_every(1 + len(texts) // _WEIGHED_TEXTS)
    return texts.head(int(0.97 * room * len(sample) / len(_compressed(sample, {}))))


def _pack(explorer: Explorer, points: Points, texts: pl.DataFrame) -> str:
    themes = [line.label for line in points.legend]
    colours = {-1: NEUTRAL} | {place: category_colour(line.colour) for place, line in enumerate(points.legend)}
    families = _families(explorer)
    if len(texts) < len(points.row):
        used = texts["answer"].str.to_lowercase().str.extract_all(r"\w+").explode().unique()
        families = families.filter(families.list.eval(pl.element().is_in(used.implode())).list.any())
    return _compressed(
        texts, {"themes": themes, "colours": colours, "families": sorted(families.to_list()), "steps": STEPS}
    )


def _compressed(texts: pl.DataFrame, beside: dict[str, object]) -> str:
    # In alphabetical order, texts compress better, and their order says nothing of who wrote them or when.
    data = texts.sort("answer").to_dict(as_series=False) | beside
    packed = gzip.compress(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), 5, mtime=0)
    return b64encode(packed).decode()


def _families(explorer: Explorer) -> pl.Series:
    """The spellings of each word that has several, so that a search for one finds the others, as on the page."""
    tokens = explorer.map.tokens
    lemmas = tokens.words.select(form="word").with_row_index("word")
    forms = pl.concat([tokens.forms.select("word", "form"), lemmas], how="vertical_relaxed")
    families = forms.group_by("word").agg(pl.col("form").str.to_lowercase().unique().sort())["form"]
    return families.filter(families.list.len() > 1)
