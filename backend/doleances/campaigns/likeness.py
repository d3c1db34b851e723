"""Tell a pasted text from a thought that many people had, and a copy from an answer on the same subject.

Texts are lists of words, and are compared by the words that they share in the same order.
"""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import LCSseq

FEWEST_WORDS = 10
FEWEST_CONTENT_WORDS = 6
"""Below either, people come to the same sentence on their own: "je ne suis pas prêt à payer plus d'impôts"."""
ALWAYS_ENOUGH_WORDS = 14
RESEMBLING = 0.7
MOST = 2 / 3


def pasted_core(seed: list[int], witnesses: list[list[int]], is_content: NDArray[np.bool_]) -> list[int] | None:
    """The text that `seed` and the witnesses that resemble it were copied from, if they were.

    Among copies, the words that most share are the original, and nearly every text holds it. Among answers that only
    agree they are a short phrase, or a sentence that as many miss as hit, since each person words it their own way.
    """
    alike = [other for other in witnesses if LCSseq.similarity(seed, other) >= RESEMBLING * min(len(seed), len(other))]
    support = np.zeros(len(seed))
    for other in alike:
        for block in LCSseq.editops(seed, other).as_matching_blocks():
            support[block.a : block.a + block.size] += 1
    core = [word for word, count in zip(seed, support, strict=True) if count > MOST * len(alike)]
    if _is_distinctive(core, is_content) and sum(copies_core(other, core) for other in alike) > MOST * len(alike):
        return core
    return None


def _is_distinctive(words: list[int], is_content: NDArray[np.bool_]) -> bool:
    """Whether a text is too long for many people to have written it without copying."""
    if len(words) >= ALWAYS_ENOUGH_WORDS:
        return True
    return len(words) >= FEWEST_WORDS and int(is_content[words].sum()) >= FEWEST_CONTENT_WORDS


def copies_core(words: list[int], core: list[int]) -> bool:
    """Whether a text holds `core`, whatever it adds. The longer the core, the less of it proves the copy."""
    needed = min(len(core) - 2, 0.85 * len(core), 0.6 * len(core) + 5)
    return LCSseq.similarity(words, core) >= needed
