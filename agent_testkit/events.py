"""What the kit announces while tests run. Listening imports nothing but the standard library."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


class Channel:
    """Announcements from every thread and task of the process."""

    def __init__(self) -> None:
        self._listeners: list[tuple[Callable[[Any], object], bool]] = []

    @contextmanager
    def listen(
        self, listener: Callable[[Any], object], *, exclusive: bool = False
    ) -> Iterator[None]:
        """Call `listener` during this block. If `exclusive`, earlier listeners hear nothing."""
        entry = (listener, exclusive)
        self._listeners.append(entry)
        try:
            yield
        finally:
            self._listeners.remove(entry)

    def announce(self, subject: object) -> None:
        for listener, exclusive in self._listeners[::-1]:
            listener(subject)
            if exclusive:
                return


scripts = Channel()
"""The `Script` of a `ScriptedModel`, when it is made and each time that it is asked."""

runs = Channel()
"""Each `Run` as its trace ends, also when the agent raised."""
