"""What a graph is made of. Each test builds its own copy, and equal shapes are one graph."""

from collections.abc import Callable, Iterator
from enum import Enum
from hashlib import sha256
from typing import Any

from langgraph.constants import END
from langgraph.graph.state import CompiledStateGraph
from pydantic import BaseModel

Graph = CompiledStateGraph[Any, Any, Any, Any]

UNDECLARED = "?"
"""The target of a router that does not declare where it can lead."""


class Branch(BaseModel, frozen=True):
    """One way out of `source`. `router` is empty for a `Command(goto=...)`."""

    source: str
    router: str
    label: str
    target: str


class Shape(BaseModel):
    """`nodes` maps each name to the function behind it, which tells look-alike graphs apart."""

    name: str
    nodes: dict[str, str]
    edges: list[tuple[str, str]]
    branches: list[Branch]
    tools: list[str]
    subgraphs: dict[str, str]

    @property
    def key(self) -> str:
        return sha256(self.model_dump_json().encode()).hexdigest()[:16]

    def ends_unless_sent_on(self, node: str) -> bool:
        """Whether the node names END as a destination, and only a `goto` leads anywhere else."""
        own = [branch for branch in self.branches if branch.source == node]
        return (
            any(branch.target == END for branch in own)
            and not any(branch.router for branch in own)
            and not any(source == node for source, _ in self.edges)
        )


def shape_of(graph: Graph, key_of: Callable[[Graph], str]) -> Shape:
    builder = graph.builder
    joins = {(source, target) for sources, target in builder.waiting_edges for source in sources}
    runnables = {name: node.runnable for name, node in builder.nodes.items()}
    return Shape(
        name=graph.get_name(),
        nodes={name: _function_name(runnable) for name, runnable in runnables.items()},
        edges=sorted(builder.edges | joins),
        branches=list(dict.fromkeys(_branches(graph))),
        tools=sorted(
            {tool for each in runnables.values() for tool in getattr(each, "tools_by_name", ())}
        ),
        subgraphs={
            node: key_of(subgraph)
            for node, subgraph in graph.get_subgraphs()
            if isinstance(subgraph, CompiledStateGraph) and subgraph is not graph
        },
    )


def label_of(answer: object) -> str:
    """A router's answer as text. A member of a `str` enum equals its value, so both must agree."""
    return str(answer.value if isinstance(answer, Enum) else answer)


def _branches(graph: Graph) -> Iterator[Branch]:
    for source, routers in graph.builder.branches.items():
        for router in routers.values():
            name = router.path.get_name()
            ends = router.ends or {UNDECLARED: UNDECLARED}
            for label, target in sorted((label_of(k), label_of(v)) for k, v in ends.items()):
                yield Branch(source=source, router=name, label=label, target=target)
    for source, node in graph.builder.nodes.items():
        for target in sorted(map(label_of, node.ends or ())):
            yield Branch(source=source, router="", label=target, target=target)


def _function_name(runnable: object) -> str:
    function = getattr(runnable, "func", None) or getattr(runnable, "afunc", None) or runnable
    function = getattr(function, "func", function)  # A partial.
    named = function if hasattr(function, "__qualname__") else type(function)
    return f"{named.__module__}.{named.__qualname__}"
