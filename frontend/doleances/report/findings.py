"""What the report says about one question. Every figure comes from `explore`."""

from collections import Counter
from dataclasses import dataclass

from doleances import explore
from doleances.dashboard.naming import change_in_words
from doleances.explore import Answer, Explorer, Selection, ThemeCount
from doleances.workspace.records import DataSet

QUOTES = 3
LONGEST_QUOTE = 320
MOST_STARRED = 100


@dataclass(frozen=True)
class Quote:
    """An answer, or an excerpt of a long one, cut around the words that earned its theme."""

    before: str
    earned: str
    after: str


@dataclass(frozen=True, kw_only=True)
class Theme:
    counts: ThemeCount
    subthemes: list[ThemeCount]
    quotes: list[Quote]


@dataclass(frozen=True, kw_only=True)
class Findings:
    explorer: Explorer
    dataset: DataSet
    totals: explore.Totals
    themes: list[Theme]
    choices: list[explore.ValueCount]
    starred: list[Answer]
    differences: list[explore.Difference]
    campaigns: list[explore.Campaign]
    repeats: explore.Repeats
    minorities: list[explore.Minority]
    corrections: Counter[str]
    """In words, oldest first, with how many times each was made."""


def gather(explorer: Explorer, dataset: DataSet) -> Findings:
    view = explorer.select()
    counts = [theme for theme in explore.theme_counts(view) if theme.count]
    starred = explore.list_answers(explorer.select(Selection(starred=True)), limit=MOST_STARRED, distinct=True)
    return Findings(
        explorer=explorer,
        dataset=dataset,
        totals=explore.totals(view),
        themes=[_theme(explorer, theme, counts) for theme in counts if theme.parent is None],
        choices=explore.choice_counts(view),
        starred=list(starred.items),
        differences=explore.differences(view),
        campaigns=explore.list_campaigns(view),
        repeats=explore.repeat_submissions(view),
        minorities=explore.minority_views(view),
        corrections=Counter(map(change_in_words, explore.history(explorer))),
    )


def excerpt(text: str, earned: tuple[int, int] = (0, 0), *, longest: int = LONGEST_QUOTE) -> Quote:
    """At most about `longest` characters, cut between words. Each cut is marked, as a quote's must be."""
    start, end = earned
    first = max(0, min(start - max(longest - (end - start), 0) // 2, len(text) - longest))
    last = min(len(text), first + longest)
    if first:
        first = text.find(" ", first, start) + 1 or first
    if last < len(text):
        last = max(text.rfind(" ", min(end, last - 40), last), 0) or last
    end = min(end, last)
    return Quote(
        "[…] " * (first > 0) + text[first:start], text[start:end], text[end:last] + " […]" * (last < len(text))
    )


def _theme(explorer: Explorer, theme: ThemeCount, counts: list[ThemeCount]) -> Theme:
    # A ticked choice is in the questionnaire's words, not the respondents'.
    quotes = [] if theme.ticked else explore.typical_quotes(explorer.select(Selection(themes=(theme.id,))), QUOTES)
    return Theme(
        counts=theme,
        subthemes=[each for each in counts if each.parent == theme.id],
        quotes=[excerpt(quote.answer, quote.highlights[0]) for quote in quotes],
    )
