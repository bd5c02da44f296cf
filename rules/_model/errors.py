"""Everything that a user can cause is a `FeuilletError`, and says why in a message."""

from rules._model.text import Text


class FeuilletError(Exception):
    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message


class Invalid(FeuilletError):
    """A value, a path or a file that cannot be read."""


class Refused(FeuilletError):
    """An action that cannot be done. Nothing has changed."""


class AgainstTheRules(Refused):
    """A refusal that the GM may overrule. Raise it through `ActionContext.forbid`."""


class Misuse(FeuilletError):
    """An unknown action or parameter, or the wrong number of dice."""
