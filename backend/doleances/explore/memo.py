"""A bounded cache for threads. Unlike `functools.lru_cache`, it computes a value once however many ask at once."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from threading import Lock


@dataclass
class _Entry[Value]:
    version: object
    weight: int
    value: Value | None = None
    computing: Lock = field(default_factory=Lock)


class Memo[Value]:
    """Keeps the values last used, up to a total weight. The very last is kept whatever it weighs."""

    def __init__(self, limit: int = 1) -> None:
        self._limit = limit
        self._entries: OrderedDict[Hashable, _Entry[Value]] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable, compute: Callable[[], Value], *, version: object = None, weight: int = 1) -> Value:
        """The value under `key`, computed if there is none or it is of another version."""
        with self._lock:
            entry = self._entries.pop(key, None)
            if entry is None or entry.version != version:
                entry = _Entry(version, weight)
            total = weight + sum(kept.weight for kept in self._entries.values())
            while total > self._limit and self._entries:
                total -= self._entries.popitem(last=False)[1].weight
            self._entries[key] = entry
        with entry.computing:
            if entry.value is None:
                entry.value = compute()
            return entry.value

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._entries.pop(key, None)
