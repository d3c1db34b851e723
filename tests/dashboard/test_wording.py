from datetime import date

import pytest

from doleances.dashboard.wording import counted, day, percent, speaking


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["0 answers", "1 answer", "12,345 answers", "12.3%", "2 Feb 2019"]),
        ("fr", ["0 réponse", "1 réponse", "12\u202f345 réponses", "12,3\u202f%", "2 févr. 2019"]),
    ],
)
def test_figures_are_written_as_each_language_writes_them(language, expected):
    with speaking(language):
        counts = [counted(count, "answer", "réponse") for count in (0, 1, 12_345)]
        assert [*counts, percent(0.1234), day(date(2019, 2, 2))] == expected


def test_rounding_never_turns_some_into_none_or_all():
    assert [percent(share) for share in (0, 1e-5, 1 - 1e-5, 1)] == ["0.0%", "<0.1%", ">99.9%", "100.0%"]
