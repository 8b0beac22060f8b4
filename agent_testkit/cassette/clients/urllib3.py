"""urllib3, and through it requests and botocore."""

import functools
import inspect
from collections.abc import Iterator
from http.client import responses
from types import SimpleNamespace
from typing import Any

from agent_testkit.cassette import routing
from agent_testkit.cassette.calls import Errors, Playback, Tap
from agent_testkit.cassette.clients.blocking import as_file, header_list, header_message, whole_body
from agent_testkit.cassette.dispatch import dispatch, is_watching
from agent_testkit.cassette.exchange import Reply

_CHUNK = 65536


def hook(urllib3: Any) -> None:
    urlopen = urllib3.HTTPConnectionPool.urlopen
    positions = list(inspect.signature(urlopen).parameters)[3:]
    failures = urllib3.exceptions

    class Response(urllib3.HTTPResponse):  # type: ignore[misc]
        def stream(self, amt: int | None = _CHUNK, decode_content: Any = None) -> Iterator[bytes]:
            """Yield what has arrived, as a chunked response does, without waiting for `amt`."""
            while chunk := self.read1(amt or _CHUNK, decode_content=decode_content):
                yield chunk

    def response(reply: Reply, body: Any, method: str, url: str, options: dict[str, Any]) -> Any:
        # requests looks for cookies in the original response.
        original = SimpleNamespace(
            msg=header_message(reply.headers), isclosed=lambda: False, close=body.close
        )
        return Response(
            body,
            urllib3.HTTPHeaderDict(reply.headers),
            reply.status,
            version=11,
            reason=responses.get(reply.status),
            preload_content=options.get("preload_content", True),
            decode_content=options.get("decode_content", True),
            original_response=original,
            request_method=method,
            request_url=url,
        )

    def errors(pool: Any, url: str) -> Errors:
        return {
            "broken": failures.ProtocolError,
            "timeout": lambda text: failures.ReadTimeoutError(pool, url, text),
            "refused": lambda text: failures.MaxRetryError(
                pool, url, failures.NewConnectionError(pool, text)
            ),
        }

    def tapped(tap: Tap, live: Any) -> Any:
        def close() -> None:
            tap.end("closed")
            live.close()
            live.release_conn()

        tap.head(live.status, header_list(live.headers))
        return as_file(
            tap.follow(iter(lambda: live.read1(_CHUNK, decode_content=True), b"")), close
        )

    @functools.wraps(urlopen)
    def hooked(self: Any, method: str, url: str, *args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        if not is_watching():
            return urlopen(self, method, url, *args, **options)
        options.update(zip(positions, args, strict=False))
        body = whole_body(options.get("body"))
        if options.get("body") is not None:
            options["body"] = body
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = f":{self.port}" if self.port else ""
        address = f"{self.scheme}://{host}{port}{url}" if url.startswith("/") else url
        call = dispatch(method, address, header_list(options.get("headers") or self.headers), body)
        if isinstance(call, Playback):
            if not call.reply.status:
                call.end(errors(self, url))
            chunks = call.chunks(errors(self, url))
            return response(call.reply, as_file(chunks), method, url, options)
        if call is None:
            with routing.let_through():
                return urlopen(self, method, url, **options)
        with call.sending():
            unread = options | {"preload_content": False, "release_conn": False}
            live = urlopen(self, method, url, **unread)
        return response(call.exchange.reply, tapped(call, live), method, url, options)

    urllib3.HTTPConnectionPool.urlopen = hooked
