"""The ways in which a run and its script can disagree."""

from collections.abc import Iterator
from contextlib import contextmanager


class ScriptError(BaseException):
    """The run does not fit the script.

    It is not an `Exception`, so that retries, fallbacks and `except Exception` cannot hide it.
    """


class ScriptExhausted(ScriptError):
    """The agent called the model more often than the script has turns."""


class InvalidHistory(ScriptError):
    """The agent sent messages that a provider would refuse with HTTP 400."""


@contextmanager
def unmasked() -> Iterator[None]:
    """Raise the real error where LangChain hides one that is not an `Exception`.

    `BaseChatModel.agenerate` takes such an error for a result, and fails on its `generations`.
    """
    __tracebackhide__ = True
    try:
        yield
    except AttributeError as error:
        if error.name == "generations" and isinstance(error.obj, BaseException):
            raise error.obj from None
        raise
