import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doleances.reading.cleaning import clean

PHONES = [
    "06 39 98 12 34", "0639981234", "06.39.98.12.34", "01-99-00-12-34", "06/39/98/12/34", "0639 981 234",
    "06\u00a039\u00a098\u00a012\u00a034", "+33 6 39 98 12 34", "+33639981234", "+33 (0)6 39 98 12 34",
    "0033 6 39 98 12 34", "(+33) 6 39 98 12 34",
    "020 7946 0123", "07700 900123", "+44 20 7946 0123", "030/23125123", "(030) 23125 123", "+49 30 23125-123",
    "0470/12.34.56", "079 123 45 67", "(202) 555-0143", "202-555-0143", "202.555.0143", "1-800-555-0143",
    "+1 (202) 555-0143", "2025550143", "612 34 56 78", "+34 612 345 678", "347 123 4567", "06-12345678",
]  # fmt: skip
EMAILS = [
    "jean.dupont@example.org", "J_Dupont+debat@mail.example.co.uk", "hélène@exemple.fr", "o'brien@example.com",
    "jean [at] example [dot] org", "jean(at)example.org", "jean @ example.fr", "jean arobase exemple point fr",
]  # fmt: skip
UNTOUCHED = [
    "1 000 000 000 €", "66 000 000 d'élus", "2 050 000 000", "12.050.300.120", "+ 10 000 000 000",
    "+1 250 300 450 euros",
    "123456789 €", "987654321 euros", "2300000000", "612 345 678", "de 2017-2018", "2014/2015/2016", "1990 2000 2010",
    "le 01/02/2019 10h30", "le 01.02.2019 10:30", "01 01 2014", "du 01.02.19-03.04.19", "01/2019-03/2020",
    "2019-01-22 08:15:02", "20/30/50/70/80/90/110/130", "12 000 / 9000 / 6000", "300 400 5000", "08.30-12.00",
    "décret 2017-1135", "0,123456789", "3.141592653", "https://example.org/posts/2572696370/", "appeler le 3949",
    "un portable à 1 200 000", "par @ ou via M@gister", "Tout se fait par @, de loin", "@ministre merci",
    "du <vide> en face", "<<les papis>>", "si a<b et c>d", "<table ronde>", "R&D; AT&T", "?a=1&copy=2&notit;",
    "  des espaces\r\n", "=1+1", "e\u0301te\u0301", "😀",
]  # fmt: skip


def cleaned(text):
    return clean(pl.Series([text])).item()


@pytest.mark.parametrize("phone", PHONES)
def test_phone_numbers_are_masked(phone):
    assert cleaned(f"Joignez-moi au {phone}. Merci") == "Joignez-moi au [phone]. Merci"


@pytest.mark.parametrize("address", EMAILS)
def test_email_addresses_are_masked(address):
    assert cleaned(f"Écrivez à {address}. Merci") == "Écrivez à [e-mail]. Merci"


@pytest.mark.parametrize("text", UNTOUCHED)
def test_amounts_dates_and_other_text_stay_as_written(text):
    assert cleaned(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("75011 06 39 98 12 34 10h", "75011 [phone] 10h"),
        ("06 39 98 12 34 01 99 00 12 34", "[phone] [phone]"),
        ("tel0639981234", "tel[phone]"),
        ("Móvil: 612 345 678", "Móvil: [phone]"),
        ("l'adresse d'alice@example.org", "l'adresse [e-mail]"),
        ("请写信给li@example.cn谢谢", "请写信给[e-mail]谢谢"),
        ("<p>Un</p> <p>Deux<br/>trois</p>", "Un\nDeux\ntrois"),
        ("l&#39;<b>é</b>t&eacute; &amp; &lt;b&gt;", "l'été & <b>"),
        ('Voir <a href="mailto:a@example.org" title="a>b">ici</a>', "Voir ici"),
        ("Oui<img src=x onerror=alert(1)><script>alert(2)</script>", "Oui"),
        ("jean<b>&#64;</b>example.org 06&nbsp;39&nbsp;98&nbsp;12&nbsp;34", "[e-mail] [phone]"),
        ("<p>&nbsp;</p>", None),
        ("Un\0_x000D_\ndeux", "Un\ndeux"),
    ],
)
def test_html_is_read_as_text_before_masking(text, expected):
    assert cleaned(text) == expected


prose = st.text("abé ,.!?()'\n€", max_size=15)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(prose, st.sampled_from(PHONES + EMAILS), prose)
def test_no_sentence_around_a_contact_detail_hides_it(before, detail, after):
    assert cleaned(f"{before} {detail} x{after}") in {f"{before} {mask} x{after}" for mask in ("[phone]", "[e-mail]")}


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 10**13), st.sampled_from(" .,\u202f"), st.dates())
def test_no_amount_or_date_is_masked(amount, gap, day):
    text = f"{amount:,}".replace(",", gap) + f" votants le {day:%d/%m/%Y} 10h, soit {amount} €"

    assert cleaned(text) == text


def test_titles_groups_and_choices_are_masked_too(read, sentences):
    ticked = ["Écrire à mairie@example.org", "Appeler le 01 99 00 12 34"]
    survey = read(
        {
            "Un avis ? (ou écrivez à debat@example.org)": [f"{ticked[0]}|{ticked[1]}"] * 30
            + [f"{ticked[0]}|Non"] * 10
            + sentences(20),
            "Comment nous joindre ?": [f"{text} sans attendre la fin" for text in ticked] * 30,
        }
    )

    assert [column.kind for column in survey.columns] == ["question", "group"]
    assert "Écrire à [e-mail]" in survey.columns[0].choices
    kept = f"{survey.columns} {survey.notices} {survey.rows.rows()}"
    assert "example.org" not in kept
    assert "99 00" not in kept
