"""The tree of LangChain runs, from which a step's order and its replayed time follow."""

from collections.abc import Hashable
from time import perf_counter

from agent_testkit.tracing.order import Position
from agent_testkit.tracing.steps import ModelCall, ToolCall


class Span:
    """One run of a chain, node, model or tool.

    `delay` is the recorded latency that replay has skipped on the way to this point. A span
    starts with its parent's, and at its end the parent takes the larger of the two. So calls in
    a row add up, while calls side by side count once.
    """

    __slots__ = (
        *("_groups", "_turns", "base", "call", "delay", "is_node"),
        *("node", "parent", "path", "position", "started"),
    )

    def __init__(self, parent: Span | None = None, group: Hashable = None, lane: str = "") -> None:
        """Spans of the same `group` run side by side, even if one ends before another starts."""
        self.parent = parent
        self.node: str | None = parent.node if parent else None
        self.is_node = False
        self.call: ModelCall | ToolCall | None = None
        self._turns = 0
        self._groups: dict[Hashable, tuple[int, float]] = {}
        turn, self.base = parent._next_turn(group) if parent else (0, 0.0)
        self.position: Position = (*parent.position, (turn, lane)) if parent else ()
        # The same, but that a tool's position is with the model call that asked for it.
        self.path: Position = (*parent.path, (turn, lane)) if parent else ()
        self.delay: float = self.base
        self.started = perf_counter()

    def close(self) -> float:
        """End the span, and give its seconds."""
        if self.parent and self.delay > self.parent.delay:
            self.parent.delay = self.delay
        return perf_counter() - self.started + self.delay - self.base

    def task(self, number: int) -> Span:
        """The span of a `@task`. Threads start in any order, so earlier tasks keep their place."""
        first = number
        while first and ("task", first - 1) not in self._groups:
            first -= 1
        for earlier in range(first, number):
            self._next_turn(("task", earlier))
        return Span(self, ("task", number))

    def _next_turn(self, group: Hashable) -> tuple[int, float]:
        self._turns += 1
        start = (self._turns, self.delay)
        return start if group is None else self._groups.setdefault(group, start)
