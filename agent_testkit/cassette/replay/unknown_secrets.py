"""Cope with secrets that the recording knew and this run does not, or not yet."""

import re
from collections.abc import Iterator
from typing import Any

from agent_testkit.cassette.replay.shapes import path_of
from agent_testkit.cassette.storage.recorded import RecordedCall
from agent_testkit.cassette.traffic.exchange import Request
from agent_testkit.cassette.values.binding import PLACEHOLDER
from agent_testkit.cassette.values.secrets import field_role, is_distinctive

_HIDDEN = re.compile(r"@\{(secret|account):\d+\}")
_CONTEXT = 20


def key_fields(calls: list[RecordedCall]) -> dict[str, set[str]]:
    """By URL path, the query fields that only held a tool's key. On replay any value will do."""
    hidden: dict[tuple[str, str], bool] = {}
    for call in calls:
        for name, value in call.request.head.data.get("query", {}).items():
            field = path_of(call.request.url), name
            is_key = field_role(name) == "maybe" and _HIDDEN.fullmatch(str(value))
            hidden[field] = hidden.get(field, True) and bool(is_key)
    found: dict[str, set[str]] = {}
    for (path, name), always in hidden.items():
        if always:
            found.setdefault(path, set()).add(name)
    return found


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
