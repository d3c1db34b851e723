"""The errors that users are meant to read."""

import errno


class DoleancesError(Exception):
    """A foreseen failure. Its message names the cause and the remedy, and is shown without a traceback."""


class NotFoundError(DoleancesError):
    """No such file, data set, question, map, theme or answer."""


def explain(error: DoleancesError | OSError | MemoryError) -> str:
    """One sentence for a failure that is the user's or the machine's, and not the program's."""
    if isinstance(error, MemoryError):
        return "This machine ran out of memory: close other programs, or map one question at a time."
    if isinstance(error, DoleancesError):
        return str(error)
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "The disk is full: free some space and try again. What was stored before is unharmed."
    place = f" ({error.filename})" if error.filename else ""
    return f"{error.strerror or error}{place}: check the path, and that you may use it."
