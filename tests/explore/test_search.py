import re

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances import explore
from doleances.explore.concordance import LONGEST_PAUSE, Concordance, Pattern
from doleances.text.tokens import Tokens
from doleances.workspace.indexes import WordIndex

HOSPITAL = "h[ôo]pita"


@pytest.mark.parametrize(
    ("q", "pattern"),
    [
        ("hopital", HOSPITAL),
        ("HÔPITAUX", HOSPITAL),
        ("hopit*", HOSPITAL),
        ("ecole train", "trains.*école"),
        ("école OR bus", "école|bus"),
        ("école OU bus vite", "(école|bus).* vite"),
        ("école -train", "Une école"),
        ('école -"une école ouverte"', "une école par"),
        ('"hôpital public"', "hôpitaux publics"),
        ("« hôpital public »", "hôpitaux publics"),
        ('"hôpital public', "hôpitaux publics"),
        ('"heure et une école"', "heure, et une école"),
        ("(école OR bus) , vite !", "(école|bus).* vite"),
        ("e\u0301co*", "école"),
        ("?", r"\?"),
    ],
)
def test_a_search_finds_what_a_pattern_finds_in_the_source(study, q, pattern):
    assert study.rows(q=q) == study.rows_with(pattern) != []


@pytest.mark.parametrize("q", ['"public hôpital"', "zyxwvu", "hopital zyxwvu", "🙂", ".*"])
def test_what_nobody_wrote_is_not_found(study, q):
    assert study.rows(q=q) == []


def test_a_phrase_stays_within_a_sentence_and_an_answer(new_study):
    answers = ["Le train. Rapide enfin", "Vive le train", "rapide ou non", "Un train rapide"]
    new_study.build(pl.DataFrame({"Quoi ?": answers}))
    assert new_study.rows(q='"train rapide"') == [4]
    assert new_study.rows(q='"train. Rapide"') == [1, 4]


def test_a_prefix_brings_no_form_that_starts_otherwise(new_study):
    new_study.build(pl.DataFrame({"Quoi ?": ["Une voiture", "On le voit", "Il faut voir", "Les hôpitaux"]}))
    assert new_study.rows(q="voit*") == [1, 2]
    assert new_study.rows(q='"les hopital*"') == [4]


def test_exclusion_alone_keeps_the_rest(study):
    assert len(study.rows(q="-hopital")) == len(study.answered) - len(study.rows_with(HOSPITAL))


def test_hits_are_lit_as_written(study):
    page = explore.list_answers(study.view(q='hopital OR "une ecole" -train'), limit=1000)
    lit = {item.answer[start:end] for item in page.items for start, end in item.highlights}
    assert lit == {"hôpitaux", "hopital", "Une école"}


@pytest.mark.parametrize("q", ["IR", "ir", "impot sur le revenu", '"impôt sur le revenu"'])
def test_an_acronyms_other_form_is_offered(study, q):
    [offer] = explore.other_forms(study.view(q=q))
    assert study.rows(q=offer.q) == study.rows_with("IR|impôt sur")
    assert offer.answers == len(study.rows(q=offer.q))
    assert explore.other_forms(study.view(q=offer.q)) == []


def test_every_question_is_searched_and_authors_count_once(study):
    found = explore.search_everywhere(study.explorers.siblings(study.id), "hopital")
    hits = [pl.col(title).str.contains(HOSPITAL) for title in ("Que faut-il changer ?", "Et ensuite ?")]
    assert [each.answers for each in found.questions] == [len(study.source.filter(hit)) for hit in hits]
    assert found.respondents == study.source.filter(hits[0] | hits[1])["authorId"].n_unique()


def test_meaning_finds_answers_without_the_word(study):
    matches = explore.by_meaning(study.view(), "fiscalité", 3)
    assert {match.answer.row for match in matches} <= set(study.rows_with("impôt|IR"))
    assert len(matches) == 3
    assert explore.by_meaning(study.view(), " ") == []


def test_answers_like_one_stay_in_the_view_and_leave_it_out(study):
    row = study.rows_with("^Planter des arbres$")[0]
    like = [match.answer.answer for match in explore.like_answer(study.view(q="-vite"), row, 3)]
    assert len(like) == 3
    assert all(answer.startswith("Planter des arbres ") and "vite" not in answer for answer in like)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.lists(st.integers(0, 3), max_size=40), min_size=1, max_size=12).filter(any),
    st.lists(st.integers(0, 1), min_size=1, max_size=3),
)
def test_the_index_finds_what_reading_each_text_finds(texts, wanted):
    written = ["a", "b", ",", "."]
    tokens = Tokens(
        offsets=np.cumsum([0, *map(len, texts)]),
        form=np.array([form for text in texts for form in text], np.int32),
        forms=pl.DataFrame({"form": written, "word": range(4), "role": [0, 2, 3, 4]}),
        words=pl.DataFrame({"word": written}),
    )
    concordance = Concordance(tokens, WordIndex.of(tokens))
    lines = ["".join(written[form] for form in text) for text in texts]
    phrase = f",{{0,{LONGEST_PAUSE}}}".join(written[word] for word in wanted)
    found = concordance.texts(Pattern([np.array([word]) for word in wanted]))
    assert found.tolist() == [bool(re.search(phrase, line)) for line in lines]
    assert concordance.lengths.tolist() == [len(re.findall("[ab]", line)) for line in lines]
