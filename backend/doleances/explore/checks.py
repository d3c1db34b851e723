"""Check a theme's count: the analyst judges answers drawn at random, inside the theme and outside it."""

from dataclasses import dataclass

import numpy as np

from doleances.explore.answers import Answer, describe
from doleances.explore.arrays import Mask
from doleances.explore.explorer import Explorer
from doleances.explore.records import Verdict, digest
from doleances.explore.statistics import stratified_share

ENOUGH = 60
_ROUND = 3
"""One draw in three is a member. Most of the doubt lies outside the theme, where most answers are."""


@dataclass(frozen=True, kw_only=True)
class Check:
    """A theme's share of all the answers that say something, corrected by the analyst's verdicts."""

    judged: int
    share: float
    low: float
    high: float
    precision: float | None
    """The share of the judged members that fit."""
    enough: bool
    """`ENOUGH` answers are judged, or all there are. Judging more still narrows the interval."""
    stale: bool
    """The theme or the answers have changed since. Judging again starts a new check."""


def check(explorer: Explorer, theme: str) -> Check | None:
    """None until a member and another answer have both been judged."""
    theme = explorer.theme(theme).id
    verdicts = explorer.coding.verdicts.get(theme, ())
    if not verdicts:
        return None
    last = verdicts[-1]
    inside, outside = ([each.fits for each in verdicts if each.member is member] for member in (True, False))
    if (last.members and not inside) or (last.others and not outside):
        return None
    share, low, high = stratified_share(
        [(last.members, len(inside), sum(inside)), (last.others, len(outside), sum(outside))]
    )
    return Check(
        judged=len(verdicts),
        share=share,
        low=low,
        high=high,
        precision=sum(inside) / len(inside) if inside else None,
        enough=len(verdicts) >= min(ENOUGH, last.members + last.others),
        stale=last.state != _state(explorer, theme),
    )


def judged(explorer: Explorer, theme: str) -> int:
    """How many answers have been judged since the theme last changed."""
    return len(_current(explorer, explorer.theme(theme).id))


def next_to_judge(explorer: Explorer, theme: str) -> Answer | None:
    """The same answer until it is judged, and None once all are. Show its text alone: its themes would sway."""
    draw = next_draw(explorer, theme)
    return describe(explorer.select(), np.array([draw[0]]))[0] if draw else None


def next_draw(explorer: Explorer, theme: str) -> tuple[int, Verdict] | None:
    """The answer to judge, and its verdict but for `fits`."""
    theme = explorer.theme(theme).id
    state, earlier = _state(explorer, theme), _current(explorer, theme)
    inside, outside = (np.flatnonzero(texts[explorer.corpus.text]) for texts in _strata(explorer, theme))
    drawn = sum(each.member for each in earlier), sum(not each.member for each in earlier)
    if drawn == (len(inside), len(outside)):
        return None
    seed = list(state.encode())
    turn = np.random.default_rng([*seed, len(earlier) // _ROUND + 1]).integers(_ROUND) == len(earlier) % _ROUND
    member = bool(drawn[1] == len(outside) or (turn and drawn[0] < len(inside)))
    pool, taken = (inside, drawn[0]) if member else (outside, drawn[1])
    answer = int(np.random.default_rng(seed).permutation(pool)[taken])
    return answer, Verdict(member=member, fits=False, members=len(inside), others=len(outside), state=state)


def _current(explorer: Explorer, theme: str) -> list[Verdict]:
    verdicts = explorer.coding.verdicts.get(theme, ())
    return list(verdicts) if verdicts and verdicts[-1].state == _state(explorer, theme) else []


def _strata(explorer: Explorer, theme: str) -> tuple[Mask, Mask]:
    themes = explorer.coding.themes
    members = themes.holds(theme)
    return themes.says & members, themes.says & ~members


def _state(explorer: Explorer, theme: str) -> str:
    themes = explorer.coding.themes
    return f"{digest(explorer.corpus, themes.texts(theme))}-{np.count_nonzero(themes.answer_says)}"
