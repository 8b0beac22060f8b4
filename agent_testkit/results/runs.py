"""A traced run, and what the tests covered of a graph, as plain data."""

from typing import Any, Literal

from pydantic import BaseModel

ToolStatus = Literal["ok", "error", "interrupted", "handed_off", "unanswered"]
RunStatus = Literal["finished", "interrupted", "out_of_steps", "error"]


class ToolCallRecord(BaseModel):
    """One call of a tool. Calls with the same `turn` were asked for together."""

    name: str
    args: dict[str, Any] = {}
    id: str | None = None
    turn: int = 0
    status: ToolStatus = "ok"
    result: str | None = None
    error: str | None = None
    seconds: float | None = None


class MessageRecord(BaseModel):
    """One message. A tool's message carries the id of the call that it answers."""

    role: Literal["system", "user", "assistant", "tool"]
    text: str
    tool_calls: list[ToolCallRecord] = []
    tool_call_id: str | None = None


class ModelCallRecord(BaseModel):
    """One call of a model. A figure that is not known is None, never zero."""

    model: str | None = None
    node: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    usd: float | None = None
    seconds: float = 0.0
    error: str | None = None


class Transcript(BaseModel):
    """Everything that one run said and did. `seconds` includes replayed model latency."""

    name: str = "agent"
    status: RunStatus = "finished"
    text: str = ""
    error: str | None = None
    messages: list[MessageRecord] = []
    tool_calls: list[ToolCallRecord] = []
    model_calls: list[ModelCallRecord] = []
    nodes: list[str] = []
    interrupts: list[str] = []
    seconds: float = 0.0
    input_tokens: int | None = None
    output_tokens: int | None = None
    usd: float | None = None


class PartCoverage(BaseModel):
    """A node or a tool, and how often it ran. A subgraph's node is named `parent/child`."""

    name: str
    hits: int = 0


class EdgeCoverage(BaseModel):
    """An edge, or one branch of a conditional edge, and how often it was taken.

    A graph's ends are `__start__` and `__end__`; a subgraph's are `parent/__start__` and so on.
    """

    source: str
    target: str
    conditional: bool = False
    label: str | None = None
    hits: int = 0

    @property
    def name(self) -> str:
        return f"{self.source} -> {self.target}" + (f" ({self.label})" if self.label else "")


class GraphCoverage(BaseModel):
    """One graph, with its subgraphs. The routers after `undeclared` nodes list no targets."""

    name: str
    nodes: list[PartCoverage] = []
    edges: list[EdgeCoverage] = []
    tools: list[PartCoverage] = []
    undeclared: list[str] = []

    @property
    def parts(self) -> list[PartCoverage | EdgeCoverage]:
        return [*self.nodes, *self.edges, *self.tools]

    @property
    def percent(self) -> float:
        return percent_covered([self])


def percent_covered(graphs: list[GraphCoverage]) -> float:
    """The share of all nodes, edges and tools that ran. With no graph, nothing is covered."""
    parts = [part for graph in graphs for part in graph.parts]
    return 100 * sum(part.hits > 0 for part in parts) / len(parts) if parts else 0.0
