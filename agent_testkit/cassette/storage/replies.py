"""A reply as it is stored, and as it is served again."""

import re
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

import msgspec
from msgspec import UNSET

from agent_testkit.cassette.storage import events
from agent_testkit.cassette.storage.schema import StoredResponse, StoredStream
from agent_testkit.cassette.traffic.exchange import Headers, Reply
from agent_testkit.cassette.traffic.headers import is_passed_on, lasting, role
from agent_testkit.cassette.traffic.reading import content, shallow_json
from agent_testkit.cassette.values.binding import (
    PLACEHOLDER,
    Binder,
    fill,
    fillings,
    needs_escaping,
)
from agent_testkit.cassette.values.secrets import REDACTED, Secrets
from agent_testkit.cassette.values.signs import in_header, in_named_fields
from agent_testkit.cassette.values.spans import json_escaped
from agent_testkit.wire import framing

# Cookies of load balancers and bot filters, which come anew with every reply.
_NO_SESSION = re.compile(r"AWSALB|ARRAffinity|GCLB|__?cf|ak_bmsc|bm_s|_abck|incap_ses|datadome")
_INDENTS = {"spaced": 0, "indented": 2}
_NOT_ASCII = re.compile(r"[^\x00-\x7e]+")


def handed_out(reply: Reply, from_model: bool) -> Iterator[str]:
    """The secrets that a reply brings."""
    for name, value in reply.headers:
        if _is_credential(name):
            yield from in_header(name, value)
    if not from_model:
        yield from in_named_fields(reply.body.decode("latin-1"))


def is_login(reply: Reply, secrets: Secrets) -> bool:
    """Whether it hands out a secret that the run then sends."""
    headers = [pair for pair in reply.headers if not _NO_SESSION.match(pair[1])]
    return any(map(secrets.was_sent, handed_out(replace(reply, headers=headers), False)))


def _is_credential(name: str) -> bool:
    return role(name) in ("credential", "identity") and not re.search(
        "authenticate|ratelimit|allow", name
    )


def to_stored(reply: Reply, from_model: bool, binder: Binder, told: str = "") -> StoredResponse:
    """`told` is what a model heard next. If it holds a passing header, they all have to last."""
    hide = partial(binder.hide, in_reply=True)
    stored = StoredResponse(reply.status, hide(reply.reason), ended=reply.ended)
    stored.error = hide(reply.error)
    headers = lasting(reply.headers, from_model, bool(reply.body or reply.ended))
    if told and any(is_passed_on(*pair, told) for pair in reply.headers if pair not in headers):
        headers = [pair for pair in reply.headers if pair[0] != "set-cookie"]
        stored.all_headers = True
    for name, value in headers:
        hidden = hide(value)
        hidden = REDACTED if hidden == value and _is_credential(name) else hidden
        earlier = stored.headers.get(name, [])
        values = [earlier, hidden] if isinstance(earlier, str) else [*earlier, hidden]
        stored.headers[name] = values if values[1:] else hidden
    if not reply.body:
        return stored
    with suppress(ValueError, RecursionError):
        if kind := framing.framing_of(reply.content_type, reply.body, from_model):
            stored.stream = _store_stream(kind, reply, binder)
            return stored
        if "json" in reply.content_type:
            data = shallow_json(reply.body)
            style = _style_of(data, reply.body)
            # A tool may pass the raw text on to a model; an SDK only parses it.
            if style is not None or from_model:
                stored.json, stored.style = hide(data), style or ""
                return stored
    form, text = content(reply.body, binder.changing.secrets)
    setattr(stored, form, hide(text) if form == "text" else text)
    return stored


def _store_stream(kind: framing.Framing, reply: Reply, binder: Binder) -> StoredStream:
    body = reply.body
    if reply.ended and kind != "aws":
        body = body.decode(errors="ignore").encode()  # The cut may have split a character.
    texts = events.rewrite(framing.split(kind, body), partial(binder.swaps, in_reply=True))
    end = framing.terminator(kind, texts[0]) if texts else ""
    rest = texts.pop() if texts and not texts[-1].endswith(end) else ""
    packed = events.pack([text.removesuffix(end) for text in texts])
    return StoredStream(framing=kind, end=end, events=packed, rest=rest)


def _style_of(data: Any, body: bytes) -> str | None:
    """The words that make `_json_text` give `body` again, byte for byte."""
    extras = ["ascii"] if body.isascii() and b"\\u" in body else []
    extras += ["newline"] if body.endswith(b"\n") else []
    styles = (" ".join([*layout, *extras]) for layout in ([], ["indented"], ["spaced"]))
    return next((style for style in styles if _json_text(data, style) == body), None)


def _json_text(data: Any, style: str) -> bytes:
    text = msgspec.json.encode(data)
    for word in style.split():
        if word == "newline":
            text += b"\n"
        elif word == "ascii":
            text = _NOT_ASCII.sub(
                lambda match: json_escaped(match[0], ascii_only=True), text.decode()
            ).encode()
        else:
            text = msgspec.json.format(text, indent=_INDENTS[word])
    return text


def to_reply(stored: StoredResponse, value_of: Callable[[str], str]) -> Reply:
    """Raises ValueError or LookupError if the stored reply is damaged."""
    if stored.json is not UNSET:
        body = _json_text(stored.json, stored.style)
        if b"@" in body:
            body = _fill_json(body.decode(), value_of).encode()
    elif stored.stream:
        body = _stream_body(stored.stream, value_of)
    elif stored.base64 is not None:
        body = b64decode(stored.base64, validate=True)
    else:
        body = fill(stored.text or "", value_of).encode()
    headers: Headers = [
        (name, fill(value, value_of))
        for name, values in stored.headers.items()
        for value in ([values] if isinstance(values, str) else values)
    ]
    if body and not stored.ended:
        length = "content-length", str(len(body))
        if stored.all_headers:
            headers = [length if pair[0] == length[0] else pair for pair in headers]
        elif not stored.stream:
            headers.append(length)
    error = stored.error and fill(stored.error, value_of)
    return Reply(stored.status, headers, body, stored.ended, stored.reason, error)


def _fill_json(text: str, value_of: Callable[[str], str]) -> str:
    # Wrapped, so that it is known for JSON whatever it starts with.
    return fill(f'["",{text}', value_of)[4:]


def _stream_body(stream: StoredStream, value_of: Callable[[str], str]) -> bytes:
    if stream.framing != "aws":
        text = "".join(chain.from_iterable(events.unpack(stream.events, stream.end))) + stream.rest
        if "@" not in text:
            return text.encode()
        if not any(needs_escaping(value_of(match[0])) for match in PLACEHOLDER.finditer(text)):
            return PLACEHOLDER.sub(lambda match: value_of(match[0]), text).encode()
    texts = events.expand(stream.events, stream.end) + ([stream.rest] if stream.rest else [])
    if any("@{" in text for text in texts):
        texts = events.rewrite(texts, partial(fillings, value_of=value_of))
    return framing.join(stream.framing, texts)
