"""Every answer of a map as a dot in a PNG picture. A browser shows a million that way at once, with no GPU."""

import io
import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from doleances.dashboard.palette import NEUTRAL
from doleances.explore import Box, Points
from doleances.layout.framing import DISC

_OPACITIES = 12
"""A pixel is one byte, a colour and an opacity: that compresses several times faster than four bytes."""
_LARGEST_RADIUS = 4.5
_FAINTEST = 0.4
"""Of a lone point, however crowded the rest of the map is."""
_FULL_OPACITY, _DIMMED_OPACITY = 250, 70
_MOST_DISCS = 120
_WHOLE_DIAMETER = 200
"""In pixels, of a disc that would hold every answer."""


class Sheet:
    """Where each point falls in a picture of `box`. It can be drawn on again and again, for any selection.

    `size` is in the picture's pixels, `scale` of them to one of the screen's.
    """

    def __init__(self, points: Points, box: Box, size: tuple[int, int], scale: float) -> None:
        self._size, self._scale = size, scale
        self._margin = margin = math.ceil(_LARGEST_RADIUS * scale) + 1
        self._shape = (size[1] + 2 * margin, size[0] + 2 * margin)
        column = (points.x - np.float32(box[0])) * np.float32(size[0] / (box[2] - box[0]))
        line = (np.float32(box[3]) - points.y) * np.float32(size[1] / (box[3] - box[1]))
        self._inside = (column >= 0) & (column < size[0]) & (line >= 0) & (line < size[1])
        down, across = (each[self._inside].astype(np.int32) + margin for each in (line, column))
        self._pixels = down * self._shape[1] + across

    def draw(self, points: Points, colours: list[str]) -> bytes:
        """On a clear background, with a colour for each line of the legend. What is not selected is faint and grey."""
        inks = [NEUTRAL, NEUTRAL, *dict.fromkeys(colours)]
        ink_of = np.array([*(inks.index(colour, 1) for colour in colours), 1], np.uint8)
        lit = self._inside & (points.selected > 0)
        pixels = self._pixels[np.flatnonzero(lit[self._inside])]
        canvas = self._faint.copy() if len(pixels) < len(self._pixels) else np.zeros(self._shape, np.uint8)
        self._stamp(canvas, pixels, ink_of[points.colour[np.flatnonzero(lit)]])
        return _encode(canvas[self._margin : -self._margin, self._margin : -self._margin], inks)

    @cached_property
    def _faint(self) -> NDArray[np.uint8]:
        """Every point: the selected ones are painted over."""
        canvas = np.zeros(self._shape, np.uint8)
        self._stamp(canvas, self._pixels, np.zeros(len(self._pixels), np.uint8))
        return canvas

    def _stamp(self, canvas: NDArray[np.uint8], pixels: NDArray[np.int32], ink: NDArray[np.uint8]) -> None:
        if len(pixels):
            # A few hits among many answers grow, so that they are seen.
            area = self._size[0] * self._size[1] / self._scale**2
            _paint(canvas, pixels, ink, min(0.17 * area**0.4 / len(pixels) ** 0.31, _LARGEST_RADIUS) * self._scale)


def draw(points: Points, colours: list[str], box: Box, size: tuple[int, int], *, scale: float = 1) -> bytes:
    return Sheet(points, box, size, scale).draw(points, colours)


def repeated_texts(points: Points, answers: int) -> list[int]:
    """The texts whose disc would be larger than a dot, most repeated first."""
    found = np.flatnonzero(points.copies >= max(3, answers * (6 / _WHOLE_DIAMETER) ** 2))
    return [int(index) for index in found[np.argsort(-points.copies[found], kind="stable")][:_MOST_DISCS]]


def disc_diameters(copies: NDArray[np.integer], answers: int) -> list[float]:
    """In pixels. In a small file, a few copies are a large share: they stay small all the same."""
    diameters: list[float] = (_WHOLE_DIAMETER * np.sqrt(copies / max(answers, 1000))).round(1).tolist()
    return diameters


def disc_radii(copies: NDArray[np.integer], answers: int) -> list[float]:
    """In the map's units: the room that the layout clears for each."""
    return [diameter * DISC / _WHOLE_DIAMETER for diameter in disc_diameters(copies, answers)]


def _paint(canvas: NDArray[np.uint8], pixels: NDArray[np.int32], ink: NDArray[np.uint8], radius: float) -> None:
    """Paint a disc around each pixel. The work is for each pixel in use, however many points share it."""
    counts = np.bincount(pixels, minlength=canvas.size)
    inks = np.zeros(canvas.size, np.uint8)
    inks[pixels] = ink
    centres = np.flatnonzero(counts > 0)
    crowding = counts[centres].astype(np.float32)
    crowding = np.maximum(crowding / crowding.mean(), _FAINTEST)
    ink = inks[centres]
    cover = np.zeros(canvas.size, np.float32)
    for offset, share in _disc(radius, canvas.shape[1]):
        around = centres + offset
        cover[around] += crowding * share
        inks[around] = ink
    painted = np.flatnonzero(cover > 0)
    opacity = np.rint((_OPACITIES - 1) * -np.expm1(-1.5 * cover[painted])).astype(np.uint8)
    painted, opacity = painted[opacity > 0], opacity[opacity > 0]
    canvas.reshape(-1)[painted] = inks[painted] * _OPACITIES + opacity


def _disc(radius: float, width: int) -> list[tuple[int, float]]:
    """A disc's pixels, as offsets, and how much it covers of each. The centre is last, so that its colour stays."""
    reach = range(-math.ceil(radius), math.ceil(radius) + 1)
    edge = max(radius, 0.5) + 0.5
    rings = sorted(((math.hypot(dx, dy), dy * width + dx) for dx in reach for dy in reach), reverse=True)
    return [(offset, min(edge - distance, 1) ** 1.5) for distance, offset in rings if edge - distance > 0.15]


def _encode(canvas: NDArray[np.uint8], inks: list[str]) -> bytes:
    picture = Image.fromarray(canvas)
    picture.putpalette([part for ink in inks for part in ImageColor.getrgb(ink) * _OPACITIES])
    most = [_DIMMED_OPACITY] + [_FULL_OPACITY] * (len(inks) - 1)
    opacities = bytes(top * step // (_OPACITIES - 1) for top in most for step in range(_OPACITIES))
    file = io.BytesIO()
    picture.save(file, "PNG", transparency=opacities, compress_level=1)
    return file.getvalue()
