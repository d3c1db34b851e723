"""Narrow a long memory to the sentences that a question's words lead to."""

from collections import defaultdict, deque
from collections.abc import Callable, Collection, Sequence

import numpy as np

from doleances.memnet.story import Words

type Lookup = Callable[[str], Sequence[int]]
"""The sentences that hold a word, oldest first."""

DEPTH = 3
"""The longest chain of names that is followed: Greg, then lion, then the other lion."""
PROBES = 4


def inverted_index(story: Sequence[Words]) -> Lookup:
    """Finds every sentence that holds the word."""
    postings: dict[str, list[int]] = defaultdict(list)
    for place, sentence in enumerate(story):
        for word in set(sentence):
            postings[word].append(place)
    return lambda word: postings.get(word, ())


def clustered_index(story: Sequence[Words]) -> Lookup:
    """Groups the sentences by spherical k-means, and searches only the clusters where the word weighs most."""
    from scipy.sparse import csr_array

    numbers: dict[str, int] = {}
    columns = [numbers.setdefault(word, len(numbers)) for sentence in story for word in dict.fromkeys(sentence)]
    rows = np.repeat(np.arange(len(story)), [len(set(sentence)) for sentence in story])
    rarity = np.log1p(len(story) / np.bincount(columns))
    vectors = csr_array((rarity[columns], (rows, columns)), dtype=np.float32)

    count = min(64, round(len(story) ** 0.5))
    centres = vectors[np.linspace(0, len(story) - 1, count).astype(int)]
    for _ in range(3):
        lengths = np.sqrt((centres * centres).sum(axis=1)) + 1e-9
        cluster = (vectors @ centres.T.toarray() / lengths).argmax(axis=1)
        centres = csr_array((np.ones(len(story), np.float32), (cluster, np.arange(len(story)))), (count, len(story)))
        centres = centres @ vectors
    weight = centres.toarray()

    def lookup(word: str) -> Sequence[int]:
        if word not in numbers:
            return ()
        nearest = np.argsort(-weight[:, numbers[word]])[:PROBES]
        return [place for place in np.flatnonzero(np.isin(cluster, nearest)).tolist() if word in story[place]]

    return lookup


NARROWINGS = {"index": inverted_index, "clusters": clustered_index}


def narrow(question: Words, story: Sequence[Words], lookup: Lookup, *, limit: int, plain: Collection[str]) -> list[int]:
    """The places of `limit` sentences at most, in story order.

    A walk starts from the question's words, and goes on by the words of the sentences that it keeps, newest first.
    Names lead before `plain` words, and rare words before common ones. Each word brings its newest sentences.
    """
    quota = limit // 4
    kept: set[int] = set()
    followed: set[str] = set()
    ahead = deque([(question, 1)])
    while ahead and len(kept) < limit:
        sentence, depth = ahead.popleft()
        found = {word: lookup(word) for word in sentence if word not in followed}
        followed.update(found)
        for word in sorted(found, key=lambda word: (word in plain, len(found[word]))):
            if word in plain and len(found[word]) > quota:
                continue
            for place in reversed(found[word][-quota:]):
                if place not in kept and len(kept) < limit:
                    kept.add(place)
                    if depth < DEPTH:
                        ahead.append((story[place], depth + 1))
                # The next sentence may go on with a pronoun.
                if depth == 1 and place + 1 < len(story) and story[place + 1][0] in plain and len(kept) < limit:
                    kept.add(place + 1)
    return sorted(kept)
