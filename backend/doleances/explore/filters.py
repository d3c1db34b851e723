"""Turn a selection into the answers that it keeps."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property, reduce
from operator import or_

import numpy as np

from doleances.errors import NotFoundError
from doleances.explore.arrays import Mask, Numbers, first_of_each, mask_of
from doleances.explore.coding import Coding
from doleances.explore.corpus import STATUSES, Corpus
from doleances.explore.groups import SMALLEST_GROUP, Grouping
from doleances.explore.lasso import enclosed
from doleances.explore.selection import Selection
from doleances.explore.themes import Themes


@dataclass(frozen=True, eq=False)
class Chosen:
    """The answers that a selection keeps."""

    themes: Themes
    mask: Mask

    @cached_property
    def answers(self) -> Numbers:
        return np.flatnonzero(self.mask)

    @cached_property
    def weights(self) -> Numbers:
        """How many copies of each text are kept."""
        corpus = self.themes.corpus
        weights = self.mask[corpus.first].astype(np.int32)
        np.add.at(weights, corpus.text[self._later_copies], np.int32(1))
        return weights

    @cached_property
    def texts(self) -> Numbers:
        """Those with a copy that is kept."""
        return np.flatnonzero(self.weights > 0)

    @cached_property
    def first(self) -> Numbers:
        """Each text's first answer among those kept, or else its first of all."""
        corpus, later = self.themes.corpus, self._later_copies
        later = later[~self.mask[corpus.first[corpus.text[later]]]]
        if not len(later):
            return corpus.first
        first = first_of_each(corpus.text[later], later, len(corpus.first))
        return np.where(first < 0, corpus.first, first)

    @cached_property
    def by_theme(self) -> Numbers:
        """How many of them each shown theme holds."""
        return self.themes.count(self.weights)

    @property
    def _later_copies(self) -> Numbers:
        copies = self.themes.corpus.later_copies
        return copies[self.mask[copies]]


def choose(coding: Coding, selection: Selection) -> Chosen:
    corpus = coding.themes.corpus
    texts = np.ones(len(corpus.written), np.bool_)
    for passed in _by_text(coding, selection):
        texts &= passed
    mask = texts.take(corpus.text)
    for passed in _by_answer(coding, selection):
        mask &= passed
    return Chosen(coding.themes, mask)


def _by_text(coding: Coding, selection: Selection) -> Iterator[Mask]:
    themes, corpus = coding.themes, coding.themes.corpus
    if selection.q:
        yield corpus.search.texts(selection.q)
    if selection.themes:
        yield reduce(or_, map(themes.holds, {themes.pick(theme).id for theme in selection.themes}))
    if selection.statuses:
        yield np.array([status in selection.statuses for status in STATUSES])[themes.status]
    if selection.min_words is not None:
        yield corpus.length >= selection.min_words
    if selection.max_words is not None:
        yield corpus.length <= selection.max_words
    if selection.lasso:
        order, x, y = corpus.by_height
        yield mask_of(order[enclosed(selection.lasso, x, y)], len(order))
    if selection.campaign is not None:
        yield corpus.campaign == corpus.known_campaign(selection.campaign)
    if selection.minority is not None:
        yield mask_of(_island(corpus, selection.minority), len(corpus.written))
    if selection.starred:
        yield coding.starred


def _by_answer(coding: Coding, selection: Selection) -> Iterator[Mask]:
    corpus = coding.themes.corpus
    if selection.choices:
        yield _having(corpus.choices, list(selection.choices), "There is no ticked choice “{}” in this question.")
    for key in dict(selection.groups):
        values = [value for each, value in selection.groups if each == key]
        missing = (
            f"There is no group “{{}}” of {SMALLEST_GROUP} respondents or more in this question: remove that filter."
        )
        yield _having(corpus.grouping(key), values, missing)
    if selection.since or selection.until:
        days = corpus.days[corpus.date_key(selection.date_column)]
        yield days.is_between(selection.since or date.min, selection.until or date.max).fill_null(False).to_numpy()
    if selection.repeats:
        yield corpus.repeated
    if selection.once:
        yield coding.counted_once


def _having(grouping: Grouping, values: list[str], missing: str) -> Mask:
    for value in values:
        if value not in grouping.values:
            raise NotFoundError(missing.format(value))
    return grouping.having(values)


def _island(corpus: Corpus, number: int) -> Numbers:
    if not 1 <= number <= len(corpus.islands):
        raise NotFoundError(f"There is no minority view {number}: pick one in the list.")
    return corpus.islands[number - 1].texts
