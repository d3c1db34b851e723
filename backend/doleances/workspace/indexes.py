"""The forms in which a large map is stored, so that it opens at once and reads from its files only what it uses."""

import hashlib
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.tokens import Role, Tokens

_BATCH = 20_000


@dataclass(frozen=True, kw_only=True)
class WordIndex:
    starts: NDArray[np.int32]
    """Word `i` stands at `places[starts[i] : starts[i + 1]]`."""
    places: NDArray[np.int32]
    """Every token's number, by word and then in order."""
    lengths: NDArray[np.int32]
    """Each text's number of words."""

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        from scipy import sparse

        count = len(tokens.word)
        one_each = np.arange(count + 1, dtype=np.int32)
        by_token = sparse.csr_array((np.ones(count, np.bool_), tokens.word, one_each), (count, len(tokens.words)))
        by_word = by_token.tocsc()  # Transposing sorts the tokens by word in linear time.
        marks = np.flatnonzero(tokens.role >= Role.COMMA)
        lengths = np.diff(tokens.offsets - np.searchsorted(marks, tokens.offsets))
        return cls(starts=by_word.indptr, places=by_word.indices, lengths=lengths.astype(np.int32))


@dataclass(frozen=True, kw_only=True)
class PackedTexts:
    """Stands in for a series of texts, which Polars would have to read whole before it gave the first."""

    utf8: NDArray[np.uint8]
    offsets: NDArray[np.int64]
    """Text `i` is `utf8[offsets[i] : offsets[i + 1]]`."""
    fingerprints: NDArray[np.uint64]

    @classmethod
    def of(cls, texts: pl.Series) -> Self:
        offsets = np.append(0, texts.str.len_bytes().to_numpy().cumsum(dtype=np.int64))
        utf8 = np.empty(offsets[-1], np.uint8)
        for start in range(0, len(texts), _BATCH):
            joined = texts.slice(start, _BATCH).str.join("").cast(pl.Binary).item()
            utf8[offsets[start] : offsets[start] + len(joined)] = np.frombuffer(joined, np.uint8)
        return cls(utf8=utf8, offsets=offsets, fingerprints=fingerprints_of(texts))

    def __len__(self) -> int:
        return len(self.fingerprints)

    def __getitem__(self, text: int) -> str:
        return self.utf8[self.offsets[text] : self.offsets[text + 1]].tobytes().decode()

    def gather(self, texts: NDArray[np.integer]) -> pl.Series:
        utf8, parts = self.utf8.data, []
        for batch in np.array_split(texts, len(texts) // _BATCH + 1):
            spans = zip(self.offsets[batch].tolist(), self.offsets[batch + 1].tolist(), strict=True)
            parts.append(pl.Series("answer", [utf8[start:end].tobytes() for start, end in spans], pl.Binary))
        return pl.concat(parts).cast(pl.String)

    def contains(self, literal: str) -> NDArray[np.bool_]:
        """For each text, whether it has these very characters."""
        wanted, found = literal.encode(), np.zeros(len(self), np.bool_)
        for first in range(0, len(self), _BATCH):
            offsets = self.offsets[first : first + _BATCH + 1]
            places = np.flatnonzero(self.utf8[offsets[0] : offsets[-1]] == wanted[0]) + offsets[0]
            for step, byte in enumerate(wanted):
                places = places[self.utf8.take(places + step, mode="clip") == byte]
            texts = np.searchsorted(offsets, places, "right") - 1
            found[first + texts[places + len(wanted) <= offsets[texts + 1]]] = True
        return found

    def hash(self) -> pl.Series:
        return pl.Series(self.fingerprints)


@dataclass(frozen=True, kw_only=True)
class Members:
    """A map's memberships, by theme and then by text."""

    starts: NDArray[np.int64]
    """Theme `i` has lines `starts[i]` to `starts[i + 1]`."""
    columns: dict[str, NDArray[np.number]]
    """`text`, `start`, `end`, `score` and `rank`, which is the line's place among the memberships."""

    @classmethod
    def of(cls, memberships: pl.DataFrame, themes: int) -> Self:
        theme = memberships["theme"].cast(pl.UInt16).to_numpy()
        rank = np.argsort(theme, kind="stable")
        kinds = {"text": np.int32, "start": np.int32, "end": np.int32, "score": np.float32}
        columns = {name: np.asarray(memberships[name], kind)[rank] for name, kind in kinds.items()}
        starts = np.append(0, np.bincount(theme, minlength=themes).cumsum())
        return cls(starts=starts, columns={**columns, "rank": rank.astype(np.int32)})

    def frames(self) -> list[pl.DataFrame]:
        """One for each theme."""
        lines = pl.DataFrame(self.columns)
        return [lines.slice(start, end - start) for start, end in pairwise(self.starts.tolist())]


def fingerprints_of(texts: pl.Series) -> NDArray[np.uint64]:
    """What stored corrections know each text by. It must never change."""
    digests = (hashlib.blake2b(text, digest_size=8).digest() for text in texts.cast(pl.Binary))
    return np.fromiter(digests, "V8", len(texts)).view("<u8")
