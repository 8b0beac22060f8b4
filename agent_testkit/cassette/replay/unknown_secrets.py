"""Cope with secrets that the recording knew and this run does not, or not yet."""

import re
from collections.abc import Container, Iterator
from typing import Any

from agent_testkit.cassette.replay.shapes import path_of
from agent_testkit.cassette.storage.recorded import RecordedCall
from agent_testkit.cassette.traffic.exchange import Request
from agent_testkit.cassette.values.binding import PLACEHOLDER
from agent_testkit.cassette.values.signs import field_role, is_distinctive

_HIDDEN = re.compile(r"@\{(secret|account):\d+\}")
_CONTEXT = 20


def key_fields(
    calls: list[RecordedCall], matched: Container[str]
) -> tuple[dict[str, set[str]], list[str]]:
    """The fields that only ever held a tool's key: of queries by URL path, and of bodies.

    On replay any value will do for them. The secrets in `matched` are not such keys.
    """
    hidden: dict[tuple[str | None, str], bool] = {}
    for call in calls:
        request = call.request
        places: list[tuple[str | None, Any]] = [] if request.wire else [(None, request.body.data)]
        if query := request.head.data.get("query"):
            places.append((path_of(request.url), query))
        for path, fields in places:
            for name, value in fields.items() if isinstance(fields, dict) else ():
                if field_role(name) == "maybe":
                    is_key = bool(_HIDDEN.fullmatch(str(value))) and value not in matched
                    hidden[path, name] = hidden.get((path, name), True) and is_key
    plain = (call.request.body.data for call in calls if not call.request.wire)
    bodies = [body for body in plain if isinstance(body, dict)]
    in_query: dict[str, set[str]] = {}
    in_body: list[str] = []
    for (path, name), always in hidden.items():
        # A body is matched apart from its URL, so the field has to be a key in every one.
        if always and path is None and all(name in body for body in bodies):
            in_body.append(name)
        elif always and path is not None:
            in_query.setdefault(path, set()).add(name)
    return in_query, in_body


def in_place_of_secrets(recorded: Request, sent: Request) -> Iterator[tuple[str, str]]:
    """The kind and value of what `sent` has where `recorded` has a secret.

    A password may stand in a prompt before any request has shown it to be a credential. Each
    is only a guess, which the run has to bear out.
    """
    for old, new in _paired_texts(recorded.whole(), sent.whole()):
        for hidden in _HIDDEN.finditer(old):
            before = PLACEHOLDER.split(old[: hidden.start()])[-1][-_CONTEXT:]
            after = PLACEHOLDER.split(old[hidden.end() :])[0][:_CONTEXT]
            pattern = rf"{re.escape(before) or '^'}(.{{8,200}}?){re.escape(after) or '$'}"
            if (found := re.search(pattern, new)) and is_distinctive(found[1]):
                yield hidden[1], found[1]


def _paired_texts(old: Any, new: Any) -> Iterator[tuple[str, str]]:
    if isinstance(old, str) and isinstance(new, str):
        yield old, new
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old.keys() & new.keys():
            yield from _paired_texts(old[key], new[key])
    elif isinstance(old, list) and isinstance(new, list):
        for pair in zip(old, new, strict=False):
            yield from _paired_texts(*pair)
