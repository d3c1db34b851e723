"""Lead misspelt forms to the form that was meant."""

import polars as pl

SHORTEST = 2
LONGEST = 20
SURE_FROM = 6
"""A shorter form is a slip away from too many words: it is led only to one that these answers often use."""
TWO_SLIPS_FROM = 8
"""A word this long may have lost one letter and gained another."""


def correct(unknown: pl.DataFrame, targets: pl.DataFrame) -> pl.DataFrame:
    """Match forms that are one slip apart, by what is left of each when a letter is deleted.

    Both frames have `plain`, `count` and `capitalised` (how many of those uses are). `targets` also has `usual`, its
    count in the lexicon's corpus. Returns `plain` and `meant`, for the forms that have a match.
    """
    suspects = _deletions(unknown.lazy().filter(pl.col("plain").str.contains(r"^[\p{Latin}\p{Cyrillic}\p{Greek}]+$")))
    at, at_meant, size = pl.col("at"), pl.col("at_meant"), pl.col("plain").str.len_chars()
    swapped = (at >= 0) & (at_meant >= 0) & ((at - at_meant).abs() == 1) & (pl.col("letter") == pl.col("letter_meant"))
    # There is one way to drop or swap a given letter, and there are 26 to add or replace one.
    chance = (
        pl.when((at < 0) | swapped).then(1).when((at_meant < 0) | (at == at_meant)).then(1 / 26).otherwise(1 / 26**2)
    )
    # What many write, where few write its neighbour, is a word of its own: "Jupyter". So is a name: "Anne".
    outnumbered = pl.col("count_meant") >= 3 * pl.col("count")
    is_name = (pl.col("capitalised") == pl.col("count")) & (pl.col("capitalised_meant") == 0)
    is_slip = (outnumbered | ((pl.col("count") <= 2) & (size >= SURE_FROM))) & ~is_name
    likelihood = chance * (pl.col("count_meant") + pl.col("usual_meant").log1p() / 10)
    return (
        _deletions(targets.lazy())
        .select(pl.all().name.suffix("_meant"))
        .join(suspects, left_on="rest_meant", right_on="rest")
        .filter(is_slip, (chance >= 1 / 26) | (size >= TWO_SLIPS_FROM))
        .sort(likelihood, "plain_meant", descending=True)
        .unique("plain", keep="first")
        .select("plain", meant="plain_meant")
        .collect()
    )


def _deletions(forms: pl.LazyFrame) -> pl.LazyFrame:
    """Each form whole (`at` is -1), and without each of its letters in turn."""
    plain, at = pl.col("plain"), pl.col("at")
    return (
        forms.filter(plain.str.len_chars().is_between(SHORTEST, LONGEST))
        .with_columns(at=pl.int_ranges(-1, plain.str.len_chars()))
        .explode("at")
        .with_columns(rest=plain.str.head(at.clip(0)) + plain.str.slice(at + 1), letter=plain.str.slice(at, 1))
    )
