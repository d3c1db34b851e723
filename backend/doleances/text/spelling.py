"""Lead misspelt forms to the form that was meant."""

import polars as pl

SHORTEST = 4
LONGEST = 20
TWO_SLIPS_FROM = 8
"""A word this long may have lost one letter and gained another."""


def correct(unknown: pl.DataFrame, targets: pl.DataFrame) -> pl.DataFrame:
    """Match forms that are one slip apart, by what is left of each when a letter is deleted.

    `unknown` has `plain` and `count`. `targets` has `plain`, `count` (in the same answers) and `usual` (in the
    lexicon's corpus). Returns `plain` and `meant`, for the forms that have a match.
    """
    suspects = _deletions(unknown.lazy().filter(pl.col("plain").str.contains(rf"^\p{{L}}{{{SHORTEST},{LONGEST}}}$")))
    gap = (pl.col("at") - pl.col("at_meant")).abs()
    dropped_or_added = (pl.col("at") < 0) | (pl.col("at_meant") < 0)
    swapped = (gap == 1) & (pl.col("letter") == pl.col("letter_meant"))
    one_slip = dropped_or_added | (gap == 0) | swapped
    # What many people write, where few write its neighbour, is a word of its own: "Jupyter".
    is_slip = (pl.col("count") <= 2) | (pl.col("count_meant") >= 3 * pl.col("count"))
    return (
        _deletions(targets.lazy())
        .select(pl.all().name.suffix("_meant"))
        .join(suspects, left_on="rest_meant", right_on="rest")
        .filter(is_slip, one_slip | (pl.col("plain").str.len_chars() >= TWO_SLIPS_FROM))
        .sort(one_slip, "count_meant", "usual_meant", "plain_meant", descending=True)
        .unique("plain", keep="first")
        .select("plain", meant="plain_meant")
        .collect()
    )


def _deletions(forms: pl.LazyFrame) -> pl.LazyFrame:
    """Each form whole (`at` is -1), and without each of its letters in turn."""
    plain, at = pl.col("plain"), pl.col("at")
    return (
        forms.filter(plain.str.len_chars().is_between(SHORTEST - 1, LONGEST))
        .with_columns(at=pl.int_ranges(-1, plain.str.len_chars()))
        .explode("at")
        .with_columns(rest=plain.str.head(at.clip(0)) + plain.str.slice(at + 1), letter=plain.str.slice(at, 1))
    )
