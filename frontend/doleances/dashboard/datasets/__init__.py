"""The data page: bring a file in, check how it was understood, and manage what is stored."""

from doleances.dashboard.datasets.page import install

__all__ = ["install"]
