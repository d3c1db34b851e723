"""The map page: filters on the left, the map or a table in the middle, answers to read on the right."""

from doleances.dashboard.map_page.callbacks import install

__all__ = ["install"]
