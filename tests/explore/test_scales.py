import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances import explore
from doleances.explore.scales import in_natural_order

SCALES = [
    "Moins de 18 ans|18-24 ans|De 25 à 64 ans|65 ans et plus|Ne se prononce pas",
    "Under 16|16–24|25–64|65+|Prefer not to say",
    "-18 ans|18-35 ans|36-60 ans|+ de 60 ans",
    "Moins d’un mois|1 à 6 mois|6 mois à 1 an|1 à 5 ans|Plus de 5 ans",
    "< 900 €|900 à 1\u202f500 €|1 500 à 10 000 €|> 10 000 €",
    "Less than $5,000|$5,000 to $19,999|$20k to $99k|$100,000 or more",
    "-2|-1|0|1|1,5|2|10",
    "Aucun|1|2|3 ou plus",
    "Year 7|Year 8|Year 10",
    "Tout à fait d’accord|Plutôt d'accord|Ni d'accord ni pas d'accord|Plutôt pas d'accord|Pas du tout d'accord|NSP",
    "Strongly agree|Agree|Neutral|Disagree|Strongly disagree|Don't know",
    "Très satisfait|Satisfait|Peu satisfait|Insatisfait|Très insatisfait",
    "Very important|Fairly important|Not very important|Not at all important",
    "Oui, tout à fait|Oui, plutôt|Non, plutôt pas|Non, pas du tout",
    "Jamais|Parfois|Souvent|Toujours",
    "Février|Août|Décembre",
]


@pytest.mark.parametrize("scale", SCALES)
@settings(derandomize=True, max_examples=10, deadline=None)
@given(st.data())
def test_a_scale_is_put_back_in_order(scale, data):
    values = scale.split("|")
    assert in_natural_order(data.draw(st.permutations(values))) == values


@pytest.mark.parametrize(
    "names", ["75|13|01|2A", "74…|10…", "Paris 11e|Lyon 3e|Marseille 5e", "Ville|Campagne|3 villages", "Plus tard|Bus"]
)
def test_names_and_codes_keep_their_order(names):
    assert in_natural_order(names.split("|")) == names.split("|")


def test_counts_and_tables_list_age_bands_from_the_youngest(new_study):
    ages = ["35 à 59 ans"] * 40 + ["60 ans et plus"] * 30 + ["Moins de 35 ans"] * 20 + ["5 ans", None]
    view = new_study.build(pl.DataFrame({"Lieu": ages, "Quoi ?": "Un train"})).view()
    expected = ["Moins de 35 ans", "35 à 59 ans", "60 ans et plus", explore.POOLED, explore.NOT_GIVEN]
    assert [bar.value for bar in explore.group_counts(view, "c1")] == expected
    assert [column.value for column in explore.compare(view, "c1").columns] == expected
    assert [line.colour for line in explore.points(view, colour_by="c1").legend] == [2, 0, 1, 3, 4]
