"""Read a query as a map's answers were read."""

from functools import cached_property

import numpy as np
import polars as pl

from doleances.embedding.model import WordModel
from doleances.embedding.word_table import look_up, word_lines
from doleances.pipeline.models import stored_model
from doleances.text.splitting import COMMAS, FULL_STOPS, describe_forms, split
from doleances.vectors import Matrix, unit
from doleances.workspace.answer_map import AnswerMap, QueryReader

STAND_INS = 3
"""In a search by meaning, a word that no answer has is replaced by this many that are close to it."""


class _Reader:
    def __init__(self, answer_map: AnswerMap) -> None:
        self._map = answer_map
        forms = describe_forms(answer_map.tokens.forms).select("plain", "word")
        lemmas = describe_forms(answer_map.tokens.words.select(form="word").with_row_index("word"))
        self._spellings = pl.concat([forms, lemmas.select("plain", pl.col("word").cast(pl.Int32))]).unique()
        self._model: WordModel | None = stored_model(answer_map.settings)

    def words(self, query: str) -> list[list[int]]:
        return [found for _, found in self._read(query)]

    def vector(self, query: str) -> Matrix:
        places = self._map.fitted["words"]
        total = np.zeros(places.shape[1], np.float32)
        for lemma, found in self._read(query):
            if lines := found or self._stand_ins(lemma):
                total += places[lines].mean(axis=0)
        return unit(total)

    def _read(self, query: str) -> list[tuple[str, list[int]]]:
        """Each word's lemma, and the map's words that have its spelling or its lemma's, accents aside."""
        pieces = split(pl.Series([query]))
        forms = pieces.forms[pieces.form].filter(~pl.col("form").is_in([*FULL_STOPS, *COMMAS, " - "]))
        lemmas = describe_forms(pl.DataFrame({"form": self._lemmas(forms)}, {"form": pl.String}))
        wanted = pl.concat([forms["plain"], lemmas["plain"]]).implode()
        known = self._spellings.filter(pl.col("plain").is_in(wanted)).rows()
        return [
            (lemma, sorted({word for plain, word in known if plain in spellings}))
            for lemma, *spellings in zip(lemmas["form"], lemmas["plain"], forms["plain"], strict=True)
        ]

    def _lemmas(self, forms: pl.DataFrame) -> list[str]:
        if self._model is None:
            from doleances.text.lemmas import lemma_of

            return [lemma_of(spelling, self._map.settings.language or "") for spelling in forms["lower"]]
        spellings = forms["plain"]
        entries = dict(
            self._model.lexicon.filter(pl.col("lower").is_in(spellings.implode())).select("lower", "word").rows()
        )
        return [entries.get(spelling, spelling) for spelling in spellings]

    def _stand_ins(self, lemma: str) -> list[int]:
        if self._model is None or not (self._model.words["word"] == lemma).any():
            return []
        closeness = self._word_vectors @ look_up(pl.Series([lemma]), self._model, self._model.vectors)[0]
        return list(map(int, np.argsort(-closeness)[:STAND_INS]))

    @cached_property
    def _word_vectors(self) -> Matrix:
        assert self._model is not None
        lines = word_lines(self._map.tokens.words["word"], self._model)
        return unit(self._model.vectors[lines].astype(np.float32)) * (lines >= 0)[:, None]


def query_reader(answer_map: AnswerMap) -> QueryReader:
    return _Reader(answer_map)
