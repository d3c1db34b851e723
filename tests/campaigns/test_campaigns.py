import random
from collections import Counter

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances.campaigns import find_campaigns
from doleances.embedding.model import load_model
from doleances.pipeline.models import BUILT_IN
from doleances.sources import sample_path
from doleances.text.lexicon import read_tokens
from doleances.text.splitting import split

LEXICON = load_model(BUILT_IN / "fr").lexicon
SAMPLE = pl.read_csv(sample_path())
LOCAL, TAXES = (SAMPLE.to_series(column).drop_nulls().to_list() for column in (3, 4))
SHORT = "Nous exigeons le maintien de la caserne des pompiers et le recrutement de douze volontaires supplémentaires"
LONG = (
    "La piscine municipale doit rouvrir avant l'été. Les écoles du canton y apprenaient à nager, les clubs s'y "
    "entraînaient et les anciens y soignaient leur dos. Nous demandons que le conseil vote les travaux de toiture."
)


def find(answers, ticked=()):
    """Each distinct answer's campaign, and the templates."""
    counts = Counter(answers)
    texts = list(counts)
    tokens = read_tokens(split(pl.Series(texts, dtype=pl.String)), LEXICON)
    is_ticked = np.array([text in ticked for text in texts], bool)
    numbers, templates = find_campaigns(tokens, np.array(list(counts.values()), int), is_ticked)
    return dict(zip(texts, numbers.tolist(), strict=True)), [texts[text] for text in templates]


def edited(template, count, seed=0):
    """No copy is exact: each has a tenth of its words replaced, and every other one a greeting."""
    rng, copies = random.Random(seed), []
    for number in range(count):
        words = template.split()
        for place in rng.sample(range(len(words)), len(words) // 10):
            words[place] = rng.choice(rng.choice(TAXES).split())
        copies.append("Madame, Monsieur, " * (number % 2) + " ".join(words))
    return copies


@pytest.mark.parametrize("seed", range(5))
def test_edited_copies_are_found_and_numbered_by_size(seed):
    small, large = edited(SHORT, 30, seed), edited(LONG, 200, seed)
    campaign, templates = find(TAXES + small + large)
    assert len(templates) == 2
    assert np.mean([campaign[text] == 1 for text in large]) >= 0.95
    assert np.mean([campaign[text] == 2 for text in small]) >= 0.95
    assert not any(campaign[text] for text in TAXES)


def test_the_template_is_the_original_even_if_an_edited_copy_is_commoner():
    assert find([*edited(LONG, 40), *["Bonjour. " + LONG] * 5, LONG])[1] == [LONG]


def test_the_sample_has_one_campaign():
    campaign, templates = find(LOCAL)
    assert [template[:25] for template in templates] == ["Je demande la réouverture"]
    assert all(bool(campaign[text]) == ("allers-retours par jour" in text) for text in LOCAL)


def test_a_long_version_joins_the_short_one_that_it_contains():
    campaign, templates = find(TAXES + [SHORT] * 60 + [f"{SHORT}. {LONG}"] * 25)
    assert templates == [SHORT]
    assert campaign[f"{SHORT}. {LONG}"] == 1


@pytest.mark.parametrize(
    "repeat", ["Aucune", "la TVA sur les produits de première nécessité", "Je ne suis pas prêt à payer plus d'impôts"]
)
def test_a_short_repeat_is_no_campaign(repeat):
    assert find(TAXES + [repeat] * 500)[1] == []


def test_many_sentences_around_one_phrase_are_no_campaign():
    openings = ["Baisser", "Supprimer", "Réduire", "D'abord", "Alléger", "Revoir"]
    phrase = "la TVA sur les produits de première nécessité"
    around = [f"{opening} {phrase}. {other}" for opening in openings for other in sorted(set(TAXES))[::10]]
    assert find(around)[1] == []
    assert find(around + [f"Abolir {phrase} dès le prochain budget, sans conditions"] * 30)[1][0].startswith("Abolir")


def test_a_short_text_made_only_of_what_everyone_says_is_no_campaign():
    start, end = "Supprimer la taxe sur les carburants et", "et baisser les charges des petites entreprises"
    both = [start + end.removeprefix("et")] * 25
    assert find(TAXES + both)[1] == both[:1]
    assert find(TAXES + both + [f"{start} {text}" for text in TAXES[:60]] + [end] * 60)[1] == []


def test_ticked_choices_are_no_campaign_even_beside_free_text():
    with_text = [f"{SHORT}|{text}" for text in TAXES[:50]] + [f"{text}|{SHORT}" for text in TAXES[50:100]]
    answers = [SHORT] * 300 + with_text + [f"{SHORT}|{LONG}"] * 20
    campaign, templates = find(answers, ticked={SHORT})
    assert templates == [f"{SHORT}|{LONG}"]
    assert not any(campaign[text] for text in [SHORT, *with_text])
    assert find(answers)[0][SHORT] == 1


def test_a_few_copies_are_enough_only_for_a_long_text():
    assert find(TAXES + [SHORT] * 12 + [LONG] * 12)[1] == [LONG]
    assert find(TAXES + [LONG] * 9)[1] == []


def test_a_file_whose_rows_all_repeat_has_no_more_campaigns():
    assert find((TAXES + [LONG] * 10) * 25)[1] == [LONG]


def test_a_file_of_one_pasted_text_is_one_campaign():
    assert find([LONG] * 10_000) == ({LONG: 1}, [LONG])


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.lists(st.sampled_from([SHORT, LONG, "train", "école", "|", "!", "😀", "de la"]), max_size=12),
            st.integers(1, 40),
            st.booleans(),
        ),
        min_size=1,
        max_size=12,
    )
)
def test_any_answers_give_campaigns_that_hold_their_templates_largest_first(lines):
    answers = [" ".join(parts) for parts, copies, _ in lines for _ in range(copies)]
    ticked = {" ".join(parts) for parts, _, is_ticked in lines if is_ticked}
    campaign, templates = find(answers, ticked)
    sizes = np.bincount([campaign[answer] for answer in answers])[1:].tolist()
    assert [campaign[template] for template in templates] == list(range(1, len(sizes) + 1))
    assert sizes == sorted(sizes, reverse=True)
    assert min(sizes, default=10) >= 10
    assert not any(campaign[text] for text in ticked)


def test_a_real_campaign_and_a_real_common_thought(real_data):
    answers = pl.read_parquet(real_data / "grand-debat/answers.parquet").filter(question_id=164)["answer"].to_list()
    campaign, _ = find(answers)
    pasted = [text for text in campaign if text.startswith("Supprimer la CSG pour TOUS les retraités. Supprimer")]
    assert len(pasted) > 3
    assert {campaign[text] for text in pasted} == {1}
    assert {campaign[text] for text in campaign if "produits de première nécessité" in text} == {0}
