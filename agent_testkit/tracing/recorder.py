"""The callback handler behind `trace`."""

from contextvars import ContextVar
from functools import lru_cache
from threading import Lock
from typing import Any
from uuid import UUID

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from langchain_core.outputs import LLMResult
from langchain_core.runnables.config import var_child_runnable_config
from langgraph.callbacks import GraphCallbackHandler, GraphInterruptEvent
from langgraph.constants import START
from langgraph.types import Interrupt

from agent_testkit.cassette.observers import ServedCall
from agent_testkit.tracing.graph_events import (
    answer_schema,
    started_node,
    started_task,
    structured_answers,
)
from agent_testkit.tracing.spans import Span
from agent_testkit.tracing.steps import ModelCall, NodeVisit, ToolCall, Usage, describe_error
from agent_testkit.tracing.tool_log import ToolLog

_latest_model_run: ContextVar[UUID | None] = ContextVar("latest_model_run", default=None)


class Recorder(GraphCallbackHandler):
    """Collects the nodes, model calls and tool calls of one run, from any thread."""

    run_inline = True
    raise_error = True  # A step that went unrecorded could let an assertion pass.

    def __init__(self, *, serial: bool) -> None:
        """With `serial`, parallel branches take turns, so that their times add up."""
        self._serial = serial
        self.root = Span()
        self.nodes: list[NodeVisit] = []
        self.model_calls: list[ModelCall] = []
        self.embedding_calls: list[ModelCall] = []
        self.tools = ToolLog()
        self.interrupts: list[Interrupt] | None = None
        self.output: Any = None
        self._open: dict[UUID | None, Span] = {}
        self._structured: set[UUID] = set()
        self._lock = Lock()

    def on_chain_start(
        self,
        serialized: Any,
        inputs: Any,
        *,
        run_id: UUID,
        parent_run_id: UUID | None = None,
        tags: list[str] | None = None,
        metadata: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        with self._lock:
            parent = self._parent(parent_run_id)
            metadata = metadata or {}
            if node := started_node(tags, metadata):
                lane = _lane(tuple(metadata.get("langgraph_path", ())))
                span = Span(parent, metadata.get("langgraph_step"), lane)
            elif (number := started_task(kwargs.get("name"), metadata)) is not None:
                node, span = metadata["langgraph_node"], parent.task(number)
            else:
                span = Span(parent, *_branch(tags))
            if self._serial:
                span.base = span.delay = parent.delay
            if node and node != START:
                span.is_node = True
                span.node = f"{parent.node}/{node}" if parent.node else node
                self.nodes.append(NodeVisit(span.node, span.path, bool(parent.node)))
            self._open[run_id] = span

    def on_chain_end(self, outputs: Any, *, run_id: UUID, **kwargs: Any) -> None:
        with self._lock:
            if span := self._open.pop(run_id, None):
                span.close()
                if span.parent is self.root:
                    self.output = outputs
                if self.tools.unreported and (span.is_node or span.parent is self.root):
                    for answer in structured_answers(span.node, outputs):
                        self.tools.was_structured_output(*answer)
                    self.tools.answered(outputs)

    def on_chain_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        with self._lock:
            if span := self._open.pop(run_id, None):
                span.close()
                if span.is_node:
                    self.tools.may_start_over()

    def on_interrupt(self, event: GraphInterruptEvent) -> None:
        if not event.checkpoint_ns:  # A subgraph's pause is reported again by the outermost graph.
            self.interrupts = list(event.interrupts)

    def on_chat_model_start(
        self,
        serialized: Any,
        messages: list[list[BaseMessage]],
        *,
        run_id: UUID,
        parent_run_id: UUID | None = None,
        tags: list[str] | None = None,
        metadata: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        _latest_model_run.set(run_id)
        with self._lock:
            span = self._open[run_id] = Span(self._parent(parent_run_id), *_branch(tags))
            model = (metadata or {}).get("ls_model_name")
            span.call = ModelCall(messages[0], model=model, node=span.node, position=span.position)
            span.call.offered = (kwargs.get("invocation_params") or {}).get("tools") or ()
            self.model_calls.append(span.call)
            if self.tools.unreported:
                self.tools.answered(messages[0][-len(self.tools.unreported) :])
            if answer_schema(kwargs.get("options")):
                self._structured.add(run_id)

    def on_llm_start(self, serialized: Any, prompts: list[str], **kwargs: Any) -> None:
        self.on_chat_model_start(serialized, [[HumanMessage(prompts[0])]], **kwargs)

    def on_llm_end(self, response: LLMResult, *, run_id: UUID, **kwargs: Any) -> None:
        with self._lock:
            call = self._end(run_id)
            if not isinstance(call, ModelCall) or not any(response.generations):
                return
            generation = response.generations[0][0]
            reply = getattr(generation, "message", None)
            call.reply = reply = (
                reply if isinstance(reply, AIMessage) else AIMessage(generation.text)
            )
            call.model = reply.response_metadata.get("model_name") or call.model
            if used := reply.usage_metadata:
                cached = used.get("input_token_details", {}).get("cache_read") or 0
                call.usage = Usage(used["input_tokens"], used["output_tokens"], cached)
            if run_id not in self._structured:
                self.tools.asked(reply, call.position)

    def on_llm_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        with self._lock:
            if call := self._end(run_id):
                call.error = describe_error(error)

    def on_tool_start(
        self,
        serialized: dict[str, Any],
        input_str: str,
        *,
        run_id: UUID,
        parent_run_id: UUID | None = None,
        tags: list[str] | None = None,
        inputs: dict[str, Any] | None = None,
        **kwargs: Any,
    ) -> None:
        args = {"input": input_str} if inputs is None else inputs
        with self._lock:
            parent = self._parent(parent_run_id)
            span = self._open[run_id] = Span(parent, *_branch(tags))
            span.call = call = self.tools.started(
                serialized["name"], args, kwargs.get("tool_call_id")
            )
            if not call.position:
                # With an id, it is one of the calls that a model asked for before a pause.
                call.position = (*parent.position, (0, call.id)) if call.id else span.position
            if call.position != span.position:
                span.position, span.path = call.position, (*parent.path, call.position[-1])

    def on_tool_end(self, output: Any, *, run_id: UUID, **kwargs: Any) -> None:
        with self._lock:
            if isinstance(call := self._end(run_id), ToolCall):
                self.tools.returned(call, output)

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **kwargs: Any) -> None:
        with self._lock:
            if isinstance(call := self._end(run_id), ToolCall):
                self.tools.raised(call, error)

    def on_retriever_start(self, serialized: Any, query: str, **kwargs: Any) -> None:
        self.on_chain_start(serialized, query, **kwargs)

    def on_retriever_end(self, documents: Any, **kwargs: Any) -> None:
        self.on_chain_end(documents, **kwargs)

    def on_retriever_error(self, error: BaseException, **kwargs: Any) -> None:
        self.on_chain_error(error, **kwargs)

    def served(self, served: ServedCall) -> None:
        """Hear from a cassette, in the thread or task that made the request."""
        with self._lock:
            enclosing = self._parent(None)
            inside = (span for span in self._open.values() if span.parent is enclosing)
            span = self._open.get(_latest_model_run.get()) or next(
                (span for span in inside if isinstance(span.call, ModelCall)), None
            )
            by_sdk = span is None or served.embedding
            if span is None or by_sdk:  # No callback tells of embeddings, or of a bare SDK.
                span = Span(enclosing)
                span.call = ModelCall(model=served.model, node=span.node, position=span.position)
                (self.embedding_calls if served.embedding else self.model_calls).append(span.call)
            assert isinstance(span.call, ModelCall)
            if served.input_tokens is not None and served.output_tokens is not None:
                usage = Usage(served.input_tokens, served.output_tokens, served.cached_tokens)
                span.call.usage = usage
            if served.replayed:
                span.delay += served.seconds
            if by_sdk:
                span.close()
                span.call.seconds = served.seconds

    def close(self) -> float:
        """End whatever was abandoned, innermost first, and give the run's seconds."""
        with self._lock:
            for run_id in reversed(list(self._open)):
                self._end(run_id)
            if self.interrupts is not None:
                self.tools.paused([call.position for call in self.model_calls])
            return self.root.close()

    def _parent(self, run_id: UUID | None) -> Span:
        if run_id is None:  # Code that passes its own callbacks cuts the link to its caller.
            callbacks = (var_child_runnable_config.get() or {}).get("callbacks")
            run_id = getattr(callbacks, "parent_run_id", None)
        return self._open.get(run_id, self.root)

    def _end(self, run_id: UUID | None) -> ModelCall | ToolCall | None:
        if (span := self._open.pop(run_id, None)) is None:
            return None
        seconds = span.close()
        if span.call:
            span.call.seconds = seconds
        return span.call


@lru_cache(maxsize=1024)
def _lane(path: tuple[object, ...]) -> str:
    """Text that sorts a step's nodes by name, and its `Send`s in the order sent."""
    return "".join(str(part).zfill(6) for part in path)


def _branch(tags: list[str] | None) -> tuple[str | None, str]:
    """The group and lane of a branch of a `RunnableParallel`."""
    for tag in tags or ():
        if tag.startswith("map:key:"):
            return "map", tag
    return None, ""
