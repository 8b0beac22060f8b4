"""What a model did differently in a new recording."""

import json
from difflib import SequenceMatcher

from agent_testkit.cassette.transcript import ModelCall

_SHOWN = 6
_WIDTH = 110


def behaviour_changes(old: list[ModelCall], new: list[ModelCall]) -> list[str]:
    """Lines about tools, arguments, calls and tokens. Wording is left to the git diff."""
    before, after = _tool_calls(old), _tool_calls(new)
    lines = []
    for kind, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind != "equal":
            lines += [f"- {call[:_WIDTH]}" for call in before[a:b]]
            lines += [f"+ {call[:_WIDTH]}" for call in after[c:d]]
    if len(lines) > _SHOWN:
        lines[_SHOWN:] = [f"...and {len(lines) - _SHOWN} more"]
    if old and not lines:
        lines.append("same tools and arguments")
    tokens = [sum(call.tokens for call in calls) for calls in (old, new)]
    calls, spent = _figure(len(old), len(new)), _figure(*tokens)
    return [*lines, f"model calls {calls}, tokens {spent}"]


def _figure(old: int, new: int) -> str:
    return f"{new:,}" if old in (0, new) else f"{old:,} -> {new:,}"


def _tool_calls(calls: list[ModelCall]) -> list[str]:
    return [
        f"{name}({json.dumps(arguments, ensure_ascii=False, sort_keys=True)})"
        for call in calls
        for name, arguments in call.tool_calls
    ]
