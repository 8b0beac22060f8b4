"""Cut a streamed body into events, and put it together again."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

import msgspec

from agent_testkit.wire import aws_events

Framing = Literal["sse", "ndjson", "array", "aws"]
_SSE_DATA = re.compile(r"^data: ?([^\r\n]*)", re.MULTILINE)
_BETWEEN_ITEMS = " \t\r\n[,"


def framing_of(content_type: str, body: bytes, from_model: bool) -> Framing | None:
    """How a body is cut into events, or None if it is not a stream."""
    if "event-stream" in content_type:
        return "sse"
    if "vnd.amazon.eventstream" in content_type:
        return "aws"
    if re.search("ndjson|jsonl|json-seq", content_type):
        return "ndjson"
    return "array" if from_model and re.match(rb"\s*\[\s*\{", body) else None


def split(framing: Framing, body: bytes) -> list[str]:
    """Events that `join` turns into the same body. Raises ValueError if it is not text."""
    if framing == "aws":
        return aws_events.split(body)
    text = body.decode()
    if framing == "array":
        return list(_items(text))
    end = terminator(framing, text)
    *whole, rest = text.split(end)
    return [event + end for event in whole] + ([rest] if rest else [])


def terminator(framing: Framing, text: str) -> str:
    """What follows each event of a stream that starts with `text`."""
    if framing == "sse":
        return "\r\n\r\n" if "\r\n\r\n" in text else "\n\n"
    return "\n" if framing == "ndjson" else ""


def _items(text: str) -> Iterator[str]:
    start, decoder = 0, json.JSONDecoder()
    with suppress(ValueError):
        while (brace := text.find("{", start)) >= 0:
            end = decoder.raw_decode(text, brace)[1]
            yield text[start:end]
            start = end
    if text[start:]:
        yield text[start:]


def join(framing: Framing, events: list[str]) -> bytes:
    if framing == "aws":
        return b"".join(map(aws_events.frame, events))
    return "".join(events).encode()


def documents(content_type: str, body: bytes) -> Iterator[Any]:
    """The JSON documents in a model's reply, streamed or not."""
    texts: list[str] | list[bytes] = [body]
    with suppress(ValueError):
        match framing := framing_of(content_type, body, from_model=True):
            case "sse":
                texts = _SSE_DATA.findall(body.decode(errors="replace"))
            case "aws":
                texts = [aws_events.document(event) for event in split(framing, body)]
            case "ndjson" | "array":
                texts = [event.lstrip(_BETWEEN_ITEMS) for event in split(framing, body)]
    for text in texts:
        with suppress(ValueError):
            yield msgspec.json.decode(text)
