"""The things that happen in a run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

from agent_testkit.cassette.prices import price
from agent_testkit.results.runs import ToolStatus
from agent_testkit.scripted.tools import BoundTool, tool_specs
from agent_testkit.tracing.order import Position


@dataclass(frozen=True, slots=True)
class Usage:
    """Tokens. `input_tokens` includes the cached ones."""

    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0

    @property
    def total_tokens(self) -> int:
        return self.input_tokens + self.output_tokens


@dataclass(slots=True)
class ToolCall:
    """A call that a model asked for, or that the agent's own code made.

    `result` is what the model was told, or else what the tool returned. `error` says what went
    wrong, even if the agent handled it. `attempts` counts how often the tool started.
    """

    name: str
    args: dict[str, Any] = field(default_factory=dict)
    id: str | None = None
    status: ToolStatus = "unanswered"
    result: Any = None
    error: str | None = None
    attempts: int = 0
    seconds: float | None = None
    position: Position = field(default=(), repr=False)


@dataclass(slots=True)
class ModelCall:
    """One call of a model: what it was sent, what it said, and what that took."""

    messages: list[BaseMessage] = field(default_factory=list, repr=False)
    reply: AIMessage | None = None
    model: str | None = None
    node: str | None = None
    usage: Usage | None = None
    seconds: float = 0.0
    error: str | None = None
    position: Position = field(default=(), repr=False)
    offered: Sequence[Any] = field(default=(), repr=False)

    @property
    def tools(self) -> dict[str, BoundTool]:
        """The tools that were bound, by name."""
        return {spec.tool.name: spec.tool for spec in tool_specs(self.offered)}

    @property
    def cost(self) -> float | None:
        """Dollars, or None without usage data or a known price."""
        if self.usage is None or self.model == "scripted":  # Spare loading the price list.
            return None
        usage = self.usage
        return price(self.model, usage.input_tokens, usage.output_tokens, usage.cached_tokens)


@dataclass(slots=True)
class NodeVisit:
    """One execution of a node. Inside a subgraph its name is `parent/child`."""

    name: str
    position: Position = ()
    nested: bool = False


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
