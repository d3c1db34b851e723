"""Read a survey export as people have it, and understand its columns."""

from doleances.reading.picking import pick_column
from doleances.reading.reader import read_survey
from doleances.reading.survey import Column, Kind, Survey

__all__ = ["Column", "Kind", "Survey", "pick_column", "read_survey"]
