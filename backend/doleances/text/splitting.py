"""Cut texts into words and punctuation marks, before anything is known of their language."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

FULL_STOPS = ".!?;\n|•…。！？；"
COMMAS = ",:/()+&–—、，："

_LETTER = r"[\p{L}\p{N}\p{M}]"
_TOKEN = "|".join(
    (
        r"\[(?:e-mail|phone)\]",  # What stands in the place of contact details.
        r"(?:[A-Z]\.){2,}(?:[A-Z](?-u:\b))?",  # T.V.A.
        r"[0-9]+(?:[.,][0-9]+)+",
        rf"{_LETTER}+(?:['’]t(?-u:\b))?",  # don't
        f"[{FULL_STOPS}{COMMAS}]",
        " - ",
    )
)
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_BATCH = 100_000


@dataclass(frozen=True, kw_only=True)
class Pieces:
    """Texts as ordered forms: see `Tokens`, which adds what each form means."""

    offsets: NDArray[np.int64]
    form: NDArray[np.int32]
    forms: pl.DataFrame
    """`form` (as written), `lower`, `plain` (see `fold`) and `count`."""


def lower_case(text: pl.Expr) -> pl.Expr:
    """The spelling under which a lexicon knows a form."""
    return text.str.normalize("NFKC").str.to_lowercase().str.replace_many({"’": "'", ".": "", "œ": "oe", "æ": "ae"})


def fold(text: pl.Expr) -> pl.Expr:
    """Take the accents off lower-case text. Other scripts' marks tell words apart, and stay."""
    return text.str.normalize("NFD").str.replace_all("[\u0300-\u036f]", "").str.normalize("NFC")


def describe_forms(forms: pl.DataFrame) -> pl.DataFrame:
    """Add `lower` and `plain` to a frame that has `form`."""
    return forms.with_columns(lower=lower_case(pl.col("form"))).with_columns(plain=fold(pl.col("lower")))


def split(texts: pl.Series) -> Pieces:
    """Split each text. Forms are numbered in order of first use, so the result is repeatable."""
    known = pl.DataFrame(schema={"form": pl.String})
    lengths, numbers = [np.zeros(1, np.int64)], [np.zeros(0, np.int32)]
    for batch in texts.to_frame("form").iter_slices(_BATCH):
        cut = batch.lazy().select(pl.col("form").str.extract_all(_TOKEN)).collect(engine="streaming")["form"]
        flat = _flatten(cut)
        used = flat.unique(maintain_order=True)
        if used.str.contains(_UNSPACED).any():
            cut = _split_unspaced(cut, used.filter(used.str.contains(_UNSPACED)))
            flat = _flatten(cut)
            used = flat.unique(maintain_order=True)
        known = pl.concat([known, used.to_frame()]).unique(maintain_order=True)
        lengths.append(cut.list.len().to_numpy())
        numbers.append(flat.cast(pl.Enum(known["form"])).to_physical().to_numpy().astype(np.int32))
    form = np.concatenate(numbers)
    forms = describe_forms(known).with_columns(count=np.bincount(form, minlength=len(known)))
    return Pieces(offsets=np.concatenate(lengths).cumsum(), form=form, forms=forms)


def _flatten(lists: pl.Series) -> pl.Series:
    return lists.explode().drop_nulls()


def _split_unspaced(cut: pl.Series, runs: pl.Series) -> pl.Series:
    """Chinese, Japanese and Thai put no space between words: ICU's dictionaries find them."""
    from icu4py.breakers import WordBreaker

    words = {run: list(WordBreaker(run, "")) for run in runs}
    texts = [[word for form in text for word in words.get(form, (form,))] for text in cut.to_list()]
    return pl.Series("form", texts, dtype=cut.dtype)
