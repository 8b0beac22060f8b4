"""Coverage as a table and as a Mermaid diagram."""

import re
from collections.abc import Iterator, Sequence
from math import floor

from langgraph.constants import END, START

from agent_testkit.results.runs import EdgeCoverage, GraphCoverage, PartCoverage, percent_covered

_MISSED = "stroke:#c62828,stroke-width:2px,color:#c62828"
# Even inside quotes, Mermaid reads "direction LR" as a statement and "fa:fa-user" as an icon.
_SYNTAX = re.compile(r"[^\w (),./:%-]|__+|%%+|:(?! )|(?<=direction) ")


def percent_text(percent: float) -> str:
    """Rounded down, so that 100% always means that nothing was missed."""
    return f"{floor(percent * 10) / 10:g}%"


def table(graphs: list[GraphCoverage]) -> list[str]:
    """A row for each graph, and under it what was missed."""
    if not graphs:
        return ["No LangGraph graph was built or run."]
    width = max(len("Graph"), *(len(graph.name) for graph in graphs))

    def row(name: str, *cells: str) -> str:
        return name.ljust(width) + "".join(cell.rjust(9) for cell in cells)

    lines = [row("Graph", "Nodes", "Edges", "Tools", "Cover")]
    for graph in graphs:
        kinds: dict[str, Sequence[PartCoverage | EdgeCoverage]]
        kinds = {"node": graph.nodes, "edge": graph.edges, "tool": graph.tools}
        counts = (f"{sum(p.hits > 0 for p in parts)}/{len(parts)}" for parts in kinds.values())
        lines.append(row(graph.name, *counts, percent_text(graph.percent)))
        for kind, parts in kinds.items():
            lines += [f"  missed {kind}: {part.name}" for part in parts if not part.hits]
        lines += [
            f"  note: the router after {node} declares no targets, so only those taken are counted"
            for node in graph.undeclared
        ]
    if len(graphs) > 1:
        lines.append(row("Total", "", "", "", percent_text(percent_covered(graphs))))
    return lines


def mermaid(graphs: list[GraphCoverage]) -> str:
    """One flowchart with a box for each graph. What was missed is red, and says so."""
    lines = ["flowchart TD"]
    for number, graph in enumerate(graphs):
        title = f"{graph.name}: {percent_text(graph.percent)}"
        lines.append(f"  subgraph g{number}[{_quoted(title)}]")
        lines += [f"    {line}" for line in _drawing(graph, f"g{number}")]
        lines.append("  end")
    lines.append(f"  classDef missed fill:#ffebee,{_MISSED}")
    edges = [edge for graph in graphs for edge in graph.edges]
    if missed := [str(index) for index, edge in enumerate(edges) if not edge.hits]:
        lines.append(f"  linkStyle {','.join(missed)} {_MISSED}")
    return "\n".join(lines) + "\n"


def _drawing(graph: GraphCoverage, prefix: str) -> Iterator[str]:
    hits = {node.name: node.hits for node in graph.nodes}
    ends = [name for edge in graph.edges for name in (edge.source, edge.target)]
    ids = {name: f"{prefix}n{n}" for n, name in enumerate(dict.fromkeys([*hits, *ends]))}
    for name, node in ids.items():
        round_box = name.rpartition("/")[2] in (START, END)
        yield _box(node, name, hits.get(name, 1), "([{}])" if round_box else "[{}]")
    for number, tool in enumerate(graph.tools):
        yield _box(f"{prefix}t{number}", f"tool {tool.name}", tool.hits, "[/{}/]")
    for edge in graph.edges:
        label = " ".join(filter(None, [edge.label, None if edge.hits else "(missed)"]))
        arrow = ("-.->" if edge.conditional else "-->") + (f"|{_quoted(label)}|" if label else "")
        yield f"{ids[edge.source]} {arrow} {ids[edge.target]}"


def _box(node: str, text: str, hits: int, outline: str) -> str:
    if hits:
        return node + outline.format(_quoted(text))
    return node + outline.format(_quoted(f"{text} (missed)")) + ":::missed"


def _quoted(text: str) -> str:
    """Names stay text: quotes, markup and Markdown's double underscores become entities."""
    escaped = _SYNTAX.sub(lambda found: "".join(f"#{ord(c)};" for c in found[0]), text)
    return f'"{escaped}"'
