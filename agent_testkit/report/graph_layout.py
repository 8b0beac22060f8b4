"""Place a graph's nodes in rows and route its edges between them, ready to draw.

A small layered layout: loops are turned round, each node goes below all that lead to it, and each
edge takes a slot of its own in every row that it crosses, so that no edge runs under a node.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from rich.cells import cell_len

NODE_HEIGHT = 34
_ROW_HEIGHT = 42
_GAP = 26
_MARGIN = 44  # Leaves room for a node's edge to itself.

Edge = tuple[str, str]
Point = tuple[float, float]
_Slot = str | tuple[Edge, int]  # A node, or an edge where it crosses a row.


@dataclass(frozen=True)
class Box:
    """A node's centre and width."""

    x: float
    y: float
    width: float


@dataclass(frozen=True)
class Layout:
    """`routes` has the points of each edge from its source to its target; a self-loop has none."""

    width: float
    height: float
    boxes: dict[str, Box]
    routes: dict[Edge, list[Point]]


def lay_out(nodes: Sequence[str], edges: Sequence[Edge]) -> Layout:
    """Lay the graph out from the top, starting at the first of `nodes`."""
    downward = _downward(nodes, [edge for edge in edges if edge[0] != edge[1]])
    row_of = _rows(nodes, list(downward.values()))
    rows: defaultdict[int, list[_Slot]] = defaultdict(list)
    for node in nodes:
        rows[row_of[node]].append(node)
    chains: dict[Edge, list[_Slot]] = {}
    for edge, (top, bottom) in downward.items():
        crossings = [(edge, row) for row in range(row_of[top] + 1, row_of[bottom])]
        for crossing in crossings:
            rows[crossing[1]].append(crossing)
        chains[edge] = [top, *crossings, bottom]

    x = _columns([rows[row] for row in sorted(rows)], list(chains.values()))
    left = min((x[slot] - _width(slot) / 2 for slot in x), default=0) - _MARGIN
    right = max((x[slot] + _width(slot) / 2 for slot in x), default=0) + _MARGIN
    centre = {
        slot: (round(x[slot] - left, 1), row * _ROW_HEIGHT + NODE_HEIGHT / 2 + 4)
        for row, slots in rows.items()
        for slot in slots
    }
    routes: dict[Edge, list[Point]] = {edge: [] for edge in edges}
    for edge, chain in chains.items():
        inner = [centre[slot] for slot in chain[1:-1]]
        top_end = _port(chain[0], centre[chain[0]], inner[0])
        points = [top_end, *inner, _port(chain[-1], centre[chain[-1]], inner[-1])]
        routes[edge] = points if downward[edge] == edge else points[::-1]
    height = max(rows, default=0) * _ROW_HEIGHT + NODE_HEIGHT + 8
    boxes = {node: Box(*centre[node], _width(node)) for node in nodes}
    return Layout(right - left, height, boxes, routes)


def _downward(nodes: Sequence[str], edges: Sequence[Edge]) -> dict[Edge, Edge]:
    """Each edge as (upper node, lower node): one that closes a loop is turned round."""
    targets: defaultdict[str, list[str]] = defaultdict(list)
    for source, target in edges:
        targets[source].append(target)
    finished: dict[str, int] = {}
    seen: set[str] = set()
    stack = [(node, False) for node in reversed(nodes)]
    while stack:
        node, leaving = stack.pop()
        if leaving:
            finished[node] = len(finished)
        elif node not in seen:
            seen.add(node)
            stack += [(node, True), *((target, False) for target in targets[node])]
    return {(a, b): (a, b) if finished[a] > finished[b] else (b, a) for a, b in edges}


def _rows(nodes: Sequence[str], edges: Sequence[Edge]) -> dict[str, int]:
    """Nodes take the even rows, which leaves a row between them for every edge and its label."""
    above: dict[str, list[str]] = {node: [] for node in nodes}
    for top, bottom in edges:
        above[bottom].append(top)
    rows: dict[str, int] = {}
    for node in TopologicalSorter(above).static_order():
        rows[node] = max((rows[top] + 2 for top in above[node]), default=0)
    return rows


def _columns(rows: list[list[_Slot]], chains: list[list[_Slot]]) -> dict[_Slot, float]:
    """Sweep down, up and down again, moving each slot towards those that it is joined to."""
    above: defaultdict[_Slot, list[_Slot]] = defaultdict(list)
    below: defaultdict[_Slot, list[_Slot]] = defaultdict(list)
    for chain in chains:
        for top, bottom in pairwise(chain):
            above[bottom].append(top)
            below[top].append(bottom)
    x: dict[_Slot, float] = {slot: 0 for row in rows for slot in row}
    for order, joined in ((rows, above), (rows[::-1], below), (rows, above)):
        for row in order:
            wanted = {slot: fmean([x[other] for other in joined[slot] or [slot]]) for slot in row}
            row.sort(key=wanted.__getitem__)
            free = float("-inf")
            for slot in row:
                x[slot] = max(wanted[slot], free + _width(slot) / 2)
                free = x[slot] + _width(slot) / 2 + _GAP
            drift = fmean(x[slot] - wanted[slot] for slot in row)
            for slot in row:
                x[slot] -= drift
    return x


def _width(slot: _Slot) -> float:
    return cell_len(slot) * 8 + 36 if isinstance(slot, str) else 20


def _port(node: _Slot, centre: Point, towards: Point) -> Point:
    """Where an edge meets a node: on the border that faces the rest of the edge."""
    reach = _width(node) / 2 - 14
    across = max(-reach, min(reach, (towards[0] - centre[0]) * 0.6))
    down = NODE_HEIGHT / 2 if towards[1] > centre[1] else -NODE_HEIGHT / 2
    return round(centre[0] + across, 1), centre[1] + down
