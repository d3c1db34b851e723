"""The built-in sample: an invented consultation, for a first look with no file at hand."""

from pathlib import Path

from doleances.files import checksum_of


def sample_path() -> Path:
    """The sample, as a CSV file. Its name says that it is invented, since that name follows it into reports."""
    return Path(__file__).with_name("exemple-invente.csv")


def is_sample(checksum: str) -> bool:
    """Whether a survey with this SHA-256 was read from the sample, so that a page can say that nobody wrote it."""
    return checksum == checksum_of(sample_path())
