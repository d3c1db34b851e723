"""A large map is stored in another form. Here a small one is, and it must give the same results."""

import os

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances import api, explore
from doleances.errors import DoleancesError
from doleances.workspace import answer_map, codec, indexes


@pytest.fixture
def large(new_study, consultation, monkeypatch):
    monkeypatch.setattr(answer_map, "PACKED_FROM", 0)
    monkeypatch.setattr(indexes, "_BATCH", 7)
    monkeypatch.setattr(codec, "_MAPPED_FROM", 0 if os.name == "posix" else np.inf)
    new_study.build(consultation())
    assert new_study.explorer.map.packed
    return new_study


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.text(), min_size=1), st.data())
def test_packed_texts_come_back_the_same(texts, data):
    packed = indexes.PackedTexts.of(pl.Series(texts))
    wanted = data.draw(st.lists(st.integers(0, len(texts) - 1)))
    expected = [texts[text] for text in wanted]
    assert packed.gather(np.array(wanted, np.intp)).to_list() == [packed[text] for text in wanted] == expected


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.text("?€’", min_size=1, max_size=4), min_size=1), st.text("?€’", min_size=1, max_size=2))
def test_characters_are_found_within_one_text(texts, literal):
    assert indexes.PackedTexts.of(pl.Series(texts)).contains(literal).tolist() == [literal in text for text in texts]


def test_it_is_searched_counted_and_corrected_alike(large, own_study):
    row = large.rows(q="hopital")[0]
    for each in (large, own_study):
        each.correct(explore.Star(row), explore.Create("Arbres", api.Selection(q="arbre")))
    for filters in ({}, {"q": 'un OR "une école" -hopit*'}, {"q": "?"}, {"max_words": 4}, {"starred": True}):
        ours, theirs = (explore.answers_table([each.view(**filters)]).drop("x", "y") for each in (large, own_study))
        assert ours.equals(theirs)
        assert len(ours)
    ours, theirs = (explore.answer_detail(each.view(q="hopital"), row) for each in (large, own_study))
    assert (ours.clauses, ours.answer.highlights) == (theirs.clauses, theirs.answer.highlights)
    assert np.array_equal(large.explorer.corpus.fingerprints, own_study.explorer.corpus.fingerprints)
    assert explore.distinctive_phrases(large.view(themes=["Impôts"]))
    assert api.write_report(large.folder / "report.html", workspace=large.workspace) == 2


@pytest.mark.parametrize(("name", "kept"), [("index.places.npy", 0.5), ("packed.utf8.npy", 1)])
def test_a_file_damaged_while_the_map_is_open_is_refused(large, name, kept):
    file = next(large.workspace.path.glob(f"datasets/*/{large.explorer.info.key}/{name}"))
    data = file.read_bytes()
    file.write_bytes(data[: int(kept * len(data)) - 1] + b"\xff")
    with pytest.raises(DoleancesError, match="damaged"):
        large.rows(q="hopital")
    file.write_bytes(data)
    assert large.rows(q="hopital") == large.rows_with("h[ôo]pita")
