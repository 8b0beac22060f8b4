"""Time limits, back-off and threads for calls that may be slow, refused or never end."""

import asyncio
import contextvars
import inspect
import random
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

ATTEMPTS = 6
FIRST_WAIT = 0.5
LONGEST_WAIT = 60.0
_jitter = random.Random()  # Our own, so that a seeded test's numbers do not move.


class CallTimeout(TimeoutError):
    """A call took longer than the suite allows."""


class DaemonThreads(ThreadPoolExecutor):
    """A thread for each call, so that one that hangs holds up neither the rest nor the exit."""

    def submit[T](self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()

        def work() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(fn(*args, **kwargs))
                except StopIteration as error:  # asyncio cannot carry it, and would wait for ever.
                    future.set_exception(RuntimeError(repr(error)))
                except BaseException as error:
                    future.set_exception(error)

        threading.Thread(target=work, daemon=True).start()
        return future


async def call_anywhere(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Await an async function, or run a plain one in a thread with this task's context."""
    if inspect.iscoroutinefunction(function):
        return await function(*args, **kwargs)
    context = contextvars.copy_context()
    result = await asyncio.wrap_future(_THREADS.submit(context.run, function, *args, **kwargs))
    return await result if inspect.isawaitable(result) else result


_THREADS = DaemonThreads()


def _status(error: BaseException) -> int | None:
    for holder in (error, getattr(error, "response", None)):
        status = getattr(holder, "status_code", None) or getattr(holder, "code", None)
        if isinstance(status, int) and 400 <= status < 600:
            return status
    return _status(error.__cause__) if error.__cause__ else None


def is_outage(error: BaseException) -> bool:
    """Whether a service failed or refused, as opposed to the code under test."""
    names = " ".join(kind.__name__ for kind in type(error).__mro__)
    return _status(error) is not None or any(
        word in names for word in ("Connect", "Timeout", "TransportError")
    )


def _wait(error: Exception, attempt: int) -> float | None:
    """Seconds before the next attempt, or None if it would fare no better."""
    status = _status(error)
    if status is None or status >= 500:
        # A service that is down should not cost every case the patience that a rate limit gets.
        if attempt >= 3 or isinstance(error, CallTimeout) or not is_outage(error):
            return None
    elif status not in (408, 409, 429) or attempt >= ATTEMPTS or "insufficient_quota" in str(error):
        return None
    headers = getattr(getattr(error, "response", None), "headers", None) or {}
    try:
        return min(max(0.0, float(headers["retry-after"])), LONGEST_WAIT)
    except KeyError, ValueError:
        return float(FIRST_WAIT * 2 ** (attempt - 1) * _jitter.uniform(1, 1.5))


async def in_time[T](call: Awaitable[T], timeout: float | None) -> T:
    try:
        async with asyncio.timeout(timeout) as limit:
            return await call
    except TimeoutError:
        if not limit.expired():
            raise
        raise CallTimeout(f"no answer in {timeout:g} s (evaluateOptions.timeoutMs)") from None


async def patiently[T](call: Callable[[], Awaitable[T]], timeout: float | None = 300) -> T:
    """Await `call()`, and again after a wait if it met a rate limit or an outage."""
    attempt = 0
    while True:
        attempt += 1
        try:
            return await in_time(call(), timeout)
        except Exception as error:
            if (seconds := _wait(error, attempt)) is None:
                raise
        await asyncio.sleep(seconds)
