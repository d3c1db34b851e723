"""From ideas to a tree of named themes and its table of members."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from doleances.themes.given import Given
from doleances.themes.ideas import Ideas, Material
from doleances.themes.members import Themes, memberships

SAMPLE = 12_000
"""Themes are learned from about this many ideas, and every idea is then sorted into them."""
_BATCH = 40_000


@dataclass(frozen=True, kw_only=True)
class Tree:
    themes: pl.DataFrame
    memberships: pl.DataFrame
    """Both as in `AnswerMap`."""


def grow_tree(material: Material, ideas: Ideas, given: Given) -> Tree:
    themes: list[tuple[int | None, str, bool]] = [
        (None, name, ticked) for name, ticked in zip(given.names, given.ticked, strict=True)
    ]
    found = [_one_line_each(memberships(given.spans, given.theme, np.full(len(given.theme), 100.0)), material)]
    if len(ideas):
        learned = Themes(material, ideas.sample(SAMPLE), given.names)
        found += [_one_line_each(learned.members(batch), material) for batch in ideas.batches(_BATCH)]
        themes += [(parent, name, False) for parent, name in learned.listed()]
    schema = {"parent": pl.Int32, "name": pl.String, "ticked": pl.Boolean}
    return _numbered(pl.DataFrame(themes, schema, orient="row"), pl.concat(found), material)


def _one_line_each(found: pl.DataFrame, material: Material) -> pl.DataFrame:
    """For each text and theme, the best span, counted from the text's start, and the sum of the scores."""
    pair = found["text"].to_numpy().astype(np.int64) << 32 | found["theme"].to_numpy()
    order = np.lexsort((-found["score"].to_numpy(), pair))
    firsts = np.flatnonzero(np.diff(pair[order], prepend=-1))
    best = found[order[firsts]]
    return best.with_columns(
        (pl.col("start", "end") - material.tokens.offsets[best["text"].to_numpy()]).cast(pl.Int32),
        score=np.add.reduceat(found["score"].to_numpy()[order], firsts),
    )


def _numbered(themes: pl.DataFrame, members: pl.DataFrame, material: Material) -> Tree:
    """Drop empty themes, and number the others by falling size, the top level first."""
    sizes = np.bincount(members["theme"].to_numpy(), material.copies[members["text"].to_numpy()], len(themes))
    order = np.lexsort((-sizes, themes["parent"].is_not_null().to_numpy(), sizes == 0))
    number = pl.Series(np.argsort(order), dtype=pl.Int32)
    kept = themes[order[: np.count_nonzero(sizes)]]
    # The bits of a positive float sort as the float does, and one key sorts far quicker than two.
    rank = members["text"].to_numpy().astype(np.int64) << 32 | 2**31 - members["score"].to_numpy().view(np.uint32)
    return Tree(
        themes=kept.select(
            theme=pl.int_range(pl.len(), dtype=pl.Int32),
            parent=number.gather(kept["parent"]),
            name="name",
            ticked="ticked",
        ),
        memberships=members.with_columns(theme=number.gather(members["theme"]))[np.argsort(rank, kind="stable")],
    )
