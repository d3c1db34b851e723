"""What a drawing of the map needs: its points, the answer under the pointer, and where each theme's name goes."""

from dataclasses import dataclass

import numpy as np

from doleances.explore import privacy
from doleances.explore.answers import Answer, describe
from doleances.explore.arrays import Mask, Numbers, Reals, lowest
from doleances.explore.explorer import View
from doleances.explore.groups import NOT_GIVEN, POOLED

type Box = tuple[float, float, float, float]
"""Left, bottom, right, top."""

_GRID = 32
_LABEL_SAMPLE = 25_000


@dataclass(frozen=True)
class Legend:
    value: str
    label: str
    colour: int


@dataclass(frozen=True, kw_only=True)
class Points:
    """One point for each distinct text."""

    row: Numbers
    x: Reals
    y: Reals
    copies: Numbers
    selected: Numbers
    """How many of its copies the view holds."""
    colour: Numbers
    """Its place in the legend, or -1: it has no theme or date, or its copies come from different groups."""
    legend: tuple[Legend, ...]


@dataclass(frozen=True, kw_only=True)
class Anchor:
    theme: str
    name: str
    parent: str | None
    colour: int
    x: float
    y: float
    count: int


def points(view: View, *, box: Box | None = None, limit: int | None = None, colour_by: str = "theme") -> Points:
    """`colour_by` is "theme", "subtheme" or the key of a group or date column.

    A `limit` keeps a sample that stays put from one call to the next, selected and much-repeated texts first.
    """
    corpus, weights = view.corpus, view.chosen.weights
    colour, legend = _colours(view, colour_by)
    texts: Numbers | slice = slice(None)
    if box or limit is not None or corpus.public:
        left, bottom, right, top = np.clip(box or view.explorer.bounds, -1e9, 1e9).tolist()
        texts = np.flatnonzero((corpus.x >= left) & (corpus.x <= right) & (corpus.y >= bottom) & (corpus.y <= top))
        if limit is not None and limit < len(texts):
            texts = texts[lowest(corpus.lot[texts] / corpus.copies[texts] ** 2 + (weights[texts] == 0), limit)]
        elif corpus.public:
            # Texts are numbered in the file's order.
            texts = texts[np.argsort(corpus.first[texts])]
    return Points(
        row=corpus.row[view.chosen.first[texts]],
        x=corpus.x[texts],
        y=corpus.y[texts],
        copies=corpus.copies[texts],
        selected=weights[texts],
        colour=colour[texts],
        legend=legend,
    )


def nearest(view: View, x: float, y: float, radius: float) -> Answer | None:
    """The closest answer within reach: one of the view's, if any is."""
    order, xs, ys = view.corpus.by_height
    with np.errstate(over="ignore", invalid="ignore"):
        low = np.searchsorted(ys, np.float32(y - radius))
        high = np.searchsorted(ys, np.float32(y + radius), "right")
        distances = np.hypot(xs[low:high] - np.float32(x), ys[low:high] - np.float32(y))
        within = np.flatnonzero(distances <= radius)
    if not len(within):
        return None
    texts = order[low:high][within]
    selected = view.chosen.weights[texts] > 0
    closest = np.where(selected | ~selected.any(), distances[within], np.inf).argmin()
    return describe(view, view.chosen.first[texts[[closest]]])[0]


def label_anchors(view: View) -> list[Anchor]:
    """For each theme, the thickest spot of the view's answers that have it as their main one. Largest first."""
    corpus, themes, weights = view.corpus, view.coding.themes, view.chosen.weights
    texts = view.chosen.texts
    texts = texts[corpus.lot[texts] * (len(view) / _LABEL_SAMPLE) < weights[texts]]
    texts, numbers = np.tile(texts, 2), np.concatenate([themes.main[texts], themes.main_subtheme[texts]])
    texts, numbers = texts[numbers >= 0], numbers[numbers >= 0]
    x, y, mass = corpus.x[texts], corpus.y[texts], np.sqrt(weights[texts])
    near = _near_peak(view.explorer.bounds, x, y, mass, numbers, len(themes.shown))
    total, sum_x, sum_y = (np.bincount(numbers, near * mass * each, len(themes.shown)) for each in (1, x, y))
    anchors = [
        Anchor(
            theme=theme.id,
            name=theme.name,
            parent=theme.parent,
            colour=theme.colour,
            x=float(sum_x[number] / total[number]),
            y=float(sum_y[number] / total[number]),
            count=int(view.chosen.by_theme[number]),
        )
        for number, theme in enumerate(themes.shown)
        if total[number]
    ]
    return sorted(anchors, key=lambda anchor: -anchor.count)


def _near_peak(bounds: Box, x: Reals, y: Reals, mass: Reals, numbers: Numbers, themes: int) -> Mask:
    """Whether each point is in the heaviest block of three cells by three of its theme."""
    left, bottom, right, top = bounds
    size = max(right - left, top - bottom, 1e-6) / (_GRID - 1)
    across, up = ((x - left) / size).astype(np.intp), ((y - bottom) / size).astype(np.intp)
    side = _GRID + 2
    cells = np.bincount((numbers * side + across + 1) * side + up + 1, mass, themes * side**2).reshape(-1, side, side)
    strips = cells[:, :-2] + cells[:, 1:-1] + cells[:, 2:]
    blocks = strips[:, :, :-2] + strips[:, :, 1:-1] + strips[:, :, 2:]
    peak_across, peak_up = np.divmod(blocks.reshape(themes, _GRID**2).argmax(axis=1), _GRID)
    near: Mask = (abs(across - peak_across[numbers]) <= 1) & (abs(up - peak_up[numbers]) <= 1)
    return near


def _colours(view: View, colour_by: str) -> tuple[Numbers, tuple[Legend, ...]]:
    corpus, themes = view.corpus, view.coding.themes
    if colour_by == "theme":
        return themes.main, tuple(Legend(theme.id, theme.name, theme.colour) for theme in themes.top)
    if colour_by == "subtheme":
        subthemes = enumerate(themes.shown[len(themes.top) :])
        colour = np.maximum(themes.main_subtheme - len(themes.top), -1)
        return colour, tuple(Legend(theme.id, theme.name, number) for number, theme in subthemes)
    if corpus.public:
        privacy.check_colouring(colour_by)
    grouping = corpus.grouping(colour_by)
    values = grouping.layers[0]
    colour = values[view.chosen.first]
    differing = view.chosen.mask & (values != colour[corpus.text])
    colour[corpus.text[differing]] = -1
    # There are fewer colours than some columns have values: the largest groups get the first.
    sizes = grouping.count(np.ones(len(corpus), np.bool_)) * ~np.isin(grouping.values, (POOLED, NOT_GIVEN))
    ranks = np.argsort(np.argsort(-sizes, kind="stable")).tolist()
    return colour, tuple(map(Legend, grouping.values, grouping.values, ranks, strict=True))
