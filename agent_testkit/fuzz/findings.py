"""What went wrong in one example, and the failure that the user sees."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from hypothesis.errors import UnsatisfiedAssumption

Checks = Callable[..., Any] | Iterable[Callable[..., Any]]


class FuzzFailure(AssertionError):
    """Fuzzing found a bug. `example` is the arguments or the script that shows it."""

    def __init__(self, message: str, kind: str = "", example: Any = None) -> None:
        super().__init__(message)
        self.kind, self.example = kind, example


class Finding(Exception):
    """One example went wrong. The text continues a sentence that starts with the tool's name."""

    def __init__(self, kind: str, text: str) -> None:
        super().__init__(text)
        self.kind = kind

    @property
    def signature(self) -> tuple[str, type]:
        return self.kind, type(self.__cause__)


def describe(error: BaseException) -> str:
    text = str(error)
    text = text if len(text) <= 300 else f"{text[:200]}...{text[-100:]}"
    readable = text.encode(errors="backslashreplace").decode().replace("\0", "\\x00")
    return f"{type(error).__name__}: {readable}".removesuffix(": ")


@contextmanager
def crashes() -> Iterator[None]:
    """Turn whatever the code under test raises, `SystemExit` too, into a finding."""
    try:
        yield
    except Finding, KeyboardInterrupt:
        raise
    except BaseException as error:
        raise Finding("crash", f"raised {describe(error)}") from error


class Properties:
    """The user's own checks. One fails by raising, or by returning something false but None."""

    def __init__(self, checks: Checks) -> None:
        self._checks = [checks] if callable(checks) else list(checks)
        for check in self._checks:
            lazy = inspect.iscoroutinefunction(check) or inspect.isgeneratorfunction(check)
            if lazy or not callable(check):
                raise TypeError(f"check takes plain functions, not {check!r}.")

    def hold(self, *subject: Any) -> None:
        for check in self._checks:
            broke = f"broke the check {getattr(check, '__name__', check)}"
            try:
                verdict = check(*subject)
            except KeyboardInterrupt:
                raise
            except UnsatisfiedAssumption:
                raise TypeError("A check cannot use assume. Return None to pass a case.") from None
            except BaseException as error:  # `pytest.fail` raises no `Exception`.
                raise Finding("check", f"{broke} with {describe(error)}") from error
            if verdict is not None and not verdict:
                raise Finding("check", f"{broke}, which returned {verdict!r}")
