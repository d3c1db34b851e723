"""Tell a pasted text from a thought that many people had, and a copy from an answer on the same subject.

Texts are lists of words, and are compared by the words that they share in the same order.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq
from rapidfuzz.fuzz import partial_ratio

FEWEST_WORDS = 10
FEWEST_CONTENT_WORDS = 5
"""Below either, people come to the same sentence on their own: "je ne suis pas prêt à payer plus d'impôts"."""
ALWAYS_ENOUGH_WORDS = 13
LONG = 20
"""From this many words, even a rough likeness does not come by chance."""
RESEMBLING = 0.7
MOST = 2 / 3


def pasted_core(seed: list[int], witnesses: list[list[int]], is_content: NDArray[np.bool_]) -> list[int] | None:
    """The text that `seed` and the witnesses that resemble it were copied from, if they were.

    Among copies, the words that most share are the original, and nearly every text holds it. Among answers that only
    agree they are a short phrase, or a sentence that few hit exactly, since each person words it their own way.
    """
    alike = [other for other in witnesses if LCSseq.similarity(seed, other) >= RESEMBLING * min(len(seed), len(other))]
    core = _shared_words(seed, alike)
    if len(core) < FEWEST_WORDS or (len(core) < ALWAYS_ENOUGH_WORDS and is_content[core].sum() < FEWEST_CONTENT_WORDS):
        return None
    is_copy = copies_core if len(core) >= LONG else _quotes_core
    return core if sum(is_copy(other, core) for other in alike) > len(alike) / 2 else None


def copies_core(words: list[int], core: list[int]) -> bool:
    """Whether a text holds `core`, whatever it adds. The longer the core, the less of it proves the copy."""
    return LCSseq.similarity(words, core) >= min(0.8 * len(core), 0.6 * len(core) + 5)


def _quotes_core(words: list[int], core: list[int]) -> bool:
    """Whether a text has `core` in one piece, with at most a tenth of its words changed."""
    needed = len(core) - round(len(core) / 10)
    return len(words) >= needed and round(len(core) * partial_ratio(core, words) / 100) >= needed


def _shared_words(seed: list[int], others: list[list[int]]) -> list[int]:
    """`seed`, less the words that most others lack, plus those that most have and its own author took out."""
    kept = [len(others)] * len(seed)
    added: Counter[tuple[int, int]] = Counter()
    for other in others:
        for edit in LCSseq.editops(seed, other):
            if edit.tag == "delete":
                kept[edit.src_pos] -= 1
            else:
                added[edit.src_pos, other[edit.dest_pos]] += 1
    words = [(place, word) for (place, word), count in added.items() if count > MOST * len(others)]
    words += [(place, word) for place, word in enumerate(seed) if kept[place] > MOST * len(others)]
    return [word for _, word in sorted(words, key=lambda placed: placed[0])]
