"""Work out in the background what a large map's first search, filter and comparison would otherwise wait for."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from threading import Event, Thread

from doleances.errors import DoleancesError
from doleances.explore.comparisons import differences
from doleances.explore.explorer import Explorer

WORTH_IT_FROM = 5_000
"""In answers."""
FORESEEN = (DoleancesError, OSError)
"""Ignored in the background: the request that needs the same work will report them."""
_DELAY = 0.5
"""In seconds: the page's first drawing comes first."""


class Warmer:
    """Looks after the map last opened, and gives up on the one before."""

    def __init__(self) -> None:
        self._superseded = Event()

    def start(self, explorer: Explorer) -> None:
        if len(explorer.corpus) >= WORTH_IT_FROM:
            self._superseded.set()
            self._superseded = Event()
            Thread(target=_warm, args=(explorer, self._superseded), daemon=True).start()


def _warm(explorer: Explorer, superseded: Event) -> None:
    superseded.wait(_DELAY)
    for step in _steps(explorer):
        if superseded.is_set():
            return
        with suppress(*FORESEEN):
            step()


def _steps(explorer: Explorer) -> Iterator[Callable[[], object]]:
    """In the order that they are likely to be needed."""
    corpus = explorer.corpus
    yield lambda: corpus.by_height
    yield lambda: corpus.search.texts("a")
    yield lambda: corpus.search.texts("a*")
    yield lambda: corpus.length
    yield lambda: differences(explorer.select())
    yield lambda: corpus.vectors
    yield lambda: corpus.islands
    if not explorer.public:
        yield lambda: corpus.by_fingerprint
