"""Whether what a tool returned can be sent to a model."""

import inspect
import json
import re
from typing import Any

from langchain_core.messages import ToolMessage
from langgraph.types import Command

from agent_testkit.fuzz.findings import Finding

CONTEXT_CHARACTERS = 1_000_000  # About 250,000 tokens.
_ADDRESS = re.compile(r"<\w.{0,200}? at 0x[0-9a-fA-F]+>")


def check_sendable(result: Any) -> None:
    if isinstance(result, Command):
        return
    if isinstance(result, ToolMessage):
        result = result.content
    if inspect.iscoroutine(result):
        result.close()
        raise Finding("unsendable", "returned a coroutine that nothing awaited")
    text = result if isinstance(result, str) else _as_text(result)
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
