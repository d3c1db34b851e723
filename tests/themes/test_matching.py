"""Members are held to the words of their theme's name."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances.embedding.kin import find_kin
from doleances.pipeline import stages
from doleances.pipeline.mapping import make_map
from doleances.settings import Settings
from doleances.text.spans import Spans
from doleances.themes.matching import DOUBTFUL, SURE, Wordings

PAIRS = {
    ("Vote blanc", "Reconnaître les votes blancs"): True,
    ("Vote blanc", "Le vote obligatoire"): False,
    ("Tri des déchets", "Je trie mes déchets"): True,
    ("Écoles", "Un collège"): True,
    ("Écoles", "Une gare"): False,
    ("Aucune difficulté", "Pas de difficultés"): True,
    ("Aucune difficulté", "Des difficultés"): False,
    ("Baisser la TVA", "Ne pas baisser la TVA"): False,
    ("Aucun", "Rien"): True,
    ("Aucun", "Pas de gare"): False,
}


@pytest.fixture(scope="module")
def read():
    """The ideas of the texts above, as they reach the themes."""
    seen, grow_tree = [], stages.grow_tree
    texts = list(dict.fromkeys(text for pair in PAIRS for text in pair))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stages, "grow_tree", lambda *given: seen.extend(given) or grow_tree(*given))
        make_map(pl.DataFrame({"answer": texts}).with_row_index("row", 1), Settings(language="fr"))
    material, ideas, _ = seen
    assert ideas.spans.text.tolist() == list(range(len(texts)))
    return texts, material, ideas, Wordings.of(Spans.whole(material.tokens), material)


@pytest.mark.parametrize(("name", "answer"), PAIRS)
def test_a_member_has_each_word_of_the_name_or_one_close_to_it(read, name, answer):
    texts, material, ideas, wordings = read
    (match,) = wordings.match(np.array([texts.index(name)]), ideas[np.array([texts.index(answer)])], material)
    assert (match > (DOUBTFUL + SURE) / 2) == PAIRS[name, answer]


@settings(derandomize=True, max_examples=30)
@given(st.data())
def test_a_match_does_not_depend_on_what_else_is_asked(read, data):
    texts, material, ideas, wordings = read
    number = st.integers(0, len(texts) - 1)
    names, asked = np.array(data.draw(st.lists(st.tuples(number, number), min_size=1))).T
    together = wordings.match(names, ideas[asked], material)
    alone = [wordings.match(names[[at]], ideas[asked[[at]]], material)[0] for at in range(len(names))]
    assert together == pytest.approx(alone, abs=1e-5)
    assert together[names == asked] == pytest.approx(1, abs=1e-5)


def test_a_sample_holds_whole_answers_and_keeps_their_weight(read):
    ideas = read[2][np.random.default_rng(0).integers(len(read[0]), size=3_000)]
    ideas.spans.text[:] = np.arange(3_000) // 3
    sample = ideas.sample(600)
    assert set(np.bincount(sample.spans.text)) == {0, 3}
    assert len(sample) == pytest.approx(600, rel=0.02)
    assert sample.weight.sum() == pytest.approx(ideas.weight.sum(), rel=0.02)


def test_a_family_shares_a_stem_and_a_meaning():
    words = pl.Series(["trier", "port", "tri", "porter", "ranger"])
    vectors = np.eye(3, dtype=np.float32)[[0, 1, 0, 2, 0]]
    assert np.argwhere(find_kin(words, vectors, np.ones(5)).toarray()).tolist() == [[0, 2], [2, 0]]
