"""The rule that providers apply to tool calls in a conversation."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import BaseMessage


def history_problem(messages: Sequence[BaseMessage]) -> str | None:
    """Why a provider would refuse these messages, or None.

    Each tool call, a malformed one too, needs exactly one result, before any other message.
    """
    if not messages:
        return "there are no messages"
    waiting: dict[str | None, str | None] = {}
    message: Any
    for number, message in enumerate(messages, 1):
        kind = message.type  # Much faster than isinstance on a pydantic model.
        if kind in {"tool", "ToolMessageChunk"}:
            call_id = message.tool_call_id
            if call_id not in waiting:
                return f"message {number} is a result for {call_id!r}, but no such call awaits one"
            del waiting[call_id]
        elif waiting:
            break
        elif kind in {"ai", "AIMessageChunk"}:
            for each in message.tool_calls + message.invalid_tool_calls:
                if each["id"] in waiting:
                    return f"message {number} has two tool calls with the id {each['id']!r}"
                waiting[each["id"]] = each["name"]
    if waiting:
        calls = ", ".join(f"{name} (id {call_id!r})" for call_id, name in waiting.items())
        return f"no tool result directly follows the call of {calls}"
    return None
