"""Run an agent under a recorder."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import count
from operator import attrgetter
from typing import Any

from langchain_core.messages import HumanMessage
from langchain_core.runnables import (
    Runnable,
    RunnableConfig,
    RunnableSequence,
    RunnableWithFallbacks,
)
from langchain_core.runnables.base import RunnableBindingBase
from langchain_core.tracers.context import register_configure_hook
from langgraph.graph.state import CompiledStateGraph
from langgraph.pregel import Pregel
from langgraph.types import Command

from agent_testkit import events
from agent_testkit.cassette.observers import observe
from agent_testkit.scripted.errors import unmasked
from agent_testkit.tracing.graph_events import with_handler
from agent_testkit.tracing.recorder import Recorder
from agent_testkit.tracing.run import Run

Stream = bool | str | Sequence[str]
_MAX_RESUMES = 1000

# Reaches a model or tool that the agent calls with callbacks of its own, in place of ours.
_active: ContextVar[Recorder | None] = ContextVar("agent_testkit_recorder", default=None)
register_configure_hook(_active, inheritable=True)


def trace(
    agent: Runnable[Any, Any],
    input: Any,
    config: RunnableConfig | None = None,
    *,
    stream: Stream = False,
    raises: bool = True,
    resume: Any = None,
    **options: Any,
) -> Run:
    """Run a graph or any other Runnable, and return what it did.

        run = trace(graph, "When is the stand-up?")
        run.assert_tools("read_file")

    A string is one user message. `stream` is True or a LangGraph stream mode, and fills
    `run.chunks`. With `raises=False` the agent's exception goes to `run.error`. `resume` is the
    answer to every interrupt, or a function from the interrupt's value to its answer. Other
    options, such as `context`, go to the agent.
    """
    __tracebackhide__ = True
    input, options = _arguments(agent, input, stream, options)
    with _recording(agent, config, raises) as (run, recorder):
        config = with_handler(config, recorder)
        for given in _inputs(input, resume, recorder):
            if stream:
                run.chunks.extend(agent.stream(given, config, **options))
            else:
                run.state = agent.invoke(given, config, **options)
    return run


async def atrace(
    agent: Runnable[Any, Any],
    input: Any,
    config: RunnableConfig | None = None,
    *,
    stream: Stream = False,
    raises: bool = True,
    resume: Any = None,
    **options: Any,
) -> Run:
    """The same as `trace`, through the agent's async methods: `await atrace(graph, "Hi")`."""
    __tracebackhide__ = True
    input, options = _arguments(agent, input, stream, options)
    with _recording(agent, config, raises) as (run, recorder):
        config = with_handler(config, recorder)
        for given in _inputs(input, resume, recorder):
            if stream:
                async for chunk in agent.astream(given, config, **options):
                    run.chunks.append(chunk)
            else:
                run.state = await agent.ainvoke(given, config, **options)
    return run


def _inputs(first: Any, resume: Any, recorder: Recorder) -> Iterator[Any]:
    """The input, and then what takes the agent past each pause."""
    __tracebackhide__ = True
    yield first
    for resumes in count():
        if resume is None or (pending := recorder.interrupts) is None:
            return
        if resumes == _MAX_RESUMES:
            raise RuntimeError(f"The agent paused again after {resumes:,} answers from resume=.")
        answers = {each.id: resume(each.value) if callable(resume) else resume for each in pending}
        recorder.interrupts = None
        yield Command(resume=answers) if answers else None  # A breakpoint asks nothing.


def _arguments(
    agent: Runnable[Any, Any], input: Any, stream: Stream, options: dict[str, Any]
) -> tuple[Any, dict[str, Any]]:
    __tracebackhide__ = True
    if not isinstance(agent, Runnable):
        hint = " Call .compile() on it first." if hasattr(agent, "compile") else ""
        raise TypeError(f"trace runs a graph or Runnable, not a {type(agent).__name__}.{hint}")
    agent = _unwrapped(agent)
    if stream and (stream is not True or isinstance(agent, Pregel)):
        options = {**options, "stream_mode": "messages" if stream is True else stream}
    if isinstance(input, str) and _takes_messages(agent):
        input = {"messages": [HumanMessage(input)]}
    return input, options


def _unwrapped(agent: Runnable[Any, Any]) -> Runnable[Any, Any]:
    """What `with_config`, `with_retry` or `with_fallbacks` was called on."""
    if isinstance(agent, RunnableWithFallbacks):
        return _unwrapped(agent.runnable)
    return _unwrapped(agent.bound) if isinstance(agent, RunnableBindingBase) else agent


def _takes_messages(agent: Runnable[Any, Any]) -> bool:
    __tracebackhide__ = True
    if isinstance(agent, RunnableSequence):
        return _takes_messages(_unwrapped(agent.first))
    if not isinstance(agent, CompiledStateGraph):
        return "messages" in getattr(agent.get_input_schema(), "model_fields", ())
    keys = agent.builder.schemas[agent.builder.input_schema]
    if "messages" not in keys and "__root__" not in keys:
        raise TypeError(
            "A string stands for a user message, but this graph's input has no 'messages'. "
            f"Pass a dict with its keys: {', '.join(keys)}."
        )
    return "messages" in keys


@contextmanager
def _recording(
    agent: Runnable[Any, Any], config: RunnableConfig | None, raises: bool
) -> Iterator[tuple[Run, Recorder]]:
    __tracebackhide__ = True
    run = Run(name=agent.get_name())
    recorder = Recorder(serial=(config or {}).get("max_concurrency") == 1)
    token = _active.set(recorder)
    try:
        with observe(recorder.served), unmasked():
            yield run, recorder
    except BaseException as error:
        run.error = error
        if raises or not isinstance(error, Exception):
            raise
    finally:
        _active.reset(token)
        _complete(run, recorder)
        events.runs.announce(run)


def _complete(run: Run, recorder: Recorder) -> None:
    in_order = attrgetter("position")
    run.seconds = recorder.close()
    run.visits = sorted(recorder.nodes, key=in_order)
    run.model_calls = sorted(recorder.model_calls, key=in_order)
    run.embedding_calls = sorted(recorder.embedding_calls, key=in_order)
    run.tool_calls = sorted(recorder.tools.calls, key=in_order)
    run.structured_calls = recorder.tools.structured
    run.paused = recorder.interrupts is not None
    run.interrupts = recorder.interrupts or []
    if run.state is None and run.error is None:  # It was streamed, perhaps with no chunk at all.
        run.state = recorder.output
        if run.state is None and run.chunks and run.model_calls:  # A bare model has no output.
            run.state = run.model_calls[-1].reply
