"""The ways in which a run and its script can disagree."""


class ScriptError(BaseException):
    """The run does not fit the script.

    It is not an `Exception`, so that retries, fallbacks and `except Exception` cannot hide it.
    """


class ScriptExhausted(ScriptError):
    """The agent called the model more often than the script has turns."""


class InvalidHistory(ScriptError):
    """The agent sent messages that a provider would refuse with HTTP 400."""
