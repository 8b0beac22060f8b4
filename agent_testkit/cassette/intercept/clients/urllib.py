"""The standard library's urllib.request."""

import functools
from collections.abc import Iterator
from http.client import IncompleteRead, RemoteDisconnected
from typing import Any
from urllib.error import URLError
from urllib.response import addinfourl

from agent_testkit.cassette.intercept import routing
from agent_testkit.cassette.intercept.calls import Errors, Playback
from agent_testkit.cassette.intercept.clients.blocking import (
    as_file,
    header_list,
    header_message,
    whole_body,
)
from agent_testkit.cassette.intercept.clients.encoding import plain
from agent_testkit.cassette.intercept.dispatch import dispatch, is_watching
from agent_testkit.cassette.traffic.exchange import Reply

_ERRORS: Errors = {
    "broken": lambda _: IncompleteRead(b""),
    "timeout": TimeoutError,
    "refused": lambda text: URLError(ConnectionRefusedError(text)),
}


def _response(reply: Reply, body: Any, url: str) -> Any:
    headers = header_message(reply.headers)
    response: Any = addinfourl(body, headers, url, reply.status)
    response.msg = response.reason = reply.phrase
    response.getheader, response.getheaders = headers.get, headers.items
    return response


def _arriving(live: Any) -> Iterator[bytes]:
    yield from iter(live.read1, b"")
    if live.length:  # Unlike `read`, `read1` takes a body that is cut short for a whole one.
        raise IncompleteRead(b"", live.length)


def hook(module: Any) -> None:
    do_open = module.AbstractHTTPHandler.do_open

    @functools.wraps(do_open)
    def hooked(self: Any, connection: Any, request: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        if not is_watching():
            return do_open(self, connection, request, **options)
        body, url = whole_body(request.data), request.full_url
        if request.data is not None:
            request._data = body  # The public setter would drop the length header.
        call = dispatch(request.get_method(), url, header_list(dict(request.header_items())), body)
        if isinstance(call, Playback):
            if not call.reply.status:
                call.end({**_ERRORS, "broken": RemoteDisconnected})
            return _response(call.reply, as_file(call.chunks(_ERRORS)), url)
        with call.sending() if call else routing.let_through():
            live = do_open(self, connection, request, **options)
        if call is None:
            return live

        def close() -> None:
            call.end("closed")
            live.close()

        call.head(live.status, live.reason, header_list(live.headers))
        chunks = plain(_arriving(live), live.headers.get("content-encoding"))
        return _response(call.exchange.reply, as_file(call.follow(chunks), close), url)

    module.AbstractHTTPHandler.do_open = hooked
