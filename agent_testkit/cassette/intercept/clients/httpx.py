"""httpx and httpx2. Only their network transports are hooked, so in-process apps pass through."""

import functools
from collections.abc import AsyncIterator, Iterator
from typing import Any

from agent_testkit.cassette.intercept import routing
from agent_testkit.cassette.intercept.calls import Errors, Playback, Tap
from agent_testkit.cassette.intercept.clients.encoding import aplain, plain
from agent_testkit.cassette.intercept.dispatch import dispatch, is_watching
from agent_testkit.cassette.traffic.exchange import Headers, Reply

_OTHER_ERRORS = ("ConnectTimeout", "WriteTimeout", "PoolTimeout", "ReadError", "WriteError")


def _headers(message: Any) -> Headers:
    return [
        (name.decode("latin-1"), value.decode("latin-1")) for name, value in message.headers.raw
    ]


def hook(httpx: Any) -> None:
    send = httpx.HTTPTransport.handle_request
    asend = httpx.AsyncHTTPTransport.handle_async_request
    errors: Errors = {
        "broken": httpx.RemoteProtocolError,
        "timeout": httpx.ReadTimeout,
        "refused": httpx.ConnectError,
    } | {name: getattr(httpx, name) for name in _OTHER_ERRORS}

    class Played(httpx.SyncByteStream, httpx.AsyncByteStream):  # type: ignore[misc]
        def __init__(self, playback: Playback) -> None:
            self.playback = playback

        def __iter__(self) -> Iterator[bytes]:
            return self.playback.chunks(errors)

        def __aiter__(self) -> AsyncIterator[bytes]:
            return self.playback.achunks(errors)

    class Tapped(httpx.SyncByteStream, httpx.AsyncByteStream):  # type: ignore[misc]
        def __init__(self, tap: Tap, live: Any) -> None:
            self.tap, self.live = tap, live
            self.encoding = live.headers.get("content-encoding")

        def __iter__(self) -> Iterator[bytes]:
            return self.tap.follow(plain(self.live.iter_raw(), self.encoding))

        def __aiter__(self) -> AsyncIterator[bytes]:
            return self.tap.afollow(aplain(self.live.aiter_raw(), self.encoding))

        def close(self) -> None:
            self.tap.end("closed")
            self.live.close()

        async def aclose(self) -> None:
            self.tap.end("closed")
            await self.live.aclose()

    def response(reply: Reply, stream: object, extensions: object = None) -> Any:
        headers = [(name, value.encode("latin-1", "replace")) for name, value in reply.headers]
        if reply.reason is not None and not extensions:
            extensions = {"reason_phrase": reply.reason.encode()}
        return httpx.Response(reply.status, headers=headers, stream=stream, extensions=extensions)

    def tapped(tap: Tap, live: Any) -> Any:
        tap.head(live.status_code, live.reason_phrase, _headers(live))
        return response(tap.exchange.reply, Tapped(tap, live), live.extensions)

    @functools.wraps(send)
    def handle_request(self: Any, request: Any) -> Any:
        __tracebackhide__ = True
        if not is_watching():
            return send(self, request)
        call = dispatch(request.method, str(request.url), _headers(request), request.read())
        if isinstance(call, Playback):
            if not call.reply.status:
                call.end(errors)
            return response(call.reply, Played(call))
        with call.sending() if call else routing.let_through():
            live = send(self, request)
        return tapped(call, live) if call else live

    @functools.wraps(asend)
    async def handle_async_request(self: Any, request: Any) -> Any:
        __tracebackhide__ = True
        if not is_watching():
            return await asend(self, request)
        call = dispatch(request.method, str(request.url), _headers(request), await request.aread())
        if isinstance(call, Playback):
            if not call.reply.status:
                await call.aend(errors)
            return response(call.reply, Played(call))
        with call.sending() if call else routing.let_through():
            live = await asend(self, request)
        return tapped(call, live) if call else live

    httpx.HTTPTransport.handle_request = handle_request
    httpx.AsyncHTTPTransport.handle_async_request = handle_async_request
