"""Fit t-SNE's output to a page."""

import numpy as np
from numpy.typing import NDArray

from doleances.vectors import Matrix, lengths

RADIUS = 50.0
DISC = 0.42 * RADIUS
"""The radius that a text would be drawn with if every answer were a copy of it."""
ROOM_FROM = 0.004
"""A text with this share of the answers has room cleared for its disc."""


def frame(places: Matrix, copies: NDArray[np.integer]) -> Matrix:
    """Centre and scale. Islands of alike answers drift far, and are drawn in so as not to squeeze the rest."""
    centred = places - np.median(places, axis=0)
    distance = lengths(centred) + 1e-9
    edge = np.quantile(distance, 0.95)
    drawn_in = np.minimum(distance, edge) + edge / 4 * np.log1p(4 * np.maximum(distance / edge - 1, 0))
    return _make_room((centred * (RADIUS * drawn_in / (distance * edge))[:, None]).astype(np.float32), copies)


def _make_room(places: Matrix, copies: NDArray[np.integer]) -> Matrix:
    """Open a hole around each much-repeated text. What is around it keeps its area, and so its neighbours."""
    share = copies / copies.sum()
    radii = np.where((share >= ROOM_FROM) & (copies > 1), DISC * np.sqrt(share), 0).astype(np.float32)
    for text in np.argsort(radii, kind="stable")[len(radii) - np.count_nonzero(radii) :]:
        away = places - places[text]
        distance = lengths(away) + 1e-9
        pushed = np.maximum(np.hypot(distance, radii[text]), radii + radii[text])
        places = places[text] + away * (pushed / distance)[:, None]
    return places
