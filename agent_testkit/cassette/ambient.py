"""Process-wide state that overlapping cassettes have to share."""

import os
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager


@contextmanager
def environment(values: Mapping[str, str | None]) -> Iterator[None]:
    """Set variables for a while. None unsets one."""
    before = {name: os.environ.get(name) for name in values}
    _set(values)
    try:
        yield
    finally:
        _set(before)


def _set(values: Mapping[str, str | None]) -> None:
    for name, value in values.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


class Shared:
    """A context that its first user enters and its last user leaves, in whatever order."""

    def __init__(self, make: Callable[..., AbstractContextManager[object]]) -> None:
        self._make = make
        self._lock = threading.Lock()
        self._users = 0

    def join(self, *args: object) -> Callable[[], None]:
        """Returns the function that leaves. Only the first user's arguments count."""
        with self._lock:
            if not self._users:
                self._context = self._make(*args)
                self._context.__enter__()
            self._users += 1
        return self._leave

    def _leave(self) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._context.__exit__(None, None, None)
