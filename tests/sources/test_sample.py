from doleances.reading import Kind, read_survey
from doleances.sources import is_sample, sample_path


def test_the_sample_has_varied_answers_groups_and_a_date():
    survey = read_survey(sample_path())
    kinds = [column.kind for column in survey.columns]
    assert kinds == [Kind.DATE, Kind.GROUP, Kind.GROUP, Kind.QUESTION, Kind.QUESTION]
    answers = survey.rows.unpivot(["c4", "c5"])["value"].drop_nulls()
    assert len(answers) >= 1500
    assert answers.n_unique() > 0.8 * len(answers)


def test_only_the_sample_is_known_as_invented(tmp_path):
    other = tmp_path / sample_path().name
    other.write_bytes(sample_path().read_bytes() + b"2026-03-16,Campagne,35 ans,Des bus,Moins de taxes\n")
    assert is_sample(read_survey(sample_path()).checksum)
    assert not is_sample(read_survey(other).checksum)
