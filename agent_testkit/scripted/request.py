"""What the model was sent: the messages, and the tools that were bound."""

from collections.abc import Iterable
from textwrap import shorten
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

from agent_testkit.scripted.tools import tool_specs


class Request(list[BaseMessage]):
    """The messages of one model call.

    `number` counts from 1, `tools` holds the bound tools by name, and `options` the other
    arguments, such as `tool_choice`.
    """

    def __init__(self, messages: Iterable[BaseMessage], number: int, options: dict[str, Any]):
        super().__init__(messages)
        self.number = number
        self.options = dict(options)
        specs = tool_specs(self.options.pop("tools", None) or ())
        self.tools = {spec.tool.name: spec.tool for spec in specs}

    @property
    def tool_choice(self) -> str:
        """`auto`, `none`, `any`, or the name of the tool that must be called."""
        choice = self.options.get("tool_choice") or "auto"
        if isinstance(choice, dict):
            choice = choice.get("function", choice).get("name") or choice.get("type", "auto")
        return "any" if choice in (True, "required") else str(choice)

    def describe(self, last: int = 6) -> str:
        """The end of the conversation, for a failure message."""
        lines = [f"  ({len(self) - last} earlier messages)"] if len(self) > last else []
        for message in self[-last:]:
            text = message.text if len(message.text) <= 300 else message.text[:300] + "..."
            if isinstance(message, AIMessage):
                text += "".join(
                    f" [{each['name']} {shorten(str(each['args']), 200)}]"
                    for each in (*message.tool_calls, *message.invalid_tool_calls)
                )
            lines.append(f"  {message.type}: {' '.join(text.split())}")
        return "\n".join(lines)
