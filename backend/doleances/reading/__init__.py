"""Read a survey export as people have it, and understand its columns."""

from doleances.reading.picking import pick_column, pick_question
from doleances.reading.reader import Outline, inspect_file, read_survey
from doleances.reading.survey import Column, Kind, Survey

__all__ = ["Column", "Kind", "Outline", "Survey", "inspect_file", "pick_column", "pick_question", "read_survey"]
