"""urllib3, and through it requests and botocore.

The hook is on a single attempt, so retries, redirects and the wrapping of errors stay urllib3's.
"""

import functools
from collections.abc import Iterator
from http.client import RemoteDisconnected
from types import SimpleNamespace
from typing import Any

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

_CHUNK = 65536


def hook(urllib3: Any) -> None:
    attempt = urllib3.HTTPConnectionPool._make_request
    open_tunnel = urllib3.HTTPSConnectionPool._prepare_proxy
    failures = urllib3.exceptions

    class Response(urllib3.HTTPResponse):  # type: ignore[misc]
        def stream(self, amt: int | None = _CHUNK, decode_content: Any = None) -> Iterator[bytes]:
            """Yield what has arrived, as a chunked response does, without waiting for `amt`."""
            while chunk := self.read1(amt or _CHUNK, decode_content=decode_content):
                yield chunk

    def response(
        pool: Any, reply: Reply, body: Any, live: Any, method: str, options: dict[str, Any]
    ) -> Any:
        # requests looks for cookies in the original response. Once that is closed, urllib3 gives
        # the connection back to its pool.
        original = SimpleNamespace(
            msg=header_message(reply.headers),
            isclosed=live.isclosed if live else lambda: True,
            close=body.close,
        )
        made = Response(
            body,
            urllib3.HTTPHeaderDict(reply.headers),
            reply.status,
            version=11,
            version_string="HTTP/1.1",
            reason=reply.phrase,
            preload_content=options.get("preload_content", True),
            decode_content=options.get("decode_content", True),
            enforce_content_length=options.get("enforce_content_length", True),
            original_response=original,
            retries=options.get("retries"),
            request_method=method,
            request_url=options["url"],
        )
        made._pool, made._connection = pool, options.get("response_conn")
        return made

    def errors(pool: Any, connection: Any, url: str) -> Errors:
        return {
            "broken": RemoteDisconnected,
            "timeout": lambda text: failures.ReadTimeoutError(pool, url, text),
            "refused": lambda text: failures.NewConnectionError(connection, text),
            "ProtocolError": failures.ProtocolError,
            "ConnectTimeoutError": lambda text: failures.ConnectTimeoutError(connection, text),
        }

    def send(pool: Any, connection: Any, method: str, options: dict[str, Any]) -> Any:
        if connection.__dict__.pop("_tunnel_is_due", False):
            open_tunnel(pool, connection)
        return attempt(pool, connection, method, **options)

    @functools.wraps(open_tunnel)
    def postponed_tunnel(self: Any, connection: Any) -> None:
        """A replayed request must not connect, even to a proxy."""
        connection._tunnel_is_due = is_watching()
        if not connection._tunnel_is_due:
            open_tunnel(self, connection)

    @functools.wraps(attempt)
    def hooked(self: Any, connection: Any, method: str, url: str, **options: Any) -> Any:
        __tracebackhide__ = True
        options["url"] = url
        if not is_watching():
            return send(self, connection, method, options)
        body = whole_body(options.get("body"))
        if options.get("body") is not None:
            options["body"] = body
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = f":{self.port}" if self.port else ""
        address = f"{self.scheme}://{host}{port}{url}" if url.startswith("/") else url
        call = dispatch(method, address, header_list(options.get("headers") or {}), body)
        if isinstance(call, Playback):
            failing = errors(self, connection, url)
            if not call.reply.status:
                call.end(failing)
            return response(self, call.reply, as_file(call.chunks(failing)), None, method, options)
        if call is None:
            with routing.let_through():
                return send(self, connection, method, options)
        with call.sending():
            unread = options | {"preload_content": False, "response_conn": None}
            live = send(self, connection, method, unread)

        def close() -> None:
            call.end("closed")
            live.close()

        call.head(live.status, live.reason, header_list(live.headers))
        raw = iter(lambda: live.read1(_CHUNK, decode_content=False), b"")
        chunks = call.follow(plain(raw, live.headers.get("content-encoding")))
        return response(self, call.exchange.reply, as_file(chunks, close), live, method, options)

    urllib3.HTTPConnectionPool._make_request = hooked
    urllib3.HTTPSConnectionPool._prepare_proxy = postponed_tunnel
