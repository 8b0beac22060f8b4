"""Requests and replies as the rest of the package sees them, whatever client sent them."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec
import xxhash

from agent_testkit.wire import Answer, WireFormat, framing

Headers = list[tuple[str, str]]
BodyForm = Literal["json", "form", "parts", "text", "base64"]
Ending = Literal["closed", "cancelled", "broken", "timeout", "refused"]
"""The caller stopped reading, or gave up waiting; or the connection failed in one of three ways."""

digest = xxhash.xxh3_128_digest
canonical = msgspec.json.Encoder(order="sorted").encode
_TRANSIENT = frozenset({408, 429, 500, 502, 503, 504, 529})


class Part:
    """A piece of a request that is compared as a whole: its head, its body or one message."""

    __slots__ = ("data", "digest", "marked")

    def __init__(self, data: Any) -> None:
        text = canonical(data)
        self.data = data
        self.digest = digest(text)
        self.marked = b"@" in text and b"@{" in text


class Turn:
    """A conversation, as its last message and a link back, so that continuing one is cheap."""

    __slots__ = ("before", "digest", "length", "message")

    def __init__(self, before: Turn | None, message: Part) -> None:
        self.before = before
        self.message = message
        self.length: int = before.length + 1 if before else 1
        self.digest: bytes = digest(before.digest + message.digest) if before else message.digest

    def backwards(self) -> Iterator[Turn]:
        turn: Turn | None = self
        while turn:
            yield turn
            turn = turn.before


@dataclass(slots=True, eq=False)
class Request:
    head: Part
    """`url` (after the method), and `query` and `headers` where there are any."""
    form: BodyForm | None
    body: Part
    """For a model call, what is left without the conversation."""
    conversation: Turn | None
    wire: WireFormat | None

    @property
    def url(self) -> str:
        return str(self.head.data["url"])

    @property
    def identity(self) -> bytes:
        turn = self.conversation
        return self.head.digest + self.body.digest + (turn.digest if turn else b"")

    def messages(self) -> list[Part]:
        turns = list(self.conversation.backwards()) if self.conversation else []
        return [turn.message for turn in reversed(turns)]

    def whole(self) -> dict[str, Any]:
        body = self.body.data
        if self.wire and self.conversation:
            body = {self.wire.conversation: [part.data for part in self.messages()], **body}
        return {"query": {}, "headers": {}, **self.head.data, "body": body}


@dataclass(slots=True)
class Reply:
    """A response with its content encoding undone. Status 0 means that none came."""

    status: int = 0
    headers: Headers = field(default_factory=list)
    body: bytes = b""
    ended: Ending | None = None
    reason: str | None = None
    """The words after the status, unless they are the usual ones."""
    error: str | None = None
    """The client's exception for a connection that failed, as `Class: text`."""

    @property
    def phrase(self) -> str:
        from http.client import responses

        return responses.get(self.status, "") if self.reason is None else self.reason

    @property
    def content_type(self) -> str:
        return next((value.lower() for name, value in self.headers if name == "content-type"), "")

    def answer(self, wire: WireFormat) -> Answer:
        return wire.answer(framing.documents(self.content_type, self.body), self.headers)


def is_transient(status: int, ended: Ending | None) -> bool:
    """Whether trying again might give another result."""
    return status in _TRANSIENT or ended in ("broken", "timeout", "refused")


class Usage(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    model: str | None = None
    input: int | None = None
    output: int | None = None
    cached: int = 0


@dataclass(slots=True, eq=False)
class Lane:
    """A task, thread or pool job, and the one that set it off."""

    parent: Lane | None = None
    born: float = field(default_factory=time.perf_counter)


@dataclass(slots=True, eq=False)
class Exchange:
    """One call of this run, with the values of this run in it."""

    request: Request
    reply: Reply
    seconds: float = 0.0
    usage: Usage | None = None
    live: bool = True
    from_file: bool = False
    """It was replayed from the cassette itself, not from an unfinished recording."""
    was_in_order: bool = False
    """It was replayed from a call that had to follow others."""
    branch: str = ""
    in_teardown: bool = False
    lane: Lane | None = None
    began: float = 0.0
    finished: float = 0.0

    def start(self, lane: Lane | None) -> None:
        self.lane = lane
        self.began = self.finished = time.perf_counter()

    def measure(self) -> None:
        """Fill in `usage` from the reply of a model."""
        if wire := self.request.wire:
            answer = self.reply.answer(wire)
            self.usage = Usage(
                answer.model or model_asked(self.request),
                answer.input_tokens,
                answer.output_tokens,
                answer.cached_tokens,
            )


def model_asked(request: Request) -> str | None:
    """The model that a request names, in its body or else in its path."""
    if isinstance(name := request.body.data.get("model"), str):
        return name
    for mark in ("/model/", "/models/", "/deployments/"):
        if mark in request.url:
            name = request.url.rpartition(mark)[2].partition("/")[0]
            return name.partition(":")[0].replace("%3A", ":")
    return None
