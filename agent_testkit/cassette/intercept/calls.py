"""The two things that an HTTP client can be handed: a reply to play, or a tap on a live one."""

import re
import time
from collections.abc import AsyncIterable, AsyncIterator, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

from agent_testkit.cassette.intercept import routing
from agent_testkit.cassette.traffic import headers
from agent_testkit.cassette.traffic.exchange import Ending, Exchange, Headers, Reply

Errors = Mapping[str, Callable[[str], BaseException]]
"""A client's own exception for each way in which a connection fails, and some by their names."""
_PATIENCE = 5.0


@dataclass(slots=True)
class Playback:
    reply: Reply
    seconds: float = 0.0
    overrun: Callable[[], NoReturn] | None = None
    """Fails the test for reading on where the recorded caller had stopped."""

    def end(self, errors: Errors) -> None:
        """Raise whatever ended the recorded reply."""
        ended = self.reply.ended
        if ended in ("closed", "cancelled") and self.overrun:
            self.overrun()
        if ended:
            # A tool may pass the exception's class and text on to the model.
            name, _, text = (self.reply.error or f": The connection ended: {ended}").partition(": ")
            error = errors.get(name, errors[ended])(text)
            if len(error.args) == 1 and isinstance(error.args[0], str):
                error.args = (text,)
            raise error

    async def aend(self, errors: Errors) -> None:
        if self.reply.ended == "cancelled":  # Wait for the caller's time limit, as it did.
            import anyio

            await anyio.sleep(2 * self.seconds + _PATIENCE)
        self.end(errors)

    def chunks(self, errors: Errors) -> Iterator[bytes]:
        if self.reply.body:
            yield self.reply.body
        self.end(errors)

    async def achunks(self, errors: Errors) -> AsyncIterator[bytes]:
        if self.reply.body:
            yield self.reply.body
        await self.aend(errors)


class Tap:
    """Copies a live response into an exchange while the caller reads it."""

    def __init__(self, exchange: Exchange, on_end: Callable[[Tap], None]) -> None:
        self.exchange = exchange
        self._on_end = on_end
        self._chunks: list[bytes] | None = []
        self._started = self._latest = time.perf_counter()

    @contextmanager
    def sending(self) -> Iterator[None]:
        """Around the client's own call for the response's head."""
        with routing.let_through(), self._watching():
            yield

    def head(self, status: int, reason: str | None, received: Headers) -> Headers:
        """Returns the headers for the caller, who gets the body decoded."""
        self._latest = time.perf_counter()
        reply = self.exchange.reply
        reply.status, reply.headers = status, headers.decoded(received)
        reply.reason = None if reason == reply.phrase or self.exchange.request.wire else reason
        return reply.headers

    def follow(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        with self._watching():
            for chunk in chunks:
                self._add(chunk)
                yield chunk
        self.end(None)

    async def afollow(self, chunks: AsyncIterable[bytes]) -> AsyncIterator[bytes]:
        with self._watching():
            async for chunk in chunks:
                self._add(chunk)
                yield chunk
        self.end(None)

    def _add(self, chunk: bytes) -> None:
        if self._chunks is not None:
            self._chunks.append(chunk)
            self._latest = time.perf_counter()

    @contextmanager
    def _watching(self) -> Iterator[None]:
        try:
            yield
        except GeneratorExit:
            self.end("closed")
            raise
        except BaseException as error:
            self._latest = time.perf_counter()
            if isinstance(error, Exception) and self._chunks is not None:
                self.exchange.reply.error = _described(error)
            self.end(self._ending(error))
            raise

    def _ending(self, error: BaseException) -> Ending:
        if not isinstance(error, Exception):
            return "cancelled"
        cause = getattr(error, "reason", None)
        name = type(cause if isinstance(cause, Exception) else error).__name__
        if "Timeout" in name:
            return "timeout"
        unreached = re.search("Connect(?!ion(Reset|Abort))|NameResolution|gaierror", name)
        return "refused" if unreached and not self.exchange.reply.status else "broken"

    def end(self, ended: Ending | None) -> None:
        """Only the first call counts, so a client may always report that it closed."""
        chunks, self._chunks = self._chunks, None
        if chunks is None:
            return
        exchange, reply = self.exchange, self.exchange.reply
        reply.body = b"".join(chunks)
        complete = ("content-length", str(len(reply.body))) in reply.headers
        complete |= reply.body[-20:].rstrip().endswith(b"[DONE]")  # SDKs read no further.
        reply.ended = None if complete and ended == "closed" else ended
        exchange.seconds = self._latest - self._started
        exchange.finished = time.perf_counter()
        self._on_end(self)


def _described(error: Exception) -> str:
    """urllib and aiohttp wrap the socket's error, and are given its text again on replay."""
    if isinstance(inner := getattr(error, "os_error", None), OSError):
        return f"{type(error).__name__}: {inner.strerror}"
    cause = getattr(error, "reason", None)
    error = cause if isinstance(cause, Exception) else error
    return f"{type(error).__name__}: {error}"
