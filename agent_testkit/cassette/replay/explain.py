"""Say why a request is not the recorded one."""

import json
import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Postfix, Prefix

from agent_testkit.cassette.replay.matching import Recording
from agent_testkit.cassette.replay.shapes import Ignored
from agent_testkit.cassette.storage.recorded import RecordedCall
from agent_testkit.cassette.traffic.exchange import Request, canonical
from agent_testkit.cassette.values.binding import Binder
from agent_testkit.cassette.values.spans import map_text
from agent_testkit.wire import text_of

_ABSENT = object()
_CONTEXT = 45
_LONGEST_CHANGE = 160
_SHOWN = 3
_CANDIDATES = 200
_ID_LIKE = re.compile(r"(?<![\w:.-])(?=[\w:.-]*\d)[\w:.-]{6,}")
_NUMBER = re.compile(r"(@\{[a-z_]+):\d+\}")
_KEY_HINT = (
    "If that is a key, take it from a variable named like SERVICE_API_KEY, and give that a "
    "made-up value of 12 or more characters on replay."
)


class Difference(NamedTuple):
    field: str
    recorded: Any
    sent: Any


def why_no_match(request: Request, recording: Recording) -> str:
    sent = _whole(request, recording.ignored, Binder(recording.binder.changing))
    if not recording.calls:
        return "The cassette holds no calls."
    ranked = sorted(recording.calls, key=lambda call: call.used)[:_CANDIDATES]
    ranked += [call for call in recording.calls[-_CANDIDATES:] if call.used and call not in ranked]
    same = [call for call in ranked if _length(call.request) == _length(request)]
    waiting = [call for call in ranked if not call.used][:5]
    compared = [
        (call, list(_differences(_whole(call.request, recording.ignored), sent, "")))
        for call in dict.fromkeys(same + waiting)
    ]
    if twins := [call for call, differences in compared if not differences]:
        if all(call.used for call in twins):
            times = "once" if len(twins) == 1 else f"{len(twins)} times"
            return (
                f"This request was recorded {times} (call {twins[0].entry.call}), "
                "and each recorded answer is already used."
            )
        twin = next(call for call in twins if not call.used)
        first = next((call for call in twin.after if not call.used), None)
        if first and not twin.entry.parallel:
            return (
                f"It is call {twin.entry.call}, which was recorded after call {first.entry.call}: "
                f"{first.request.url}. That one has not been made yet."
            )
        whole = canonical(twin.request.whole()).decode()
        if any(known.fingerprint and name in whole for name, known in recording.secrets.items()):
            return f"It is call {twin.entry.call}, but for a long random value. {_KEY_HINT}"
        return (
            f"It is call {twin.entry.call} but for which value stands where: a UUID, temporary "
            "path, port or secret that was one value in the recording is two now, or the reverse."
        )
    unused = [pair for pair in compared if not pair[0].used]
    if not unused:
        return f"All {len(recording.calls)} recorded calls were made. This is one more: " + outline(
            request, Binder(recording.binder.changing)
        )
    call, differences = min(unused, key=lambda pair: _distance(pair[1]))
    lines = [f"It differs from recorded call {call.entry.call}:"]
    for difference in differences[:_SHOWN]:
        lines += _show(difference)
    if len(differences) > _SHOWN:
        lines.append(f"  ...and in {len(differences) - _SHOWN} more fields.")
    return "\n".join([*lines, *islice(_hints(differences), 1)])


def why_no_file(path: Path, request: Request, binder: Binder) -> str:
    others = os.listdir(path.parent) if path.parent.is_dir() else []
    near = process.extractOne(path.name, others, scorer=fuzz.ratio, score_cutoff=70)
    hint = f" If the test was renamed, its recording may be {near[0]}." if near else ""
    return f"That file does not exist.{hint}\nThe request: {outline(request, binder)}"


def outline(request: Request, binder: Binder) -> str:
    """The request in a line."""
    line = request.url
    if request.conversation:
        last = text_of(binder.hide(request.conversation.message.data))
        return f"{binder.hide(line)}, ending in {_clip(last, 100)!r}"
    return str(binder.hide(line))


def never_made(calls: list[RecordedCall]) -> str:
    lines = []
    for call in calls[:_SHOWN]:
        turn = call.request.conversation
        ending = f", ending in {_clip(text_of(turn.message.data), 100)!r}" if turn else ""
        lines.append(f"  call {call.entry.call}: {call.request.url}{ending}")
    more = [f"  ...and {len(calls) - _SHOWN} more."] if len(calls) > _SHOWN else []
    count = "1 recorded call was" if len(calls) == 1 else f"{len(calls)} recorded calls were"
    return "\n".join([f"{count} never made:", *lines, *more])


def _length(request: Request) -> int:
    return request.conversation.length if request.conversation else 0


def _whole(request: Request, ignored: Ignored, binder: Binder | None = None) -> Any:
    body = ignored.without(request.body.data, "body")
    whole = {"query": {}, "headers": {}} | ignored.without(request.head.data, "head")
    if request.wire:
        whole = {"request": whole, **body}
        if messages := [ignored.without(part.data, "message") for part in request.messages()]:
            whole[request.wire.conversation] = messages
    else:
        whole = {"request": whole, request.form or "body": body}
    whole = binder.hide(whole) if binder else whole
    return map_text(whole, lambda text: _NUMBER.sub(r"\1}", text) if "@" in text else text)


def _differences(recorded: Any, sent: Any, field: str) -> Iterator[Difference]:
    if isinstance(recorded, dict) and isinstance(sent, dict):
        for key in recorded | sent:
            inner = f"{field}.{key}".removeprefix(".").removeprefix("request.")
            yield from _differences(recorded.get(key, _ABSENT), sent.get(key, _ABSENT), inner)
    elif isinstance(recorded, list) and isinstance(sent, list):
        for index in range(max(len(recorded), len(sent))):
            old, new = (side[index] if index < len(side) else _ABSENT for side in (recorded, sent))
            yield from _differences(old, new, f"{field}[{index}]")
    elif type(recorded) is not type(sent) or recorded != sent:
        yield Difference(field, recorded, sent)


def _texts(difference: Difference) -> tuple[str, str]:
    _, old, new = difference
    if isinstance(old, str) and isinstance(new, str):
        return old, new
    old, new = ("(absent)" if side is _ABSENT else canonical(side).decode() for side in (old, new))
    return old, new


def _shared_ends(old: str, new: str) -> tuple[int, int]:
    start = Prefix.similarity(old, new)
    return start, Postfix.similarity(old[start:], new[start:])


def _distance(differences: list[Difference]) -> tuple[bool, int, int]:
    pairs = [_texts(difference) for difference in differences[:10]]
    changed = sum(max(map(len, pair)) - sum(_shared_ends(*pair)) for pair in pairs)
    return any(field == "url" for field, _, _ in differences), len(differences), changed


def _show(difference: Difference) -> list[str]:
    old, new = _texts(difference)
    start, end = _shared_ends(old, new)
    line = old.count("\n", 0, start) + 1
    lines = [f"  {difference.field}" + (f", line {line}" if "\n" in old else "")]
    for sign, text in (("- recorded:", old), ("+ sent:    ", new)):
        left = max(start - _CONTEXT, 0)
        right = min(len(text) - end, start + _LONGEST_CHANGE) + _CONTEXT
        excerpt = "..." * (left > 0) + text[left:right] + "..." * (right < len(text))
        if isinstance(difference.recorded, str) and isinstance(difference.sent, str):
            excerpt = json.dumps(excerpt, ensure_ascii=False)
        lines.append(f"    {sign} {excerpt}")
    return lines


def _hints(differences: list[Difference]) -> Iterator[str]:
    for difference in differences[:_SHOWN]:
        old, new = _texts(difference)
        if "(absent)" in (old, new) and not difference.field.endswith("]"):
            field = re.sub(r"\[\d+\]", ".*", difference.field)
            yield f'If an SDK upgrade did this, add "{field}" to the setting ignore_fields.'
        elif old.count("@{secret}") > new.count("@{secret}"):
            yield _KEY_HINT
        elif len(old) < 20_000 and _ID_LIKE.sub("", old) == _ID_LIKE.sub("", new) != "":
            yield "If this value changes on every run, describe it in the setting bind_patterns."


def _clip(text: str, size: int) -> str:
    return text if len(text) <= size else text[:size] + "..."
