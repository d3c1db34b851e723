import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances.errors import DoleancesError
from doleances.explore import Selection, Status
from doleances.explore.query import parse

words = st.text(min_size=1, max_size=12)
places = st.floats(-1e3, 1e3)
selections = st.builds(
    Selection,
    q=st.text(max_size=30),
    themes=st.lists(words, max_size=3),
    statuses=st.lists(st.sampled_from(Status), max_size=2),
    choices=st.lists(words, max_size=2),
    groups=st.lists(st.tuples(st.sampled_from(["c1", "opening"]), words), max_size=3),
    since=st.none() | st.dates(),
    min_words=st.none() | st.integers(0, 9),
    lasso=st.lists(st.tuples(places, places), max_size=5),
    campaign=st.none() | st.integers(1, 9),
    once=st.booleans(),
)


@settings(derandomize=True)
@given(selections)
def test_a_selection_comes_back_from_its_url(selection):
    again = Selection.from_query(f"?map=other&{selection.to_query()}")
    assert again == selection
    assert hash(again) == hash(selection)


@pytest.mark.parametrize(
    "query", ["since=yesterday", "lasso=1,2,3", "lasso=nan,1", "group=29", "status=bored", "once=2", "q=" + "a" * 3000]
)
def test_a_bad_address_is_explained(query):
    with pytest.raises(DoleancesError):
        Selection.from_query(query)


def test_filters_are_toggled_and_dropped():
    selection = Selection(q="bus").toggle("themes", "a").toggle("groups", ("c1", "x")).toggle("groups", ("c2", "y"))
    assert selection.toggle("themes", "a").without_group("c1") == Selection(q="bus", groups=[("c2", "y")])
    assert not selection.without("q", "themes", "groups")
    assert Selection(max_words=0)


@settings(derandomize=True)
@given(st.text('ab "«»-*ORU', max_size=20))
def test_any_search_is_written_back_with_the_same_meaning(q):
    assert parse(str(parse(q))) == parse(q)
