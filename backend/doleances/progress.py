"""How long work tells its caller where it stands. The backend never prints."""

from collections.abc import Callable

type Progress = Callable[[str, float], None]
"""Called with the step under way and the share of the whole job that is done, from 0 to 1."""


def silent(step: str, done: float) -> None:
    """Report nothing."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a step that takes the job from `start` to `end`."""
    return lambda step, done: progress(step, start + (end - start) * done)
