"""The errors that users are meant to read."""


class DoleancesError(Exception):
    """A foreseen failure. Its message names the cause and the remedy, and is shown without a traceback."""


class NotFoundError(DoleancesError):
    """No such file, data set, question, map, theme or answer."""
