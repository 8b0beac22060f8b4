"""Undo a content encoding as the body arrives.

Clients differ in which encodings they know, and in whether they undo them at all. A body must be
plain to be scrubbed, so each hands over raw bytes and one decoder serves them all.
"""

from collections.abc import AsyncIterable, Iterable
from typing import Any


def _response(chunks: Any, encoding: str) -> Any:
    import httpx

    return httpx.Response(200, headers={"content-encoding": encoding}, content=chunks)


def plain(chunks: Iterable[bytes], encoding: str | None) -> Iterable[bytes]:
    return _response(chunks, encoding).iter_bytes() if encoding else chunks


def aplain(chunks: AsyncIterable[bytes], encoding: str | None) -> AsyncIterable[bytes]:
    return _response(chunks, encoding).aiter_bytes() if encoding else chunks
