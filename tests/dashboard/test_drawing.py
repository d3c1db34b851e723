import io

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from doleances.dashboard.drawing import draw
from doleances.explore import Points

BOX, SIZE = (0, 0, 10, 10), (100, 100)
RED, BLUE = "#ff0000", "#0000ff"


def picture(places, *, colour=None, selected=None, scale=1):
    x, y = np.array(places, np.float32).reshape(-1, 2).T
    ones = np.ones(len(x), int)
    points = Points(
        row=ones,
        x=x,
        y=y,
        copies=ones,
        selected=ones if selected is None else np.array(selected),
        colour=0 * ones if colour is None else np.array(colour),
        legend=(),
    )
    return np.array(Image.open(io.BytesIO(draw(points, [RED, BLUE], BOX, SIZE, scale=scale))).convert("RGBA"))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 99)), min_size=1, max_size=300), st.sampled_from([1, 2]))
def test_every_point_shows_at_its_place(pixels, scale):
    drawn = picture([((column + 0.5) / 10, 10 - (line + 0.5) / 10) for column, line in pixels], scale=scale)
    assert all(drawn[line, column, 3] > 0 for column, line in pixels)


def test_a_lone_point_shows_beside_a_heap():
    assert picture([(2, 2)] * 50_000 + [(8, 8)])[20, 80, 3] > 60


def test_colours_follow_the_legend_and_the_selection():
    drawn = picture([(2, 8), (8, 8), (2, 2), (8, 2)], colour=[0, 1, -1, 0], selected=[1, 1, 1, 0])
    red, blue, plain, dimmed = drawn[20, 20], drawn[20, 80], drawn[80, 20], drawn[80, 80]
    assert tuple(red[:3]) == (255, 0, 0)
    assert tuple(blue[:3]) == (0, 0, 255)
    assert tuple(plain[:3]) == tuple(dimmed[:3])
    assert 0 < dimmed[3] < plain[3] / 2


@pytest.mark.parametrize("places", [[], [(-1, 5), (11, 5), (5, -1), (5, 11)]])
def test_points_out_of_sight_leave_no_mark(places):
    assert not picture(places)[..., 3].any()
