class Error(Exception):
    """The base of tilecount's errors. Raised itself, it means that two counts disagreed."""


class BadInput(Error, ValueError):
    """The problem or an option makes no sense; the message names the cure."""


class PastLimit(Error):
    """Past a limit of size, memory or time; the message says what would help."""
