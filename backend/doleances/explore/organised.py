"""What was not written independently: copy-paste campaigns, and authors who answered more than once."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import polars as pl

from doleances.explore.explorer import View
from doleances.explore.groups import SMALLEST_GROUP


@dataclass(frozen=True, kw_only=True)
class Campaign:
    id: int
    template: str
    size: int
    """All its answers, whatever the selection."""
    selected: int
    variants: int
    """Its distinct wordings."""
    respondents: int
    first: date | None
    last: date | None
    overruled: bool
    """The analyst says that it is no campaign, so its answers all count."""


@dataclass(frozen=True)
class Repeats:
    authors: int
    """Who answered the question more than once."""
    answers: int
    """All of theirs."""
    identical: int
    """Those that repeat an earlier answer of their author word for word."""


def list_campaigns(view: View) -> list[Campaign]:
    """Those with an answer in the view, largest first."""
    corpus = view.corpus
    answers = np.flatnonzero((corpus.campaign > 0)[corpus.text])
    texts = corpus.text[answers]
    lines = pl.DataFrame(
        {
            "id": corpus.campaign[texts],
            "text": texts,
            "author": corpus.author[answers],
            "kept": view.chosen.mask[answers],
        }
    ).with_columns(day=corpus.days[corpus.date_key("")].gather(answers) if corpus.dates else pl.lit(None, pl.Date))
    # The dates of a few authors' answers are not for the public.
    datable = pl.col("author").n_unique() >= (SMALLEST_GROUP if corpus.public else 0)
    found = lines.group_by("id").agg(
        size=pl.len(),
        selected=pl.col("kept").sum(),
        variants=pl.col("text").n_unique(),
        respondents=pl.col("author").n_unique(),
        first=pl.when(datable).then(pl.col("day").min()),
        last=pl.when(datable).then(pl.col("day").max()),
    )
    templates = dict(corpus.map.campaigns.select("campaign", "template").iter_rows())
    return [
        Campaign(**line, template=corpus.written[templates[line["id"]]], overruled=line["id"] in view.coding.overruled)
        for line in found.filter(pl.col("selected") > 0).sort("size", "id", descending=[True, False]).rows(named=True)
    ]


def repeat_submissions(view: View) -> Repeats:
    view.check_breakdown()
    corpus = view.corpus
    answers = np.flatnonzero(view.chosen.mask & corpus.repeated)
    pairs = pl.DataFrame({"author": corpus.author[answers], "text": corpus.text[answers]})
    return Repeats(pairs["author"].n_unique(), len(pairs), len(pairs) - len(pairs.unique()))
