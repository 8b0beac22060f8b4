"""End a test that waits for a worker whom a mismatch has killed.

A mismatch is no `Exception`, so a pool or a producer may never pass it on.
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from agent_testkit.cassette import session

PATIENCE = 5.0
"""Seconds for the test to end by itself. It has failed already."""


class Alarm:
    def __init__(self) -> None:
        self._timer: threading.Timer | None = None
        self._cassette: session.Cassette | None = None

    @contextmanager
    def armed(self) -> Iterator[None]:
        """A signal also reaches a wait on a lock. Nothing else has a use for SIGURG."""
        if not hasattr(signal, "SIGURG") or threading.current_thread() != threading.main_thread():
            yield
            return
        handler = signal.signal(signal.SIGURG, self._ring)
        session.failure_listeners.append(self._start)
        try:
            yield
        finally:
            session.failure_listeners.remove(self._start)
            self.cancel()
            signal.signal(signal.SIGURG, handler or signal.SIG_DFL)

    def cancel(self) -> None:
        self._cassette = None
        if self._timer:
            self._timer.cancel()

    def _start(self, cassette: session.Cassette) -> None:
        if self._cassette is None or self._cassette.closed:
            self.cancel()
            self._cassette = cassette
            main = threading.main_thread().ident
            self._timer = threading.Timer(PATIENCE, signal.pthread_kill, [main, signal.SIGURG])
            self._timer.start()

    def _ring(self, *_: object) -> None:
        __tracebackhide__ = True
        if (cassette := self._cassette) and not cassette.closed:
            cassette.verify()
