"""What a build makes of one question."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Protocol, Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.settings import Settings
from doleances.text.tokens import Tokens
from doleances.workspace.indexes import Members, PackedTexts, WordIndex

PACKED_FROM = 5_000_000
"""In tokens. A smaller map opens quickly as it is, and its build is spared the work."""


class Status(StrEnum):
    THEMED = "themed"
    NO_THEME = "no theme"
    NOTHING_TO_SAY = "nothing to say"
    NOT_CONCERNED = "not concerned"
    SEE_ABOVE = "see above"


@dataclass(frozen=True, kw_only=True)
class AnswerMap:
    """A `text` number is a line of `texts`. Copies share one, so counts come from `rows`.

    The fields are described as a build makes them. `as_stored` says how a large map differs once it is stored.
    """

    settings: Settings
    """With the language filled in."""
    notices: tuple[str, ...]
    rows: pl.DataFrame
    """`row` (as in the survey) and `text`, for each answer that is mapped, in the file's order."""
    texts: pl.DataFrame
    """`answer`, `copies`, `x`, `y`, `status` (a `Status`), `opening` ("yes", "no" or null; all null unless the
    question is mostly answered that way) and `campaign` (a number in `campaigns`, or null)."""
    tokens: Tokens
    themes: pl.DataFrame
    """`theme` (its line number), `parent` (null at the top), `name` (unique), `ticked` (it is a ticked choice)."""
    memberships: pl.DataFrame
    """`text`, `theme`, `start` and `end` (the text's tokens that earned it), `score`. One line a text and theme, at
    both levels, sorted by text and then strongest first. A member of a sub-theme is a member of its parent."""
    campaigns: pl.DataFrame
    """`campaign` (from 1, largest first) and `template` (the text that stands for it)."""
    acronyms: pl.DataFrame
    """`short` and `long`, as written: "IR" and "impôt sur le revenu"."""
    vectors: NDArray[np.float16]
    """Each text's principal components, of length 1."""
    fitted: dict[str, NDArray[np.float32]]
    """What the encoder learned from these answers, the PCA included, to place new text among `vectors`."""
    index: WordIndex | None = None
    packed: PackedTexts | None = None
    members: Members | None = None

    @property
    def written(self) -> pl.Series | PackedTexts:
        """Each text, whether or not the map is packed."""
        return self.packed or self.texts["answer"]

    def as_stored(self) -> Self:
        """A large map gets its `index`. Its `answer` column moves to `packed`, and its `memberships` to `members`."""
        if len(self.tokens.form) < PACKED_FROM or self.packed:
            return self
        return replace(
            self,
            index=WordIndex.of(self.tokens),
            packed=PackedTexts.of(self.texts["answer"]),
            members=Members.of(self.memberships, len(self.themes)),
            texts=self.texts.drop("answer").cast({"status": pl.Enum(Status), "opening": pl.Enum(["yes", "no"])}),
            memberships=self.memberships.clear(),
        )


class QueryReader(Protocol):
    """Reads a query as a map's answers were read."""

    def words(self, query: str) -> list[list[int]]:
        """For each word of the query, the lines of `tokens.words` that it matches: none if no answer has it."""

    def vector(self, query: str) -> NDArray[np.float32]:
        """The query's place among the map's `vectors`."""
