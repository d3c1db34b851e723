"""Narrow a long memory to the sentences that a question's words lead to."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Sequence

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
    """The places of `limit` sentences at most, in story order. `plain` words are those that are not names."""
    kept: set[int] = set()
    for place in _walk(question, story, lookup, limit // 4, plain):
        kept.add(place)
        if len(kept) == limit:
            break
    return sorted(kept)


def _walk(question: Words, story: Sequence[Words], lookup: Lookup, quota: int, plain: Collection[str]) -> Iterator[int]:
    """From the question's words to their sentences, and on by the words of those, newest first.

    Names lead before plain words, and rare words before common ones. A word brings its newest sentences, and those
    just before the one that led to it: a thing lies where its holder was when putting it down.
    """
    followed: set[str] = set()
    ahead = deque([(question, len(story), 1)])
    while ahead:
        sentence, start, depth = ahead.popleft()
        found = {word: lookup(word) for word in sentence if word not in followed}
        followed.update(found)
        for word in sorted(found, key=lambda word: (word in plain, len(found[word]))):
            places = found[word]
            if word in plain and len(places) > quota:
                continue
            before = bisect_left(places, start)
            for place in sorted({*places[-quota:], *places[max(0, before - quota // 2) : before]}, reverse=True):
                yield place
                if depth < DEPTH:
                    ahead.append((story[place], place, depth + 1))
                # The next sentence may go on with a pronoun.
                if depth == 1 and place + 1 < len(story) and story[place + 1][0] in plain:
                    yield place + 1
