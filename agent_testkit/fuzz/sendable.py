"""Whether what a tool returned can be sent to a model, and whether it is a refusal."""

import inspect
import json
import re
from contextlib import suppress
from typing import Any

from langchain_core.messages import RemoveMessage, ToolMessage
from langgraph.graph.message import REMOVE_ALL_MESSAGES
from langgraph.types import Command

from agent_testkit.fuzz.calling import CALL_ID
from agent_testkit.fuzz.findings import Finding
from agent_testkit.tracing.graph_events import tool_results

CONTEXT_CHARACTERS = 1_000_000  # About 250,000 tokens.
_ADDRESS = re.compile(r"<\w.{0,200}? at 0x[0-9a-fA-F]+>")


def answer_in(result: Any) -> Any:
    """What the model is told. For commands, that is the message that answers the call."""
    parts = result if isinstance(result, list) else [result]
    commands = [part for part in parts if isinstance(part, Command)]
    if not commands:
        return result
    answers = [each for each in tool_results(parts) if each.tool_call_id == CALL_ID]
    if not answers and any(map(_needs_answer, commands)):
        raise Finding("unsendable", "returned a Command with no ToolMessage for its call's id")
    return answers[0] if answers else None


def _needs_answer(command: Command[Any]) -> bool:
    """As `ToolNode` has it: not for a hand-off, or when the history is cleared."""
    update = command.update
    messages = update.get("messages") if isinstance(update, dict) else update
    cleared = messages == [RemoveMessage(REMOVE_ALL_MESSAGES)]
    return isinstance(update, dict | list) and command.graph is None and not cleared


def is_refusal(answer: Any) -> bool:
    """Whether an answer reports an error, as text, as a message's status or as a JSON object."""
    if isinstance(answer, ToolMessage):
        return answer.status == "error" or is_refusal(answer.content)
    if isinstance(answer, str):
        if not answer.startswith("{"):
            return answer[:6].lower() in ("error:", "error ")
        with suppress(ValueError, RecursionError):
            answer = json.loads(answer)
    if not isinstance(answer, dict):
        return False
    error = answer.get("error")
    return (isinstance(error, str | dict | bool) and bool(error)) or answer.get("status") == "error"


def check_sendable(result: Any) -> None:
    if isinstance(result, ToolMessage):
        result = result.content
    if inspect.iscoroutine(result):
        result.close()
        raise Finding("unsendable", "returned a coroutine that nothing awaited")
    text = result if isinstance(result, str) else _as_text(result)
    if _ADDRESS.fullmatch(text):  # LangChain has made it text already, for a message.
        raise Finding("unsendable", f"returned an object that a model would see as {text}")
    if len(text) > CONTEXT_CHARACTERS:
        raise Finding("unsendable", f"returned {len(text):,} characters, too many for a model")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        surrogate = text[error.start]
        raise Finding("unsendable", f"returned {surrogate!r}, which is not valid Unicode") from None


def _as_text(result: Any) -> str:
    """LangChain sends JSON if it can, and else `str(result)`."""
    try:
        return json.dumps(result, ensure_ascii=False)
    except (TypeError, ValueError) as error:
        if isinstance(result, list) and result and all(map(_is_block, result)):
            raise Finding("unsendable", f"returned content that is not JSON ({error})") from None
    text = str(result)
    if address := _ADDRESS.search(text):
        raise Finding("unsendable", f"returned an object that a model would see as {address[0]}")
    return text


def _is_block(item: Any) -> bool:
    return isinstance(item, dict) and item.get("type") in ("text", "image", "image_url", "file")
