"""aiohttp, through a last middleware, so that redirects, cookies and status checks stay its own."""

import asyncio
import functools
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack
from types import SimpleNamespace
from typing import Any

from agent_testkit.cassette.intercept import routing
from agent_testkit.cassette.intercept.calls import Errors, Playback
from agent_testkit.cassette.intercept.clients.blocking import header_list
from agent_testkit.cassette.intercept.clients.encoding import aplain
from agent_testkit.cassette.intercept.dispatch import dispatch, is_watching
from agent_testkit.cassette.traffic.exchange import Reply

_NO_LIMIT = 2**40


def hook(aiohttp: Any) -> None:
    from multidict import CIMultiDict, CIMultiDictProxy

    send = aiohttp.ClientSession._request

    class Body(aiohttp.StreamReader):  # type: ignore[misc]
        """Fetches a chunk only when the caller waits for one, so we know how far it read."""

        def __init__(self, chunks: AsyncIterator[bytes]) -> None:
            loop = asyncio.get_running_loop()
            super().__init__(aiohttp.base_protocol.BaseProtocol(loop), _NO_LIMIT, loop=loop)
            self.chunks = chunks

        async def _wait(self, func_name: str) -> None:
            async for chunk in self.chunks:
                if chunk:
                    self.feed_data(chunk)
                    return
            self.feed_eof()

    async def response(
        request: Any, reply: Reply, chunks: AsyncIterator[bytes], on_close: Callable[[], None]
    ) -> Any:
        head = SimpleNamespace(
            version=aiohttp.HttpVersion11,
            code=reply.status,
            reason=reply.phrase,
            headers=CIMultiDictProxy(CIMultiDict(reply.headers)),
            raw_headers=tuple((name.encode(), value.encode()) for name, value in reply.headers),
        )

        async def read() -> tuple[object, object]:
            return head, Body(chunks)

        made = request.response_class(
            request.method,
            request.original_url,
            writer=None,
            continue100=None,
            timer=None,
            request_info=request.request_info,
            traces=[],
            loop=request.loop,
            session=request.session,
            stream_writer=SimpleNamespace(output_size=0),
        )
        protocol = SimpleNamespace(read=read, upgraded=False)
        closing = ExitStack()
        closing.callback(on_close)
        ends = {"release": closing.close, "close": closing.close, "add_callback": closing.callback}
        return await made.start(SimpleNamespace(protocol=protocol, transport=None, **ends))

    def errors(request: Any, begun: bool) -> Errors:
        return {
            "broken": aiohttp.ClientPayloadError if begun else aiohttp.ServerDisconnectedError,
            "timeout": aiohttp.SocketTimeoutError,
            "refused": lambda text: aiohttp.ClientConnectorError(
                request.connection_key, ConnectionRefusedError(111, text)
            ),
        }

    async def middleware(request: Any, handler: Any, *, decodes: bool) -> Any:
        __tracebackhide__ = True
        if "upgrade" in request.headers:  # A WebSocket is left to the connection guard.
            return await handler(request)
        body = await request.body.as_bytes() if request.body else b""
        call = dispatch(request.method, str(request.url), header_list(request.headers), body)
        if isinstance(call, Playback):
            if not call.reply.status:
                await call.aend(errors(request, begun=False))
            chunks = call.achunks(errors(request, begun=True))
            return await response(request, call.reply, chunks, lambda: None)
        with call.sending() if call else routing.let_through():
            live = await handler(request)
        if call is None:
            return live

        def close() -> None:
            call.end("closed")
            live.release()

        call.head(live.status, live.reason, header_list(live.headers))
        encoding = None if decodes else live.headers.get("content-encoding")
        tapped = call.afollow(aplain(live.content.iter_any(), encoding))
        return await response(request, call.exchange.reply, tapped, close)

    @functools.wraps(send)
    async def hooked(self: Any, *args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        if is_watching():
            own, decodes = options.get("middlewares"), options.get("auto_decompress")
            last = functools.partial(
                middleware, decodes=self.auto_decompress if decodes is None else decodes
            )
            options["middlewares"] = (*(self._middlewares if own is None else own), last)
        return await send(self, *args, **options)

    aiohttp.ClientSession._request = hooked
