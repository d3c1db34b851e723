"""Gather near-copies around the text that they were copied from."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from doleances.campaigns.likeness import ALWAYS_ENOUGH_WORDS, FEWEST_WORDS, LONG, MOST, copies_core, pasted_core
from doleances.campaigns.signatures import Numbers, find_seeds, shortlist, sign
from doleances.campaigns.wording import Wordings, read_wordings
from doleances.text.tokens import Tokens

SMALLEST = 20
SMALLEST_IF_LONG = 10
WITNESSES = 30
"""How many answers are read to find what a group has in common."""
VERSIONS_SOUGHT = 200
"""Each campaign is compared with this many of the largest, which keeps that step linear."""


@dataclass(kw_only=True)
class Campaign:
    core: list[int]
    """The words that its copies have in common."""
    template: int
    texts: list[int]
    size: int


def find_campaigns(
    tokens: Tokens, copies: NDArray[np.integer], ticked: NDArray[np.bool_]
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """Find the campaigns among distinct texts, given how many answers each is and which are only ticked choices.

    Returns each text's campaign (0 for none, then from 1 by falling size) and each campaign's template, as a text.
    """
    wordings, weights = read_wordings(tokens, ticked), copies.astype(np.int64)
    smallest = smallest_campaign(int(weights.sum()), weights[wordings.lengths >= FEWEST_WORDS])
    campaigns = _drop_commonplaces(wordings, weights, _join_versions(list(_gather(wordings, weights, smallest))))
    numbers = np.zeros(len(weights), np.int32)
    for number, campaign in enumerate(campaigns, 1):
        numbers[campaign.texts] = number
    return numbers, np.array([campaign.template for campaign in campaigns], np.int32)


def smallest_campaign(answers: int, copies_of_long_texts: Numbers) -> int:
    """One answer in a thousand, kept between 10 and 20. More in a file where it is usual for a long text to repeat."""
    # The added single answers keep a file that holds little but one campaign from making that campaign usual.
    usual = np.median(np.concatenate([copies_of_long_texts, np.ones(50)]))
    return int(max(np.clip(answers / 1000, SMALLEST_IF_LONG, SMALLEST), 4 * usual))


def _gather(wordings: Wordings, copies: Numbers, smallest: int) -> Iterator[Campaign]:
    free = np.ones(len(copies), np.bool_)
    for seed, shortlisted in _suspects(wordings, copies, smallest):
        suspects = shortlisted[free[shortlisted]]
        if copies[suspects].sum() < smallest:
            continue
        campaign = _examine(wordings, copies, seed, suspects, smallest)
        if campaign and campaign.size >= smallest and (campaign.size >= SMALLEST or len(campaign.core) >= LONG):
            free[campaign.texts] = False
            yield campaign


def _suspects(wordings: Wordings, copies: Numbers, smallest: int) -> Iterator[tuple[int, Numbers]]:
    """Each text that may be an original, most likely first, with the texts that may be its copies."""
    lengths = wordings.lengths
    texts = np.flatnonzero(lengths >= FEWEST_WORDS - 2)  # A copy may have lost words.
    signatures = sign(wordings, texts)
    seeds = find_seeds(signatures, copies[texts], lengths[texts], followers=smallest / 5)
    seeds = seeds[lengths[texts[seeds]] >= FEWEST_WORDS]
    if not len(seeds):
        return
    place, listed = shortlist(signatures, seeds)
    bounds = np.searchsorted(place, np.arange(len(seeds) + 1))
    for index in np.flatnonzero(np.bincount(place, copies[texts[listed]]) >= smallest):
        yield texts[seeds[index]], texts[listed[bounds[index] : bounds[index + 1]]]


def _examine(wordings: Wordings, copies: Numbers, seed: int, suspects: Numbers, smallest: int) -> Campaign | None:
    running = copies[suspects].cumsum()
    witnesses = suspects[np.searchsorted(running, np.linspace(1, running[-1], WITNESSES))]
    core = pasted_core(wordings[seed], [wordings[text] for text in witnesses], wordings.is_content)
    # Exact copies speak for themselves, however many other answers happen to resemble them.
    if core is None and copies[seed] >= smallest and len(wordings[seed]) >= ALWAYS_ENOUGH_WORDS:
        core = wordings[seed]
    texts = [text for text in suspects.tolist() if copies_core(wordings[text], core)] if core else []
    if not (core and texts):
        return None
    template = min(texts, key=lambda text: (Indel.distance(wordings[text], core), -copies[text]))
    return Campaign(core=core, template=template, texts=texts, size=int(copies[texts].sum()))


def _join_versions(campaigns: list[Campaign]) -> list[Campaign]:
    """Organisers hand out a short text and a longer one that contains it. They make one campaign. Largest first."""
    joined: list[Campaign] = []
    for campaign in sorted(campaigns, key=lambda campaign: -campaign.size):
        for larger in joined[:VERSIONS_SOUGHT]:
            if copies_core(*sorted((campaign.core, larger.core), key=len, reverse=True)):
                larger.texts += campaign.texts
                larger.size += campaign.size
                break
        else:
            joined.append(campaign)
    return sorted(joined, key=lambda campaign: -campaign.size)


def _drop_commonplaces(wordings: Wordings, copies: Numbers, campaigns: list[Campaign]) -> list[Campaign]:
    """A short text must have a turn of phrase of its own: two words in a row that other answers seldom use."""
    pairs = {pair for campaign in campaigns if len(campaign.core) < LONG for pair in pairwise(campaign.core)}
    uses = wordings.count_pairs(pairs, copies)

    def stands_out(campaign: Campaign) -> bool:
        own: Counter[tuple[int, int]] = Counter()
        for text in campaign.texts:
            for pair in pairwise(wordings[text]):
                own[pair] += copies[text]
        return any(own[pair] > max(MOST * uses[pair], campaign.size / 2) for pair in pairwise(campaign.core))

    return [campaign for campaign in campaigns if len(campaign.core) >= LONG or stands_out(campaign)]
