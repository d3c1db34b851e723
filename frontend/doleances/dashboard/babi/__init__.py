"""The bAbI page: write a story, ask a memory network, and see which facts it used."""

from doleances.dashboard.babi.page import install

__all__ = ["install"]
