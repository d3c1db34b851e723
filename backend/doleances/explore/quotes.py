"""Typical quotes: answers that belong to a view, differ from one another and cover its range."""

from dataclasses import replace

import numpy as np

from doleances.explore.answers import Answer, clauses, describe
from doleances.explore.arrays import Numbers, Reals, find, lowest
from doleances.explore.concordance import roles_at, words_at
from doleances.explore.explorer import View
from doleances.text.spans import unroll
from doleances.text.tokens import Role

_CANDIDATES = 500
_WEIGHED = 30
"""How many quotes are picked one by one for what they add. Further ones follow by typicality."""
_QUOTABLE = (6, 35)
"""The lengths, in words, that read best as a quote."""


def typical_quotes(view: View, count: int = 5) -> list[Answer]:
    """Starred answers come first. There are fewer than `count` only if the view says fewer different things."""
    corpus, themes = view.corpus, view.coding.themes
    held = view.chosen.texts
    starred, saying = held[view.coding.starred[held]], held[themes.says[held]]
    texts = saying if len(saying) else held
    # A text's chance to be a candidate grows with its copies, but no campaign crowds the rest out.
    odds = corpus.lot[texts] / np.where(view.coding.campaign[texts] > 0, 1, view.chosen.weights[texts])
    ranked = _by_coverage(view, distinct_texts(view, texts[lowest(odds, _CANDIDATES)]), min(count, _WEIGHED))
    picked = distinct_texts(view, np.concatenate([starred[np.argsort(corpus.first[starred])], ranked]), len(starred))
    reach = _CANDIDATES
    while len(picked) < count and reach < len(texts):
        reach = max(4 * reach, 2 * count)
        picked = distinct_texts(view, np.concatenate([picked, texts[lowest(odds, reach)]]), len(starred))
    picked = picked[: max(count, 0)]
    quotes = describe(view, view.chosen.first[picked])
    if view.selection.q or not view.theme_ids:
        return quotes
    earned = (clauses(view, text, view.theme_ids)[0] for text in picked.tolist())
    return [replace(quote, highlights=((each.start, each.end),)) for quote, each in zip(quotes, earned, strict=True)]


def distinct_texts(view: View, texts: Numbers, keep: int = 0) -> Numbers:
    """Keep one text of a campaign, and one of those with the same words that matter. The first `keep` all stay."""
    tokens = view.corpus.map.tokens
    starts, ends = tokens.offsets[texts], tokens.offsets[texts + 1]
    _, places = unroll(starts, ends)
    meaty = np.where(roles_at(tokens, places) <= Role.NEGATION, words_at(tokens, places), -1)
    words = np.split(meaty, (ends - starts).cumsum())
    first: dict[object, int] = {}
    for place, (text, campaign) in enumerate(zip(texts.tolist(), view.coding.campaign[texts].tolist(), strict=True)):
        gist = campaign or frozenset(words[place].tolist()) - {-1} or view.corpus.written[text].casefold()
        first.setdefault(gist, place)
    return texts[sorted({*range(keep), *first.values()})]


def _by_coverage(view: View, texts: Numbers, count: int) -> Numbers:
    """Greedy facility location: each pick is the text closest to the most answers that no earlier pick is close to."""
    if not len(texts):
        return texts
    vectors = view.corpus.map.vectors[texts].astype(np.float32)
    closeness = np.maximum(vectors @ vectors.T, 0)
    weights = np.where(view.coding.campaign[texts] > 0, 1, np.sqrt(view.chosen.weights[texts])).astype(np.float32)
    merit = _readability(view.corpus.length[texts]) * _belonging(view, texts)
    # Left alone, coverage would go for the outliers, which are the likeliest mistakes.
    merit = merit * (closeness @ weights + 1e-3) ** 1.5
    typical = np.argsort(-merit, kind="stable")
    covered = np.zeros(len(texts), np.float32)
    picks: list[int] = []
    for _ in range(min(count, len(texts))):
        gains = (np.maximum(closeness - covered, 0) @ weights + 1e-3) * merit
        gains[picks] = -1
        picks.append(int(gains.argmax()))
        covered = np.maximum(covered, closeness[picks[-1]])
    return texts[list(dict.fromkeys([*picks, *typical.tolist()]))]


def _readability(length: Numbers) -> Reals:
    shortest, longest = _QUOTABLE
    words = np.maximum(length, 1)
    ease: Reals = np.minimum(np.sqrt(np.minimum(words / shortest, 1)), longest / words)
    return ease


def _belonging(view: View, texts: Numbers) -> Reals:
    """Favour the surer members of the selected themes, and those that are mostly about them."""
    themes = view.coding.themes
    belonging = np.full(len(texts), 0.01 if view.theme_ids else 1.0)
    for theme in filter(lambda theme: len(themes.members[theme]), view.theme_ids):
        lines, found = find(themes.texts(theme), texts)
        scores = themes.members[theme]["score"].to_numpy()[lines]
        sure = np.where(scores >= np.quantile(scores[found], 0.25) if found.any() else found, 1, 0.3)
        top = themes.by_id[themes.by_id[theme].parent or theme]
        is_main = themes.main[texts] == (themes.top.index(top) if top in themes.top else -1)
        belonging = np.maximum(belonging, found * sure * np.where(is_main, 1, 0.2))
    if not view.theme_ids:
        return belonging
    subjects = sum(find(themes.texts(theme.id), texts)[1] for theme in themes.top)
    focused: Reals = belonging / np.maximum(subjects, 1)
    return focused
