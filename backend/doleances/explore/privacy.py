"""What the public may ask. A single answer must never be tied to its author's place, date or other answers.

Refusing only small results would not do: two large ones that differ by one answer give that answer away. So the two
kinds of filter never meet. Answers are picked by what they say, and only the whole map is broken down by who said it.
"""

from doleances.errors import DoleancesError
from doleances.explore.groups import OPENING
from doleances.explore.selection import Selection


class PrivateError(DoleancesError):
    """Asked of a read-only workspace, which withholds it."""


def check_selection(selection: Selection) -> None:
    if selection.filters & {"since", "until", "repeats"} or any(key != OPENING for key, _ in selection.groups):
        raise PrivateError(
            "This workspace is public, so answers cannot be picked by their authors' group or date: remove that filter."
        )


def can_break_down(selection: Selection) -> bool:
    # Not even with campaigns counted once, which would tell where and when the copy that is kept came from.
    return not selection


def check_breakdown(selection: Selection, key: str) -> None:
    if key != OPENING and not can_break_down(selection):
        raise PrivateError(
            "This workspace is public, so only all the answers together are broken down by group, date or another "
            "question: clear the selection."
        )


def check_colouring(key: str) -> None:
    if key != OPENING:
        raise PrivateError("This workspace is public, so the map cannot be coloured by group or date: use themes.")
