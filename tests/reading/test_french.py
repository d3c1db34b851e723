import pytest

from doleances.reading.french import in_french

DAYS = [f"2019-01-{day}" for day in range(10, 20)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Avis,trashed\n" + "Des bus,1\n" * 1200, "écartées par défaut : 1\u202f200."),
        ({"Date, heure": [*DAYS, "hier"], "Avis": ["Des bus"] * 11}, "«\u202fDate, heure\u202f», comptées"),
        ("Date,Avis\n01/02/2019,Des bus\n02/02/2019,Des trains\n", "jour en premier"),
        ("Date,Avis\n02/01/2019,Des bus\n02/02/2019,Des trains\n", "mois en premier"),
        ("id,Avis,Âge\n1,Des bus,30\n2,Des trains\n3,Des vélos,40\n", "incomplètes : 1, dont la ligne 3."),
        ("id,Avis,Note\n1,Des bus,3\n2,Des trains,4\nTotal,,7\n", "celle des totaux"),
        ("id,Avis\n,Open-Ended Response\n1,Des bus\n", "Les 2 premières lignes"),
        ("".join(f"{day},Des bus\n" for day in DAYS), "pas d’en-tête"),
        ("Il faut plus de bus\nDes trains\n", "titre de la colonne"),
        ('[{"Avis": "Des bus"}', "crochet fermant"),
    ],
    ids=range(10),
)
def test_a_notice_keeps_its_figures_and_titles(read, content, expected):
    [notice] = read(content).notices

    assert expected in in_french(notice)


def test_a_message_with_no_translation_is_left_as_it_is():
    assert in_french("The disk is {full}.") == "The disk is {full}."
