"""A run as plain data, for reports and result files."""

import json
from collections import defaultdict
from typing import TYPE_CHECKING, Any, Literal

from langchain_core.messages import AIMessage, BaseMessage

from agent_testkit.results.runs import MessageRecord, ModelCallRecord, ToolCallRecord, Transcript
from agent_testkit.tracing.order import stages
from agent_testkit.tracing.steps import ModelCall, ToolCall, describe_error

if TYPE_CHECKING:
    from agent_testkit.tracing.run import Run

_ROLES: dict[str, Literal["system", "user", "tool"]] = {
    "system": "system",
    "human": "user",
    "tool": "tool",
}


def transcript_of(run: Run) -> Transcript:
    turns = stages([call.position for call in run.tool_calls])
    calls = [_tool(run.tool_calls[i], turn) for turn, group in enumerate(turns) for i in group]
    by_id: dict[str | None, list[ToolCallRecord]] = defaultdict(list)
    for call in calls:  # Some providers use one id again and again.
        by_id[call.id].append(call)
    messages = run.messages
    if run.model_calls and not any(message.type == "system" for message in messages):
        # Agents add their system prompt on each call, and keep it out of the state.
        messages = [m for m in run.model_calls[0].messages if m.type == "system"] + messages
    usage = run.usage
    return Transcript(
        name=run.name,
        status=run.status,
        text=_text(run.text),
        error=_text(describe_error(run.error)) if run.error else None,
        messages=[_message(message, by_id) for message in reversed(messages)][::-1],
        tool_calls=calls,
        model_calls=[_model(call) for call in run.model_calls],
        nodes=run.nodes,
        interrupts=[_text(interrupt.value) for interrupt in run.interrupts],
        seconds=run.seconds,
        input_tokens=usage.input_tokens if usage else None,
        output_tokens=usage.output_tokens if usage else None,
        usd=run.cost,
    )


def _message(message: BaseMessage, calls: dict[str | None, list[ToolCallRecord]]) -> MessageRecord:
    text = _text(message.text)
    if not isinstance(message, AIMessage):
        call_id = getattr(message, "tool_call_id", None)
        return MessageRecord(role=_ROLES.get(message.type, "user"), text=text, tool_call_id=call_id)
    asked = [
        calls[each["id"]].pop()
        if calls[each["id"]]
        else ToolCallRecord(name=_text(each["name"]), args=_args(each["args"]), id=each["id"])
        for each in (*message.tool_calls, *message.invalid_tool_calls)
    ]
    return MessageRecord(role="assistant", text=text, tool_calls=asked)


def _tool(call: ToolCall, turn: int) -> ToolCallRecord:
    return ToolCallRecord(
        name=_text(call.name),
        args=_args(call.args),
        id=call.id,
        turn=turn,
        status=call.status,
        result=None if call.result is None else _text(call.result),
        error=call.error and _text(call.error),
        seconds=call.seconds,
    )


def _model(call: ModelCall) -> ModelCallRecord:
    return ModelCallRecord(
        model=call.model,
        node=call.node,
        input_tokens=call.usage.input_tokens if call.usage else None,
        output_tokens=call.usage.output_tokens if call.usage else None,
        usd=call.cost,
        seconds=call.seconds,
        error=call.error and _text(call.error),
    )


def _text(value: Any) -> str:
    """Any value as text that can be saved, even if it holds objects or lone surrogates."""
    if not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False, default=repr, skipkeys=True)
    return str(value).encode(errors="replace").decode()


def _args(args: Any) -> dict[str, Any]:
    return json.loads(_text(args)) if isinstance(args, dict) else {}
