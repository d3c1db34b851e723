"""How many answers a view holds: in all, by theme, by ticked choice, by group and over time."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from doleances.explore.arrays import Mask, Numbers
from doleances.explore.checks import Check, check
from doleances.explore.corpus import STATUSES
from doleances.explore.explorer import View
from doleances.explore.groups import Grouping
from doleances.explore.selection import Selection
from doleances.explore.statistics import share_of
from doleances.workspace.answer_map import Status

CAMPAIGN_HEAVY = 0.1


@dataclass(frozen=True, kw_only=True)
class Totals:
    answers: int
    said: int
    """Those that say something, themed or not. Themes' shares are shares of these."""
    statuses: dict[Status, int]
    respondents: int | None
    """Distinct authors. Withheld from the public for a selection, where it could tie two answers together."""
    in_campaigns: int
    whole: int
    """All the question's answers, whatever the selection, but with each campaign counted once if it asks for that."""
    whole_said: int
    """Those of `whole` that say something."""
    blank: int
    """The file's rows that leave the question unanswered."""
    rejected: int
    """The file's rows that are left out because moderators rejected them."""


@dataclass(frozen=True, kw_only=True)
class ThemeCount:
    id: str
    name: str
    parent: str | None
    ticked: bool
    colour: int
    count: int
    base: int
    """The view's answers that say something."""
    share: float
    once: int
    """With each campaign counted once."""
    once_share: float
    campaign_heavy: bool
    """Over a tenth of it is campaign: show both counts."""
    yes: int | None
    no: int | None
    """With `yes`, how many members open with that word, if the question is answered that way."""
    check: Check | None
    """It is of the whole question, whatever the selection."""


@dataclass(frozen=True)
class ValueCount:
    value: str
    count: int
    base: int
    """All the view's answers."""
    share: float


@dataclass(frozen=True)
class PeriodCount:
    start: date
    end: date
    count: int


def totals(view: View) -> Totals:
    corpus, themes, weights = view.corpus, view.coding.themes, view.chosen.weights
    statuses = [int(np.count_nonzero(view.chosen.mask & (themes.answer_status == n))) for n in range(len(STATUSES))]
    rejected = 0 if view.explorer.keeps_rejected else int(corpus.survey.rows["rejected"].sum())
    whole = view.explorer.select(Selection(once=view.selection.once))
    return Totals(
        answers=len(view),
        said=view.base,
        statuses=dict(zip(STATUSES, statuses, strict=True)),
        respondents=int(np.count_nonzero(corpus.one_per_author(view.chosen.mask))) if view.can_break_down else None,
        in_campaigns=int(weights[view.coding.campaign_texts].sum()),
        whole=len(whole),
        whole_said=whole.base,
        blank=len(corpus.survey.rows) - rejected - len(corpus),
        rejected=rejected,
    )


def theme_counts(view: View) -> list[ThemeCount]:
    """Largest first, each top-level theme followed by its sub-themes. An answer counts in each of its themes."""
    themes, coding, corpus = view.coding.themes, view.coding, view.corpus
    counts = view.chosen.by_theme
    in_campaigns = once = np.zeros_like(counts)
    if len(coding.campaign_texts):
        copies = view.chosen.weights[coding.campaign_texts]
        first = corpus.first[coding.campaign_texts]
        kept = view.chosen.mask[first] & coding.counted_once[first]
        in_campaigns, once = coding.campaign_themes @ copies, coding.campaign_themes @ kept.astype(np.int32)
    once = counts - in_campaigns + once
    base, once_base = view.base, int(np.count_nonzero(view.said & coding.counted_once))
    opening = {word: themes.count(view.chosen.weights * texts).tolist() for word, texts in corpus.openings.items()}
    lines = [
        ThemeCount(
            id=theme.id,
            name=theme.name,
            parent=theme.parent,
            ticked=theme.ticked,
            colour=theme.colour,
            count=int(counts[number]),
            base=base,
            share=share_of(counts[number], base),
            once=int(once[number]),
            once_share=share_of(once[number], once_base),
            campaign_heavy=bool(
                in_campaigns[number] > CAMPAIGN_HEAVY * counts[number] and once[number] < counts[number]
            ),
            yes=opening["yes"][number] if opening else None,
            no=opening["no"][number] if opening else None,
            check=check(view.explorer, theme.id) if theme.id in coding.verdicts else None,
        )
        for number, theme in enumerate(themes.shown)
    ]
    return [lines[number] for number in themes.in_reading_order(counts)]


def choice_counts(view: View) -> list[ValueCount]:
    """How many answers tick each choice, alone or with others. No model comes into it."""
    return sorted(_value_counts(view.corpus.choices, view.chosen.mask), key=lambda each: -each.count)


def group_counts(view: View, key: str) -> list[ValueCount]:
    """In the same order whatever the selection: see `groups.by_column`."""
    view.check_breakdown(key)
    return _value_counts(view.corpus.grouping(key), view.chosen.mask)


def date_counts(view: View, key: str = "") -> list[PeriodCount]:
    """By day, week, month or year, as the span of the dates calls for. Answers with no date are left out."""
    view.check_breakdown()
    if not (key or view.corpus.dates):
        return []
    grouping, ends = view.corpus.periods[view.corpus.date_key(key)]
    counts: Numbers = grouping.count(view.chosen.mask)
    return [
        PeriodCount(date.fromisoformat(start), end, count)
        for start, end, count in zip(grouping.values, ends, counts.tolist(), strict=True)
    ]


def _value_counts(grouping: Grouping, chosen: Mask) -> list[ValueCount]:
    base = int(np.count_nonzero(chosen))
    counts = zip(grouping.values, grouping.count(chosen).tolist(), strict=True)
    return [ValueCount(value, count, base, share_of(count, base)) for value, count in counts]
