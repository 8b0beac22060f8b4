"""A graph's coverage as drawings: one for the graph, and one for each subgraph."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from agent_testkit.report.graph_layout import NODE_HEIGHT, Edge, lay_out
from agent_testkit.results.runs import EdgeCoverage, GraphCoverage, PartCoverage

_START, _END = "__start__", "__end__"


def graph_data(graph: GraphCoverage) -> dict[str, Any]:
    """What the page shows of a graph."""
    starts = [edge.source for edge in graph.edges if edge.source.endswith(f"/{_START}")]
    prefixes = ["", *dict.fromkeys(start.removesuffix(_START) for start in starts)]

    def scope(*names: str) -> str:
        return max((p for p in prefixes if all(name.startswith(p) for name in names)), key=len)

    hits = {node.name: node.hits for node in graph.nodes}
    drawings = [
        _drawing(
            prefix,
            [name for name in hits if scope(name) == prefix],
            [edge for edge in graph.edges if scope(edge.source, edge.target) == prefix],
            hits,
        )
        for prefix in prefixes
    ]
    kinds: dict[str, Sequence[PartCoverage | EdgeCoverage]]
    kinds = {"nodes": graph.nodes, "edges": graph.edges, "tools": graph.tools}
    return {
        "name": graph.name,
        "covered": graph.percent / 100,
        "undeclared": graph.undeclared,
        "drawings": drawings,
        "parts": {
            kind: [{"name": part.name, "hits": part.hits} for part in parts]
            for kind, parts in kinds.items()
        },
    }


def _drawing(
    prefix: str, nodes: list[str], edges: list[EdgeCoverage], hits: dict[str, int]
) -> dict[str, Any]:
    branches: defaultdict[Edge, list[EdgeCoverage]] = defaultdict(list)
    for edge in edges:
        branches[edge.source.removeprefix(prefix), edge.target.removeprefix(prefix)].append(edge)
    names = [name.removeprefix(prefix) for name in nodes] + [n for pair in branches for n in pair]
    names = sorted(dict.fromkeys(names), key=lambda name: name != _START)
    layout = lay_out(names, list(branches))
    return {
        "subgraph": prefix.removesuffix("/"),
        "width": layout.width,
        "height": layout.height,
        "nodes": [
            {
                "name": name,
                "terminal": name in (_START, _END),
                "hits": hits.get(prefix + name),
                "height": NODE_HEIGHT,
                **vars(box),
            }
            for name, box in layout.boxes.items()
        ],
        "edges": [
            {
                "name": ", ".join(branch.name for branch in group),
                "source": pair[0],
                "points": layout.routes[pair],
                "conditional": any(branch.conditional for branch in group),
                "hits": sum(branch.hits for branch in group),
                "missed": not all(branch.hits for branch in group),
            }
            for pair, group in branches.items()
        ],
    }
