"""Work out in the background what a large map's first search, filter and comparison would otherwise wait for."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from doleances.errors import DoleancesError
from doleances.explore.comparisons import differences
from doleances.explore.explorer import Explorer
from doleances.explore.places import label_anchors

WORTH_IT_FROM = 5_000
"""In answers."""
FORESEEN = (DoleancesError, OSError)
"""Ignored in the background: the request that needs the same work will report them."""
_QUIET = 1.5
"""In seconds. Work that can wait starts only after so long without a request, which it would slow."""
_FIRST_QUIET = 10
"""Longer when a map has just been loaded, since a browser is probably on its way."""

type Step = Callable[[Explorer], object]

_AT_ONCE: tuple[Step, ...] = (
    lambda explorer: explorer.corpus.search.highlights("a", explorer.corpus.text[:1]),
    lambda explorer: label_anchors(explorer.select()),
    lambda explorer: explorer.corpus.by_height,
    lambda explorer: explorer.corpus.days,
    lambda explorer: [explorer.corpus.grouping(group.key) for group in explorer.groups],
    lambda explorer: explorer.public or explorer.other_answers(),
)
_WHEN_QUIET: tuple[Step, ...] = (
    lambda explorer: explorer.corpus.search.concordance.starting_with("a"),
    lambda explorer: differences(explorer.select()),
    lambda explorer: explorer.corpus.periods,
    lambda explorer: explorer.public or explorer.corpus.by_fingerprint,
    lambda explorer: explorer.corpus.vectors,
    lambda explorer: explorer.corpus.islands,
)


class Warmer:
    """Looks after the map last opened, and gives up on the one before."""

    def __init__(self) -> None:
        self._latest = ""
        self._quiet_from = 0.0

    def note_request(self) -> None:
        self._quiet_from = time.monotonic() + _QUIET

    def start(self, explorer: Explorer) -> None:
        if len(explorer.corpus) >= WORTH_IT_FROM:
            self._latest, self._quiet_from = explorer.version, time.monotonic() + _FIRST_QUIET
            Thread(target=self._warm, args=[explorer], daemon=True).start()

    def _warm(self, explorer: Explorer) -> None:
        version = explorer.version
        for step in (*_AT_ONCE, *_WHEN_QUIET):
            while step in _WHEN_QUIET and self._latest == version and time.monotonic() < self._quiet_from:
                time.sleep(_QUIET / 10)
            if self._latest != version:
                return
            with suppress(*FORESEEN):
                step(explorer)
