"""The ways in which the store can fail."""


class Unavailable(Exception):
    """Redis is away, full, read-only or being restored. The same request can be sent again."""


class Superseded(Exception):
    """Another restore has taken the club over from this one."""


class Unreadable(Exception):
    """One stored record cannot be read. The message is its key."""


class NewerFormat(Exception):
    """The club was written by a later version of Goniec."""
