"""One map with its corrections applied, and views of it. Every count is a function of a view."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from doleances.explore import privacy
from doleances.explore.arrays import Mask
from doleances.explore.coding import Coding
from doleances.explore.corpus import Corpus
from doleances.explore.filters import Chosen, choose
from doleances.explore.groups import Dimension
from doleances.explore.memo import Memo
from doleances.explore.selection import Selection
from doleances.explore.themes import Theme
from doleances.reading.survey import Survey
from doleances.workspace.answer_map import AnswerMap
from doleances.workspace.records import MapInfo

_KEPT_VIEWS = 8


@dataclass(frozen=True, eq=False, kw_only=True)
class Explorer:
    """Never changes, so threads can share it. Ask `Explorers` again to see a correction or a rebuild."""

    info: MapInfo
    version: str
    """Changes with each rebuild and each correction."""
    keeps_rejected: bool
    """Rows that moderators rejected are among the answers."""
    coding: Coding = field(repr=False)
    other_answers: Callable[[], Survey] = field(repr=False)
    """Loads the survey's other questions."""
    _chosen: Memo[Chosen] = field(default_factory=lambda: Memo(_KEPT_VIEWS), repr=False)

    def select(self, selection: Selection | None = None) -> View:
        """Everything, by default."""
        wanted = Selection() if selection is None else selection
        if self.public:
            privacy.check_selection(wanted)
        return View(self, wanted, self._chosen.get(wanted, lambda: choose(self.coding, wanted)))

    def theme(self, wanted: str) -> Theme:
        """By id or by name."""
        return self.coding.themes.pick(wanted)

    @property
    def corpus(self) -> Corpus:
        return self.coding.themes.corpus

    @property
    def id(self) -> str:
        return self.info.id

    @property
    def question(self) -> str:
        """For display. `title` is the column's, as in the file."""
        return self.info.column.label

    @property
    def title(self) -> str:
        return self.info.column.title

    @property
    def public(self) -> bool:
        return self.corpus.public

    @property
    def survey(self) -> Survey:
        """Its rows have the groups and dates, but not the questions."""
        return self.corpus.survey

    @property
    def map(self) -> AnswerMap:
        """As built: no correction is in it."""
        return self.corpus.map

    @property
    def themes(self) -> tuple[Theme, ...]:
        """Hidden ones included."""
        return tuple(self.coding.themes.by_id.values())

    @property
    def groups(self) -> tuple[Dimension, ...]:
        return self.corpus.groups

    @property
    def dates(self) -> tuple[Dimension, ...]:
        return self.corpus.dates

    @cached_property
    def bounds(self) -> tuple[float, float, float, float]:
        """The left, bottom, right and top of the map."""
        x, y = self.corpus.x, self.corpus.y
        return float(np.min(x)), float(np.min(y)), float(np.max(x)), float(np.max(y))


@dataclass(frozen=True, eq=False)
class View:
    """The answers that a selection keeps in one map."""

    explorer: Explorer
    selection: Selection
    chosen: Chosen = field(repr=False)

    def __len__(self) -> int:
        return len(self.chosen.answers)

    @property
    def corpus(self) -> Corpus:
        return self.explorer.corpus

    @property
    def coding(self) -> Coding:
        return self.explorer.coding

    @cached_property
    def said(self) -> Mask:
        """The answers that are kept and say something."""
        return self.chosen.mask & self.coding.themes.answer_says

    @property
    def base(self) -> int:
        """How many they are: what a theme's share is a share of."""
        return int(np.count_nonzero(self.said))

    @property
    def theme_ids(self) -> list[str]:
        """The selected themes, even if the selection gives their names."""
        return [self.explorer.theme(theme).id for theme in self.selection.themes]

    @property
    def can_break_down(self) -> bool:
        """Whether it may be counted by group, by date or against another question."""
        return not self.explorer.public or privacy.can_break_down(self.selection)

    def check_breakdown(self, key: str = "") -> None:
        if self.explorer.public:
            privacy.check_breakdown(self.selection, key)
