import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances.embedding.model import load_model
from doleances.pipeline.models import BUILT_IN
from doleances.text.languages import language_of
from doleances.text.lexicon import read_tokens
from doleances.text.replies import Reply, read_replies
from doleances.text.spans import Spans, clauses, unroll
from doleances.text.splitting import split
from doleances.text.stance import AGAINST, FOR, NEITHER, Stances
from doleances.text.tokens import Role

LEXICONS = {code: load_model(BUILT_IN / code).lexicon for code in ("fr", "en")}
seeded = settings(derandomize=True, max_examples=30, deadline=None)


def tokenise(*texts, language="fr"):
    return read_tokens(split(pl.Series(texts, dtype=pl.String)), LEXICONS[language])


def words(text, *others, language="fr"):
    tokens = tokenise(text, *others, language=language)
    own = (tokens.text == 0) & (tokens.role <= Role.NEGATION)
    return tokens.words["word"].gather(tokens.word[own]).to_list()


@seeded
@given(st.lists(st.text(st.characters(codec="utf-8"), max_size=40), min_size=1, max_size=5))
def test_every_token_is_found_again_in_its_text_in_order(texts):
    tokens = tokenise(*texts)
    assert len(tokens) == len(texts)
    for index, text in enumerate(texts):
        forms = tokens.forms["form"].gather(tokens.form[tokens.text == index]).to_list()
        places = tokens.characters(index, text)
        assert [text[start:end] for start, end in places] == forms
        assert np.all(np.diff(np.ravel(places)) >= 0)
        assert all(letter in "".join(forms) for letter in text if letter.isascii() and letter.isalnum())


@seeded
@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 5)), max_size=8))
def test_unroll_lists_each_range(ranges):
    start, size = np.array(ranges, int).reshape(-1, 2).T
    expected = [(owner, at) for owner, (first, count) in enumerate(ranges) for at in range(first, first + count)]
    assert list(zip(*unroll(start, start + size), strict=True)) == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Les HÔPITAUX et les hopitaux", ["hôpital", "hôpital"]),
        ("pas plus d’impôts", ["pas", "plus", "impôt"]),
        ("la T.V.A. et la TVA", ["tva", "tva"]),
        ("le cœur, le coeur", ["coeur", "coeur"]),
        ("la sante\u0301", ["santé"]),
        ("bcp de pb ds les assos", ["problème", "association"]),
        ("l'educaton, les transprots", ["éducation", "transport"]),
        ("écrire à [e-mail] ou au [phone]", ["écrire"]),
    ],
)
def test_forms_reach_their_word(written, expected):
    assert words(written) == expected


def test_english_contractions_keep_their_negation():
    assert words("The buses don’t run", language="en") == ["bus", "not", "run"]


def test_a_word_that_many_use_is_not_taken_for_a_slip():
    assert words("hopitol") == ["hôpital"]
    assert words("hopitol", *["hopitol"] * 9) == ["hopitol"]


def test_an_obscure_word_is_a_slip_only_beside_a_far_commoner_one():
    assert words("anté", *["santé"] * 40) == ["santé"]
    assert words("anté", *["santé"] * 10) == ["anter"]


@pytest.mark.parametrize(("text", "word"), [("我们需要更多的公共交通", "交通"), ("病院を増やしてほしい", "病院")])
def test_unspaced_scripts_are_split_into_words(text, word):
    assert word in split(pl.Series([text])).forms["form"]


def test_lists_are_cut_into_clauses():
    text = pl.Series(["La santé, l'école et la justice. Moins de taxes"])
    tokens = tokenise(*text)
    found = clauses(tokens, language_of("fr"), without=np.array([], int))
    assert found.written(tokens, text) == ["La santé", "l'école", "la justice", "Moins de taxes"]


@pytest.mark.parametrize(
    ("text", "stance"),
    [
        ("plus d'impôts", FOR),
        ("pas plus d'impôts", AGAINST),
        ("trop d'impôts", AGAINST),
        ("ne pas baisser les impôts", FOR),
        ("pas assez de bus", FOR),
        ("les impôts", NEITHER),
    ],
)
def test_stance(text, stance):
    tokens = tokenise(text)
    assert Stances.of(tokens, language_of("fr")).read(Spans.whole(tokens)).tolist() == [stance]


@pytest.mark.parametrize(
    ("language", "reply", "texts"),
    [
        ("fr", Reply.NOTHING_TO_SAY, ["RAS", "R.A.S.", "?", "Je ne sais pas !", "Sans avis", "néant"]),
        ("fr", Reply.NOT_CONCERNED, ["Non concernée", "N/A", "sans objet", "Je ne suis pas concerné, retraité"]),
        ("fr", Reply.SEE_ABOVE, ["Voir ci-dessus", "cf. réponse précédente", "idem"]),
        ("fr", Reply.ALL_OF_THEM, ["Tous", "Les quatre", "Tout est lié"]),
        ("fr", Reply.ORDINARY, ["Aucun", "Rien", "Non cumul des mandats", "Voir un médecin", "Pas de bus"]),
        ("fr", Reply.ORDINARY, ["Les élus ne sont pas concernés par nos problèmes", "Remplacer les précédents"]),
        ("en", Reply.NOTHING_TO_SAY, ["I don't know", "No comment."]),
        ("en", Reply.SEE_ABOVE, ["See above", "same as before"]),
        ("en", Reply.ORDINARY, ["None", "No parking"]),
    ],
)
def test_stock_replies(language, reply, texts):
    pieces = split(pl.Series(texts))
    tokens = read_tokens(pieces, LEXICONS[language])
    found = read_replies(Spans.whole(tokens), tokens, pieces.forms["plain"], language_of(language))
    assert dict(zip(texts, found, strict=True)) == dict.fromkeys(texts, reply)
