"""Turn a cassette's entries into whole requests again."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import UNSET

from agent_testkit.cassette.storage import store
from agent_testkit.cassette.storage.schema import Document, StoredCall, StoredRequest
from agent_testkit.cassette.traffic.exchange import BodyForm, Exchange, Part, Request, Turn
from agent_testkit.cassette.traffic.reading import model_api, take_messages

_REPEAT = re.compile(r"message (\d+) of call (\d+)")
_PLAIN_FORMS: tuple[BodyForm, ...] = ("form", "parts", "text", "base64")


@dataclass(slots=True, eq=False)
class RecordedCall:
    """A call from a file. Its request holds placeholders."""

    entry: StoredCall
    request: Request
    added: list[Part]
    after: list[RecordedCall]
    used: bool = False
    made_as: Exchange | None = None


def recorded_calls(path: Path, document: Document) -> list[RecordedCall]:
    calls: dict[int, RecordedCall] = {}
    for index, entry in enumerate(document.calls):
        try:
            if entry.call in calls:
                raise ValueError(f"there are two calls numbered {entry.call}")
            calls[entry.call] = _resolve(entry, calls)
        except LookupError:
            problem = f"call {entry.call} refers to something that is not before it"
            raise store.damaged(path, index, problem) from None
        except (ValueError, TypeError, RecursionError) as error:
            raise store.damaged(path, index, str(error)) from None
    return list(calls.values())


def _resolve(entry: StoredCall, calls: dict[int, RecordedCall]) -> RecordedCall:
    stored = entry.request
    added = [_message(message, calls) for message in stored.messages]
    if stored.continues is None:
        head = _head(stored, {})
        form, data = _body(stored)
        wire = model_api(head.data["url"], data) if form == "json" else None
        # A file from before its API was known to us has the conversation inside the body.
        added += map(Part, take_messages(wire, data))
        request = Request(head, form, Part(data), None, wire)
    else:
        request = _continued(stored, calls[stored.continues].request)
    for message in added:
        request.conversation = Turn(request.conversation, message)
    return RecordedCall(entry, request, added, [calls[number] for number in entry.after])


def _continued(stored: StoredRequest, base: Request) -> Request:
    head, body, wire, turn = base.head, base.body, base.wire, base.conversation
    if stored.url or stored.query is not None or stored.headers is not None:
        head = _head(stored, head.data)
    if stored.json is not UNSET or stored.without:
        fields = body.data | ({} if stored.json is UNSET else stored.json)
        body = Part({name: value for name, value in fields.items() if name not in stored.without})
    if head is not base.head:
        wire = model_api(head.data["url"], body.data)
    if stored.keeps == 0:
        turn = None
    while turn and stored.keeps is not None and turn.length > stored.keeps:
        turn = turn.before
    return Request(head, "json", body, turn, wire)


def _head(stored: StoredRequest, base: dict[str, Any]) -> Part:
    given = {"url": stored.url, "query": stored.query, "headers": stored.headers}
    head = base | {name: value for name, value in given.items() if value is not None}
    if not head.get("url"):
        raise ValueError("a request has no url")
    return Part({name: value for name, value in head.items() if value})


def _body(stored: StoredRequest) -> tuple[BodyForm | None, Any]:
    if stored.json is not UNSET:
        return "json", stored.json
    for form in _PLAIN_FORMS:
        if (data := getattr(stored, form)) is not None:
            return form, data
    return None, None


def _message(message: dict[str, Any] | str, calls: dict[int, RecordedCall]) -> Part:
    if isinstance(message, dict):
        return Part(message)
    if not (repeat := _REPEAT.fullmatch(message)):
        raise ValueError(f"{message[:40]!r} is not a message")
    return calls[int(repeat[2])].added[int(repeat[1]) - 1]
