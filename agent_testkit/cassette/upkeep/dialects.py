"""The calls in a cassette of vcrpy, in any of its dialects, or of cassetter."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from email.utils import parsedate_to_datetime
from importlib.util import find_spec
from typing import Annotated, Any
from urllib.parse import urlencode

import httpx
import msgspec

from agent_testkit.cassette.intercept.clients.blocking import whole_body
from agent_testkit.cassette.intercept.clients.encoding import plain
from agent_testkit.cassette.storage import store
from agent_testkit.cassette.traffic import headers
from agent_testkit.cassette.traffic.exchange import Headers, Reply

_BLANKED = re.compile(r"\W*(?:redacted|filtered)\W*", re.IGNORECASE)
_GZIP = b"\x1f\x8b"
_STEP = 64
"""Compressed bytes to unpack at a time, so that the limit is met before memory runs out."""


class _Message(msgspec.Struct, kw_only=True):
    headers: dict[str, Any] | None = None
    body: Any = msgspec.UNSET
    content: Any = msgspec.UNSET
    parsed_body: Any = msgspec.UNSET
    body_type: str | None = None
    body_content: str = ""


class _Request(_Message):
    method: Annotated[str, msgspec.Meta(pattern="^[A-Za-z_-]+$")]
    uri: str


class _Status(msgspec.Struct):
    code: int


class _Response(_Message):
    status: _Status | int | None = None
    status_code: int | None = None


class _Interaction(msgspec.Struct):
    request: _Request
    response: _Response
    recorded_at: str = ""


@dataclass(frozen=True)
class ForeignCall:
    method: str
    url: str
    headers: Headers
    body: bytes
    reply: Reply
    day: date | None
    seconds: float


def calls_in(data: dict[str, Any]) -> Iterator[ForeignCall]:
    """Raises ValueError, naming the call, for one that is damaged."""
    if "interactions" in data:
        found = data["interactions"] or []
    else:  # LangChain's test suites keep two lists.
        sent, received = (msgspec.convert(data.get(key), list) for key in ("requests", "responses"))
        if len(sent) != len(received):
            raise ValueError(f"there are {len(sent)} requests and {len(received)} responses")
        found = [{"request": a, "response": b} for a, b in zip(sent, received, strict=True)]
    room = store.MAX_BYTES
    for number, entry in enumerate(msgspec.convert(found, list), 1):
        try:
            call = _call(msgspec.convert(entry, _Interaction), room)
        except (ValueError, TypeError, LookupError) as error:
            raise ValueError(f"call {number}: {error}") from None
        room -= len(call.body) + len(call.reply.body)
        yield call


def _call(entry: _Interaction, room: int) -> ForeignCall:
    request, response = entry.request, entry.response
    if not re.match("https?://", request.uri, re.IGNORECASE):
        raise ValueError("its address was not kept, so no request could match it")
    status = response.status.code if isinstance(response.status, _Status) else response.status
    status = status or response.status_code
    if status is None or not 100 <= status <= 999:
        raise ValueError("its response has no valid status")
    of_cassetter = isinstance(response.status, int)
    sent, body = _contents(request, of_cassetter, room)
    received, content = _contents(response, of_cassetter, room - len(body))
    reply = Reply(status, received, content)
    if "/" not in reply.content_type and (kind := _evident_type(content)):
        reply.headers = [*(pair for pair in received if pair[0] != "content-type"), kind]
    named, day, seconds = dict(received), None, 0.0
    with suppress(ValueError):
        day = date.fromisoformat(entry.recorded_at[:10])
    with suppress(ValueError):
        day = parsedate_to_datetime(named.get("date", "")).date()
    if re.fullmatch("[0-9]{1,9}", taken := named.get("openai-processing-ms", "")):
        seconds = int(taken) / 1000
    return ForeignCall(request.method.upper(), request.uri, sent, body, reply, day, seconds)


def _contents(message: _Message, of_cassetter: bool, room: int) -> tuple[Headers, bytes]:
    """The headers and the body, with its content encoding undone."""
    pairs = [
        (name.lower(), text)
        for name, values in (message.headers or {}).items()
        for value in (values if isinstance(values, list) else [values])
        for text in [value.decode("latin-1") if isinstance(value, bytes) else str(value)]
        if value is not None and not _BLANKED.fullmatch(text)
    ]
    named = dict(pairs)
    body = _typed_body(message) if of_cassetter else _vcr_body(message, named)
    if isinstance(message, _Request) and isinstance(message.body, dict) and not of_cassetter:
        pairs += [] if "content-type" in named else [("content-type", "application/json")]
    # Some dialects store the plain body under the header of the compressed one, some the reverse.
    encoding = named.get("content-encoding")
    if encoding is None and isinstance(message, _Response) and "content-type" not in named:
        encoding = "gzip" if body.startswith(_GZIP) else None
    return headers.decoded(pairs), _unpacked(body, encoding, room) if encoding else body


def _vcr_body(message: _Message, named: dict[str, str]) -> bytes:
    if message.parsed_body is not msgspec.UNSET:
        return _json(message.parsed_body)
    body = message.content if message.body is msgspec.UNSET else message.body
    if isinstance(message, _Response):
        if body is msgspec.UNSET:
            raise ValueError("its response has no body")
        body = body["string"] if isinstance(body, dict) else body
    elif isinstance(body, dict):  # What the caller gave to aiohttp, before it was encoded.
        is_form = "urlencoded" in named.get("content-type", "")
        return urlencode(body, doseq=True).encode() if is_form else _json(body)
    return whole_body(None if body is msgspec.UNSET else body)


def _typed_body(message: _Message) -> bytes:
    body = message.body
    if kind := message.body_type:  # In TOML, JSON is kept as text.
        body = {"type": "text" if kind == "json" else kind, "content": message.body_content}
    if body is msgspec.UNSET or body is None:
        return b""
    match body["type"]:
        case "none":
            return b""
        case "json":
            return _json(body.get("content"))
        case "text":
            return whole_body(body["content"])
        case "binary":
            return bytes.fromhex(body["content"])
    raise ValueError(f"a body of the unknown type {body['type']!r}")


def _json(data: Any) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def _unpacked(body: bytes, encoding: str, room: int) -> bytes:
    """A body that stayed compressed could be neither scrubbed nor read, so it is refused."""
    is_text = body.decode(errors="ignore").encode() == body
    if encoding == "br" and not (is_text or find_spec("brotli") or find_spec("brotlicffi")):
        raise ValueError("a body is compressed with Brotli; install the package brotli")
    whole, limit = bytearray(), store.MAX_BYTES >> 20
    try:
        for chunk in plain((body[at : at + _STEP] for at in range(0, len(body), _STEP)), encoding):
            whole += chunk
            if len(whole) > room:
                raise ValueError(f"bodies unpack to more than the limit of {limit} MB")
    except httpx.DecodingError:
        if body.startswith(_GZIP):
            raise ValueError("a compressed body is damaged") from None
        return body
    return body if is_text and not whole else bytes(whole)


def _evident_type(body: bytes) -> tuple[str, str] | None:
    """For a reply whose headers were all blanked. A stream is scrubbed only if known for one."""
    if b":message-type" in body[:200]:
        return "content-type", "application/vnd.amazon.eventstream"
    if body.startswith((b"data:", b"event:")):
        return "content-type", "text/event-stream"
    return ("content-type", "application/json") if body.startswith((b"{", b"[")) else None
