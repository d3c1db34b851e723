"""Find the texts that match a search, and the characters to light up in them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from doleances.explore.arrays import Mask, Numbers
from doleances.explore.concordance import Concordance, Pattern, texts_at
from doleances.explore.memo import Memo
from doleances.explore.query import Term, parse
from doleances.text.splitting import FULL_STOPS
from doleances.workspace.answer_map import AnswerMap, QueryReader
from doleances.workspace.indexes import PackedTexts, WordIndex

type Span = tuple[int, int]
"""Where some characters start and end."""


@dataclass(frozen=True)
class _Found:
    texts: Mask
    lit: list[Pattern | str]


class Search:
    """One map's search. The concordance and the query reader are made when first needed."""

    def __init__(self, answer_map: AnswerMap, make_reader: Callable[[AnswerMap], QueryReader]) -> None:
        self._map = answer_map
        self._answers = answer_map.written
        self._make_reader = make_reader
        self._reader: Memo[QueryReader] = Memo()
        self._concordance: Memo[Concordance] = Memo()
        self._found: Memo[_Found] = Memo(16)
        self._words: Memo[list[list[int]]] = Memo(500)

    @property
    def reader(self) -> QueryReader:
        return self._reader.get(None, lambda: self._make_reader(self._map))

    @property
    def concordance(self) -> Concordance:
        tokens = self._map.tokens
        return self._concordance.get(None, lambda: Concordance(tokens, self._map.index or WordIndex.of(tokens)))

    def texts(self, q: str) -> Mask:
        """For each text, whether it matches."""
        return self._find(q).texts

    def highlights(self, q: str, texts: Numbers) -> dict[int, tuple[Span, ...]]:
        """The hits in each of a few texts that has any: in order, and never overlapping."""
        if not q:
            return {}
        tokens = self._map.tokens
        spans: dict[int, list[Span]] = defaultdict(list)
        characters: dict[int, list[Span]] = {}
        for pattern in self._find(q).lit:
            if isinstance(pattern, str):
                for text in texts.tolist():
                    spans[text] += (found.span() for found in re.finditer(re.escape(pattern), self._answers[text]))
                continue
            firsts, lasts = self.concordance.spans(pattern, texts)
            for text, first, last in zip(texts_at(tokens, firsts).tolist(), firsts, lasts, strict=True):
                if text not in characters:
                    characters[text] = tokens.characters(text, self._answers[text])
                offset = tokens.offsets[text]
                spans[text].append((characters[text][first - offset][0], characters[text][last - offset][1]))
        return {text: merged(found) for text, found in spans.items()}

    def words(self, text: str) -> list[list[int]]:
        """See `QueryReader.words`."""
        return self._words.get(text, lambda: self.reader.words(text))

    def _pattern(self, term: Term) -> Pattern | str:
        """What a term stands for. One with no word in it, such as "?" or an emoji, is looked for as it is."""
        words: list[Numbers] = [np.array(lines, np.intp) for lines in self.words(term.text)]
        if not words:
            return term.text
        forms = None
        if prefix := re.search(r"\b(\w+)\*$", unicodedata.normalize("NFC", term.text)):
            forms = self.concordance.starting_with(prefix[1])
            words[-1] = np.unique(self._map.tokens.forms["word"].to_numpy()[forms])
        return Pattern(words, across_sentences=any(mark in term.text for mark in FULL_STOPS), last_forms=forms)

    def _find(self, q: str) -> _Found:
        return self._found.get(q, lambda: self._run(q))

    def _run(self, q: str) -> _Found:
        query = parse(q)
        needed = [[self._pattern(term) for term in dict.fromkeys(terms)] for terms in dict.fromkeys(query.needed)]
        texts = ~self._any([self._pattern(term) for term in query.excluded])
        for patterns in needed:
            texts &= self._any(patterns)
        return _Found(texts, [pattern for patterns in needed for pattern in patterns])

    def _any(self, patterns: list[Pattern | str]) -> Mask:
        texts = np.zeros(len(self._answers), np.bool_)
        for pattern in patterns:
            if isinstance(pattern, Pattern):
                texts |= self.concordance.texts(pattern)
            elif isinstance(self._answers, PackedTexts):
                texts |= self._answers.contains(pattern)
            else:
                texts |= self._answers.str.contains(pattern, literal=True).to_numpy()
        return texts


def merged(spans: Iterable[Span]) -> tuple[Span, ...]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return tuple(joined)
