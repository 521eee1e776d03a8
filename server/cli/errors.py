"""How a command fails."""


class CommandError(Exception):
    """A command cannot go on. The message is one line that names the cause and its mend."""
