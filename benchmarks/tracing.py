"""What `trace` with `ScriptedModel` costs, against a bare `invoke` with a minimal fake model.

Both sides run the same graph with the same replies, in turns, and the medians are compared. The
time covers the run alone: making the model, the graph and the fake's replies is left out. Each
round makes new tools. Their schemas are converted in the first round and then remembered, as in a
test suite; the last line shows a process's first run with a set of tools.
"""

import asyncio
import gc
from collections.abc import Callable
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any
from uuid import uuid4

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.outputs import ChatGeneration, ChatResult

from agent_testkit import ScriptedModel, atrace, call, trace
from sample_agent import build_agent_graph, make_tools

TARGET = 1.25


class MinimalFake(BaseChatModel):
    """Hands out ready messages. It ignores tools, checks nothing and keeps nothing."""

    replies: Any

    @property
    def _llm_type(self) -> str:
        return "minimal"

    def bind_tools(self, tools: Any, **kwargs: Any) -> MinimalFake:
        return self

    def _generate(self, messages: Any, *args: Any, **kwargs: Any) -> ChatResult:
        return ChatResult(generations=[ChatGeneration(message=next(self.replies))])

    async def _agenerate(self, messages: Any, *args: Any, **kwargs: Any) -> ChatResult:
        return self._generate(messages)


def compare(build: Callable[[BaseChatModel], Any], calls: int, is_async: bool) -> tuple[float, ...]:
    """Median seconds, bare and traced, for a run with this many model calls."""
    args = {"path": "notes.txt"}

    def bare() -> Callable[[], Any]:
        replies = [
            AIMessage("", tool_calls=[{"name": "read_file", "args": args, "id": f"call_{n}"}])
            for n in range(calls - 1)
        ]
        graph = build(MinimalFake(replies=iter([*replies, AIMessage("Done.")])))
        run = graph.ainvoke if is_async else graph.invoke
        return lambda: run({"messages": [HumanMessage("Go")]})

    def traced() -> Callable[[], Any]:
        graph = build(ScriptedModel([*[call("read_file", **args)] * (calls - 1), "Done."]))
        return lambda: (atrace if is_async else trace)(graph, "Go")

    times: dict[Any, list[float]] = {bare: [], traced: []}
    with asyncio.Runner() as loop:
        for _ in range(max(7, 240 // calls)):
            for prepare, seconds in times.items():
                run = prepare()
                gc.collect()
                started = perf_counter()
                result = loop.run(run()) if is_async else run()
                seconds.append(perf_counter() - started)
                assert len(getattr(result, "state", result)["messages"]) == 2 * calls
    return tuple(map(median, times.values()))


def unseen_tools(folder: str) -> Any:
    """The sample's tools, described in a way that no earlier round has seen."""
    tools = make_tools(folder)
    for tool in tools:
        tool.description += f" {uuid4()}"
    return tools


def main() -> None:
    with TemporaryDirectory() as folder:
        make_tools(folder).write_file.invoke({"path": "notes.txt", "content": "word " * 400})
        agents: dict[str, Callable[[BaseChatModel], Any]] = {
            "sample agent": lambda model: build_agent_graph(model, folder),
            "create_agent": lambda model: create_agent(model, make_tools(folder)),
            "create_agent, cold": lambda model: create_agent(model, unseen_tools(folder)),
        }
        gc.freeze()  # Keeps the collection before each run short.
        print(f"{'agent':22}{'calls':>6}{'bare ms':>10}{'traced ms':>11}{'ratio':>7}")
        for name, calls, is_async in [
            ("sample agent", 3, False),
            ("sample agent", 20, False),
            ("sample agent", 20, True),
            ("create_agent", 3, False),
            ("create_agent", 20, False),
            ("create_agent", 20, True),
            ("create_agent", 100, False),
            ("create_agent, cold", 3, False),
        ]:
            bare, traced = compare(agents[name], calls, is_async)
            label = f"{name}, async" if is_async else name
            ratio = f"{traced / bare:7.2f}" + f"  over {TARGET}" * (traced / bare > TARGET)
            print(f"{label:22}{calls:6}{bare * 1e3:10.2f}{traced * 1e3:11.2f}{ratio}")


if __name__ == "__main__":
    main()
