"""Answers for those who have no file: the built-in sample here, and the Grand Débat's files in `official`."""

from doleances.sources.sample import is_sample, sample_path

__all__ = ["is_sample", "sample_path"]
