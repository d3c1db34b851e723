"""Stock replies: "RAS", "non concerné", "voir plus haut", "les quatre", and answers that open with yes or no."""

from enum import IntEnum

import numpy as np
import polars as pl
from numpy.typing import NDArray

from doleances.text.languages import Language
from doleances.text.spans import Spans
from doleances.text.tokens import Role, Tokens

LONGEST = 16
"""In tokens. An answer that goes on for longer says something, however it starts."""
CLOSED_FROM = 0.4
"""A question is one of yes or no when this share of its answers open with either."""


class Reply(IntEnum):
    """Each but the first has its pattern in `languages.toml`, under its name. The first that matches wins."""

    ORDINARY = 0
    NOT_CONCERNED = 1
    NOTHING_TO_SAY = 2
    SEE_ABOVE = 3
    ALL_OF_THEM = 4
    YES = 5
    NO = 6


def read_replies(spans: Spans, tokens: Tokens, spellings: pl.Series, language: Language) -> NDArray[np.uint8]:
    """The `Reply` that each span is. `spellings` gives each form in lower case, without accents."""
    short = spans.end - spans.start <= LONGEST
    replies = np.zeros(len(spans), np.uint8)
    replies[short] = _classify(spans[short].plain(tokens, spellings), language)
    replies[spans.count(tokens.role <= Role.STOP) == 0] = Reply.NOTHING_TO_SAY
    return replies


def whole_replies(parts: Spans, replies: NDArray[np.uint8], texts: int) -> NDArray[np.uint8]:
    """The `Reply` that each text is as a whole, from those of its parts. One with no word has nothing to say."""
    whole = np.full(texts, Reply.NOTHING_TO_SAY, np.uint8)
    whole[parts.text] = replies
    whole[np.bincount(parts.text, minlength=texts) > 1] = Reply.ORDINARY
    return whole


def find_openings(
    replies: NDArray[np.uint8], tokens: Tokens, spellings: pl.Series, copies: NDArray[np.integer], language: Language
) -> NDArray[np.uint8]:
    """`YES` or `NO` for each text that opens with one, given its `Reply`, if the question is one of yes or no."""
    opening, ordinary = replies.copy(), replies == Reply.ORDINARY
    opening[ordinary] = _classify(spellings, language)[tokens.form[tokens.offsets[:-1][ordinary]]]
    opening[opening < Reply.YES] = Reply.ORDINARY
    saying = copies[ordinary | (replies >= Reply.ALL_OF_THEM)].sum()
    return opening if copies[opening > 0].sum() >= CLOSED_FROM * saying else np.zeros_like(opening)


def _classify(plain: pl.Series, language: Language) -> NDArray[np.uint8]:
    text = pl.first()
    matches = [
        pl.when(text.str.contains(f"^(?:{pattern})$")).then(reply.value)
        for reply in Reply
        if (pattern := language.phrases.get(reply.name.lower()))
    ]
    filler = pl.when(text.str.contains(r"^(?:x+|0)$")).then(Reply.NOTHING_TO_SAY.value).otherwise(Reply.ORDINARY.value)
    return plain.to_frame().select(pl.coalesce(*matches, filler)).to_series().to_numpy().astype(np.uint8)
