"""Counts per graph, which add up across processes and become results."""

from collections import Counter

from langgraph.constants import END
from pydantic import BaseModel

from agent_testkit.results.runs import EdgeCoverage, GraphCoverage, PartCoverage
from agent_testkit.tracing.coverage.shape import UNDECLARED, Branch, Shape


class Counts(BaseModel):
    """What happened in one graph. A tool that was bound but never ran has a count of zero."""

    shape: Shape
    started: Counter[str] = Counter()
    finished: Counter[str] = Counter()
    tools: Counter[str] = Counter()
    taken: Counter[str] = Counter()

    def take(self, source: str, router: str, answer: str, *, by_target: bool = False) -> None:
        """Count the branch that a router's answer, or a `Send` or `goto` to a node, stands for."""
        for branch in self.shape.branches:
            named = branch.target if by_target else branch.label
            if (branch.source, branch.router, named) == (source, router, answer):
                break
        else:
            if answer != END and answer not in self.shape.nodes:
                return
            branch = Branch(source=source, router=router, label=answer, target=answer)
        self.taken[branch.model_dump_json()] += 1

    def edges(self, prefix: str) -> list[EdgeCoverage]:
        edges = []
        for source, target in self.shape.edges:
            left = self.finished[source]
            hits = left if target == END else min(left, self.started[target])
            edges.append(EdgeCoverage(source=prefix + source, target=prefix + target, hits=hits))
        taken = {Branch.model_validate_json(key): n for key, n in sorted(self.taken.items())}
        used_routers = {(branch.source, branch.router) for branch in taken}
        for branch in dict.fromkeys([*self.shape.branches, *taken]):
            if branch.target != UNDECLARED or (branch.source, branch.router) not in used_routers:
                edges.append(
                    EdgeCoverage(
                        source=prefix + branch.source,
                        target=prefix + branch.target,
                        conditional=True,
                        label=None if branch.label == branch.target else branch.label,
                        hits=taken.get(branch, 0),
                    )
                )
        return edges


class Tally(BaseModel):
    """The counts of every graph, by the key of its shape."""

    graphs: dict[str, Counts] = {}

    def add(self, shape: Shape) -> str:
        self.graphs.setdefault(key := shape.key, Counts(shape=shape))
        return key

    def dumps(self) -> str:
        return self.model_dump_json()

    def merge(self, dumped: str) -> None:
        for theirs in Tally.model_validate_json(dumped).graphs.values():
            ours = self.graphs[self.add(theirs.shape)]
            for counter in ("started", "finished", "tools", "taken"):
                getattr(ours, counter).update(getattr(theirs, counter))

    def results(self) -> list[GraphCoverage]:
        """One result for each graph that is not part of another."""
        inner = {key for each in self.graphs.values() for key in each.shape.subgraphs.values()}
        outer = sorted(
            (each.shape.name, key) for key, each in self.graphs.items() if key not in inner
        )
        results = []
        seen: Counter[str] = Counter()
        for name, key in outer:
            if name == "LangGraph":  # The name of every graph that was compiled without one.
                nodes = list(self.graphs[key].shape.nodes)
                name = f"graph({', '.join(nodes[:3])}{', ...' * (len(nodes) > 3)})"
            seen[name] += 1
            result = GraphCoverage(name=name if seen[name] == 1 else f"{name} #{seen[name]}")
            self._fill(result, key, "")
            results.append(result)
        return results

    def _fill(self, result: GraphCoverage, key: str, prefix: str) -> None:
        counts = self.graphs[key]
        shape = counts.shape
        result.nodes += [PartCoverage(name=prefix + n, hits=counts.started[n]) for n in shape.nodes]
        result.edges += counts.edges(prefix)
        tools = sorted({*shape.tools, *counts.tools})
        result.tools += [PartCoverage(name=prefix + t, hits=counts.tools[t]) for t in tools]
        result.undeclared += [prefix + b.source for b in shape.branches if b.target == UNDECLARED]
        for node, subgraph in shape.subgraphs.items():
            self._fill(result, subgraph, f"{prefix}{node}/")
