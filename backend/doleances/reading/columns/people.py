"""Who wrote each row, as a number that gives nothing back, and whether moderators rejected it."""

from collections.abc import Sequence

import polars as pl

from doleances.reading.columns import vocabulary as known
from doleances.reading.columns.identity import EMAIL, is_identity, names_person
from doleances.reading.columns.profile import Profile
from doleances.reading.wording import plain, words

_STATE = frozenset({"status", "statut", "state", "etat", "is", "at", "by", "decision", "reason"})
_NOBODY = r"^(?:anon[iy]m.*|an[oó]nim.*|n/?a|null|none|nan|guest|unknown|inconnu|-+|\d(?:[.,]\d{1,5})?e\+\d+)$"
"""What tells no author. The last is a long id that a spreadsheet has rounded, as to 1.14E+11."""


def number_authors(profiles: Sequence[Profile]) -> pl.Series:
    """Number authors in the order in which they first appear. Unlike a hash, that cannot be tested against a guess.

    Only an account or an e-mail address tells an author: people share names and IP addresses.
    """
    rows = pl.int_range(1, len(profiles[0].values) + 1, dtype=pl.UInt32, eager=True)
    filled = [profile for profile in profiles if profile.filled and not profile.alone]
    accounts = [profile for profile in filled if names_person(profile) and is_identity(profile)]
    accounts.sort(key=lambda profile: not profile.title.has(known.IDS))
    if accounts:
        keys = accounts[0].values.str.strip_chars()
        keys = keys.set(keys.str.to_lowercase().str.contains(_NOBODY).fill_null(False), None)
    elif addresses := next((profile for profile in filled if profile.share(EMAIL) >= 0.5), None):
        keys = addresses.values.str.strip_chars().str.to_lowercase().str.extract(r"(\S+@\S+)")
    else:
        return rows
    first = pl.when(pl.col("key").is_null()).then("row").otherwise(pl.col("row").min().over("key"))
    return pl.DataFrame({"key": keys, "row": rows}).select(first.rank("dense").cast(pl.UInt32)).to_series()


def records_moderation(profile: Profile) -> bool:
    return profile.title.is_only(known.MODERATION | known.REJECTION, _STATE) and profile.words < 4


def find_rejected(profiles: Sequence[Profile]) -> pl.Series:
    rejected = pl.repeat(False, len(profiles[0].values), eager=True)
    for profile in profiles:
        if profile.filled and not profile.alone and records_moderation(profile):
            marks = [text for text in profile.values.drop_nulls().unique() if _rejects(profile, text)]
            rejected |= profile.values.is_in(marks).fill_null(False)
    return rejected


def _rejects(profile: Profile, text: str) -> bool:
    said = words(text[:50])
    if not known.REJECTION.isdisjoint(said):
        return {"not", "non", "nicht", "no"}.isdisjoint(said)
    if profile.title.has(known.MODERATION):
        # Polis writes -1 for rejected, 0 for not yet seen and 1 for accepted.
        return plain(text) in ("-1", "-1.0", "−1")
    # A column such as "hidden_at" holds the date of the decision.
    return plain(text) in known.YES or plain(text) == "-1" or (profile.title.says("at") and len(said) >= 3)
