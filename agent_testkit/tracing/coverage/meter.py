"""Count what every graph in the process does, however it is invoked."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import wraps
from threading import RLock
from typing import Any
from unittest import mock
from uuid import UUID, uuid4
from weakref import WeakKeyDictionary, WeakSet

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import LLMResult
from langgraph.constants import END, START
from langgraph.errors import ParentCommand
from langgraph.graph.state import CompiledStateGraph, StateGraph
from langgraph.pregel import Pregel
from langgraph.types import Command, Send
from pydantic import ValidationError

from agent_testkit.scripted.tools import tool_specs
from agent_testkit.tracing.coverage.shape import Graph, label_of, shape_of
from agent_testkit.tracing.coverage.tally import Counts, Tally
from agent_testkit.tracing.graph_events import (
    answer_schema,
    started_node,
    tool_results,
    with_handler,
)


@dataclass(frozen=True)
class _Place:
    """Where a run is. `asked` holds, by id, the tool calls that have not been seen to run."""

    counts: Counts
    asked: dict[str | None, str] = field(default_factory=dict)
    node: str | None = None
    router: str | None = None


class Meter(BaseCallbackHandler):
    """Measures from `start()` until the function that it returns is called."""

    run_inline = True

    def __init__(self) -> None:
        self.tally = Tally()
        self._keys: WeakKeyDictionary[Graph, str] = WeakKeyDictionary()
        self._expected: dict[UUID, _Place] = {}
        self._places: dict[UUID | None, _Place] = {}
        self._running_tools: dict[UUID, tuple[Counts, str]] = {}
        self._quiet_routers: WeakSet[Any] = WeakSet()
        self._lock = RLock()

    def start(self) -> Callable[[], None]:
        """Callbacks do not say which graph is running, so wrap the methods that know."""
        compile_graph = StateGraph.compile

        @wraps(compile_graph)
        def compile_and_note(*args: Any, **kwargs: Any) -> Graph:
            graph: Graph = compile_graph(*args, **kwargs)
            self._key(graph)  # So that a graph which no test runs still shows, at 0%.
            return graph

        patches = ExitStack()
        patches.callback(self._silence_routers)
        patches.enter_context(mock.patch.object(StateGraph, "compile", compile_and_note))
        for name in ("stream", "astream"):  # `invoke`, `batch` and the rest go through these.
            watched = self._watched(getattr(Pregel, name))
            patches.enter_context(mock.patch.object(Pregel, name, watched))
        return patches.close

    def _watched(self, stream: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(stream)
        def watched(graph: Any, /, input: Any, config: Any = None, **options: Any) -> Any:
            if isinstance(graph, CompiledStateGraph):
                config = with_handler(config, self)
                run_id = config["run_id"] = config.get("run_id") or uuid4()
                self._expected[run_id] = _Place(self.tally.graphs[self._key(graph)])
            return stream(graph, input, config, **options)

        return watched

    def _key(self, graph: Graph) -> str:
        with self._lock:
            if graph not in self._keys:
                self._keys[graph] = self.tally.add(shape_of(graph, self._key))
                self._hear_routers(graph)
            return self._keys[graph]

    def _hear_routers(self, graph: Graph) -> None:
        """`create_agent` keeps its routers out of the callbacks, where their answers are read."""
        for routers in graph.builder.branches.values():
            for router in routers.values():
                path: Any = router.path
                if getattr(path, "trace", None) is False:
                    path.trace = True
                    self._quiet_routers.add(path)

    def _silence_routers(self) -> None:
        for path in self._quiet_routers:
            path.trace = False

    def on_chain_start(self, serialized: Any, inputs: Any, *, run_id: UUID, **kwargs: Any) -> None:
        tags = kwargs.get("tags")
        with self._lock:
            if place := self._expected.pop(run_id, None):
                self._places[run_id] = place
                place.counts.finished[START] += inputs is not None
                return
            if (parent := self._places.get(kwargs.get("parent_run_id"))) is None:
                return
            node = started_node(tags, kwargs.get("metadata"))
            if node and parent.node is None and parent.router is None:
                parent.counts.started[node] += 1
                self._places[run_id] = _Place(parent.counts, parent.asked, node)
            else:
                # A node's own function is its first step, and its routers are later ones.
                routes = parent.router is None and "seq:step:1" not in (tags or ())
                router = (kwargs.get("name") or "") if routes else ""
                self._places[run_id] = _Place(parent.counts, parent.asked, parent.node, router)

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **kwargs: Any) -> None:
        with self._lock:
            place = self._places.pop(run_id, None)
            if place is None or place.node is None:
                return
            if place.router is None:
                self._left(place, place.node, outputs)
            elif place.router and any(
                (branch.source, branch.router) == (place.node, place.router)
                for branch in place.counts.shape.branches
            ):
                _follow(place.counts, place.node, place.router, outputs)

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        with self._lock:
            place = self._places.pop(run_id, None)
            if place and place.node and place.router is None and isinstance(error, ParentCommand):
                command = error.args[0]
                if command.graph != Command.PARENT:  # It has reached the graph that it is for.
                    _follow(place.counts, place.node, "", command.goto)

    def on_chat_model_start(
        self,
        serialized: Any,
        messages: Any,
        *,
        run_id: UUID,
        parent_run_id: UUID | None = None,
        **kwargs: Any,
    ) -> None:
        with self._lock:
            if (place := self._places.get(parent_run_id)) and not answer_schema(kwargs["options"]):
                self._places[run_id] = place
                for spec in tool_specs(kwargs["invocation_params"].get("tools") or ()):
                    if spec.get("type") == "function":  # Others run at the provider.
                        place.counts.tools[spec.tool.name] += 0

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **kwargs: Any) -> None:
        with self._lock:
            if place := self._places.pop(run_id, None):
                for generation in response.generations[0]:
                    for call in getattr(getattr(generation, "message", None), "tool_calls", ()):
                        place.asked[call["id"]] = call["name"]

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        self._places.pop(run_id, None)

    def on_tool_start(
        self,
        serialized: dict[str, Any],
        input_str: str,
        *,
        run_id: UUID,
        parent_run_id: UUID | None = None,
        **kwargs: Any,
    ) -> None:
        with self._lock:
            if place := self._places.get(parent_run_id):
                place.counts.tools[serialized["name"]] += 1
                place.asked.pop(kwargs.get("tool_call_id"), None)
                self._running_tools[run_id] = place.counts, serialized["name"]

    def on_tool_end(self, output: Any, *, run_id: UUID, **kwargs: Any) -> None:
        self._running_tools.pop(run_id, None)

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        """LangChain announces a tool before it checks the arguments, so its code may not run."""
        with self._lock:
            running = self._running_tools.pop(run_id, None)
            if running and isinstance(error, ValidationError):
                counts, name = running
                counts.tools[name] -= 1

    def _left(self, place: _Place, node: str, outputs: Any) -> None:
        counts = place.counts
        counts.finished[node] += node != START
        jumps = [each for each in _each(outputs) if isinstance(each, Command | Send)]
        targets = [each.goto if isinstance(each, Command) else each for each in jumps]
        for target in targets:
            _follow(counts, node, "", target)
        if not any(targets) and counts.shape.ends_unless_sent_on(node):
            counts.take(node, "", END)
        # A tool that is a plain function shows only by its answer. One that LangChain runs
        # counts only if it starts: a middleware may answer in its place.
        for message in tool_results(outputs) if place.asked else ():
            name = place.asked.pop(message.tool_call_id, "")
            if (
                name in counts.tools
                and name not in counts.shape.tools
                and message.status != "error"
            ):
                counts.tools[name] = max(1, counts.tools[name])


def _follow(counts: Counts, node: str, router: str, answers: Any) -> None:
    for answer in _each(answers):
        if isinstance(answer, Send):
            counts.take(node, router, answer.node, by_target=True)
        else:
            counts.take(node, router, label_of(answer))


def _each(value: Any) -> Iterator[Any]:
    yield from value if isinstance(value, list | tuple) else [value]
