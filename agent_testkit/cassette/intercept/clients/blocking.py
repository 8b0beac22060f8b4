"""What the clients built on http.client have in common: bodies as files."""

import io
from collections.abc import Callable, Iterator
from http.client import HTTPMessage
from typing import Any

from agent_testkit.cassette.traffic.exchange import Headers


def whole_body(body: Any) -> bytes:
    """The bytes of a request body in any form that http.client takes."""
    if hasattr(body, "read"):
        body = body.read()
    if isinstance(body, str):
        return body.encode()
    if body is None or isinstance(body, bytes | bytearray | memoryview):
        return bytes(body or b"")
    return b"".join(map(whole_body, body))


def header_list(headers: Any) -> Headers:
    return [(_text(name), _text(value)) for name, value in headers.items()]


def _text(value: object) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else "".join(str(value))


def header_message(headers: Headers) -> HTTPMessage:
    message = HTTPMessage()
    for name, value in headers:
        message[name] = value
    return message


class _Chunks(io.RawIOBase):
    def __init__(self, chunks: Iterator[bytes], on_close: Callable[[], None]) -> None:
        self._chunks = chunks
        self._on_close = on_close
        self._left = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._left = self._left or memoryview(next(filter(None, self._chunks), b""))
        taken, self._left = self._left[: len(buffer)], self._left[len(buffer) :]
        buffer[: len(taken)] = taken
        return len(taken)

    def close(self) -> None:
        if not self.closed:
            super().close()
            self._on_close()


def as_file(chunks: Iterator[bytes], on_close: Callable[[], None] = lambda: None) -> Any:
    return io.BufferedReader(_Chunks(chunks, on_close))
