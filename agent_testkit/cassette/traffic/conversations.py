"""Parse a run's model requests, and each message in them only once.

An agent sends its whole conversation again on each turn. Where a body is an earlier one with more
messages in it, byte for byte, only those are parsed.
"""

import re
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec

from agent_testkit.cassette.traffic.exchange import Part, Request, Turn, digest
from agent_testkit.wire import WireFormat

_decode = msgspec.json.Decoder().decode
_decode_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode
_decode_items = msgspec.json.Decoder(list[msgspec.Raw]).decode
_OPEN_CONVERSATIONS = 16


@dataclass(slots=True, eq=False)
class _Sent:
    """The bytes of a model request, cut where further messages would go."""

    request: Request
    before: memoryview
    after: bytes


class Conversations:
    def __init__(self) -> None:
        self._bodies: dict[bytes, Part] = {}
        self._messages: dict[bytes, Part] = {}
        self._turns: dict[tuple[Turn | None, bytes], Turn] = {}
        self._recent: deque[_Sent] = deque(maxlen=_OPEN_CONVERSATIONS)

    def read(
        self, head: Part, body: bytes, wire: WireFormat, redact: Callable[[Any], Any]
    ) -> Request | None:
        """Fields and messages stay raw bytes here, so that those met before are not parsed."""
        fields = _decode_fields(body)
        if wire.needs_model and "model" not in fields:
            return None
        name = wire.conversation or ""
        listed = memoryview(fields.get(name, b""))
        conversation = (
            self._extend(None, _decode_items(listed)) if bytes(listed[:1]) == b"[" else None
        )
        if conversation:
            del fields[name]
        key = digest(msgspec.json.encode(fields))
        if key not in self._bodies:
            data = {name: _decode(raw) for name, raw in fields.items()}
            self._bodies[key] = Part(redact(data))
        request = Request(head, "json", self._bodies[key], conversation, wire)
        if conversation:
            starts = [
                m.end() for m in _opening(name).finditer(body) if body.startswith(listed, m.end())
            ]
            if len(starts) == 1:
                end = starts[0] + len(listed) - 1
                self._recent.appendleft(_Sent(request, memoryview(body)[:end], body[end:]))
        return request

    def _extend(self, turn: Turn | None, items: list[msgspec.Raw]) -> Turn | None:
        """None unless the items are messages."""
        for item in items:
            key = digest(item)
            following = self._turns.get((turn, key))
            if following is None:
                if key not in self._messages:
                    if memoryview(item)[0] != ord("{"):
                        return None
                    self._messages[key] = Part(_decode(item))
                following = self._turns[turn, key] = Turn(turn, self._messages[key])
            turn = following
        return turn if items else None

    def continued(self, head: Part, body: bytes) -> Request | None:
        for sent in self._recent:
            start, end = len(sent.before), len(body) - len(sent.after)
            if (
                start < end
                and body[start] == ord(",")
                and sent.request.head is head
                and body.endswith(sent.after)
                and body.startswith(sent.before)
            ):
                break
        else:
            return None
        earlier, conversation = sent.request, None
        with suppress(ValueError, RecursionError):
            added = _decode_items(b"".join((b"[", memoryview(body)[start + 1 : end], b"]")))
            conversation = self._extend(earlier.conversation, added)
        if conversation is None:
            return None
        sent.request = Request(head, "json", earlier.body, conversation, earlier.wire)
        sent.before = memoryview(body)[:end]
        return sent.request


@cache
def _opening(field: str) -> re.Pattern[bytes]:
    return re.compile(rb'"%s"\s*:\s*' % field.encode())
