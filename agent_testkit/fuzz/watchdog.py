"""Bound the time and the memory that one example may take."""

import asyncio
import ctypes
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import copy_context
from pathlib import Path
from typing import Any

MEMORY = 2**30
_AGAIN = 0.05


class Hang(BaseException):
    """An example ran out of time. No `Exception`, so that the tool's handlers let it pass."""


def within(seconds: float, work: Callable[[], Any], on_expiry: Callable[[], None]) -> Any:
    """Return `work()`, or raise `Hang`. `work` may run an event loop of its own."""
    main = threading.current_thread() is threading.main_thread()
    if main and hasattr(signal, "setitimer") and not _loop_is_running():
        return _under_alarm(seconds, work, on_expiry)
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=copy_context().run, args=[run], daemon=True)
    thread.start()
    thread.join(seconds)
    if thread.is_alive():
        on_expiry()
        raise Hang
    return outcome.result()


def _under_alarm(seconds: float, work: Callable[[], Any], on_expiry: Callable[[], None]) -> Any:
    """A signal also interrupts sleeps, locks and regular expressions, which a thread cannot."""
    expired, running = False, True

    def ring(*_: object) -> None:
        nonlocal expired
        if running:
            expired = True
            try:
                on_expiry()
            finally:  # Set only now, so that one ring never breaks into another.
                signal.setitimer(signal.ITIMER_REAL, _AGAIN)
            raise Hang

    started = time.monotonic()
    handler = signal.signal(signal.SIGALRM, ring)
    left, interval = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        result = work()
    finally:
        running = False
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        if left:  # The alarm of pytest-timeout, for one.
            left = max(left - (time.monotonic() - started), 0.001)
            signal.setitimer(signal.ITIMER_REAL, left, interval)
    if expired:
        raise Hang
    return result


def interrupt(thread: threading.Thread) -> None:
    """Raise `Hang` in a thread as soon as it next runs Python code."""
    ident = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(Hang))


def is_idle_worker(thread: threading.Thread) -> bool:
    """Whether the thread belongs to a `ThreadPoolExecutor` and is waiting for work."""
    frame = sys._current_frames().get(thread.ident or 0)
    return frame is not None and frame.f_globals.get("__name__") == "concurrent.futures.thread"


@contextmanager
def memory_cap() -> Iterator[None]:
    """On Linux, make a huge allocation a `MemoryError` before it is the machine's problem."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    used = int(Path("/proc/self/statm").read_bytes().split()[5]) * resource.getpagesize()
    cap = used + MEMORY if soft == resource.RLIM_INFINITY else min(soft, used + MEMORY)
    resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _loop_is_running() -> bool:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return False
    return True
