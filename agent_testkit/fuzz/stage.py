"""Run an agent once against a played model, and judge how the run ended."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from langchain_core.runnables import Runnable, RunnableConfig
from langchain_core.runnables.config import merge_configs
from langchain_core.tools import BaseTool

from agent_testkit import events
from agent_testkit.fuzz.calling import ways_to_call
from agent_testkit.fuzz.findings import Finding, Properties, crashes, describe
from agent_testkit.fuzz.player import NewTools, Player
from agent_testkit.fuzz.sandbox import Sandbox
from agent_testkit.fuzz.tools import Errors
from agent_testkit.scripted import (
    InvalidHistory,
    Request,
    ScriptedModel,
    ScriptError,
    Turn,
    history_problem,
)
from agent_testkit.tracing import Run, atrace, trace

MakeAgent = Callable[[ScriptedModel], Runnable[Any, Any]]
Answer = Callable[[Request], Turn]


class _PastTheCap(BaseException):
    pass


@dataclass
class Stage:
    make_agent: MakeAgent
    input: Any
    sandbox: Sandbox
    player: Player
    checks: Properties
    raises: Errors
    max_model_calls: int
    config: RunnableConfig | None
    asynchronous: bool | None
    options: Mapping[str, Any]
    requests: list[Request] = field(default_factory=list)
    run: Run | None = None

    def __post_init__(self) -> None:
        if not callable(self.make_agent):
            raise TypeError("make_agent is a function that builds the agent from a model.")

    def play(self, start: Callable[[], Answer]) -> Run:
        """Run the agent against the model that `start()` gives, or raise a `Finding`."""
        while True:
            try:
                run = self._once(start())
            except Finding:
                if not self._must_start_again():
                    raise
            else:
                if not self._must_start_again():
                    return run

    def _must_start_again(self) -> bool:
        if self.asynchronous is None and self._needs_async():
            self.asynchronous = True
            return True
        return self.player.learn()

    def _needs_async(self) -> bool:
        """A node, or a tool class whose `_run` is a stub, shows it only by how it fails."""
        run = self.run or Run()
        stubs = {
            c.name for c in run.tool_calls if (c.error or "").startswith("NotImplementedError")
        }
        sources = (tool.source for request in self.requests for tool in request.tools.values())
        ways = ((each.name, ways_to_call(each)) for each in sources if isinstance(each, BaseTool))
        return "No synchronous function" in str(run.error) or any(
            "ainvoke" in way and (len(way) == 1 or name in stubs) for name, way in ways
        )

    def _once(self, answer: Answer) -> Run:
        def capped(request: Request) -> Turn:
            if request.number > self.max_model_calls:
                raise _PastTheCap
            return answer(request)

        model = ScriptedModel(then=capped, watched=False)
        self.requests, self.run = model.requests, None
        config = merge_configs({"configurable": {"thread_id": str(uuid4())}}, self.config)
        # The patch also reaches models that the agent builds for itself.
        with self.sandbox.example(), model.patch():
            arguments = self.make_agent(model), deepcopy(self.input), config
            runs: list[Run] = []
            try:
                # Listening exclusively keeps hundreds of runs out of the test's report.
                with events.runs.listen(runs.append, exclusive=True), crashes():
                    self._trace(*arguments)
            except Finding as finding:
                if not isinstance(finding.__cause__, ScriptError | _PastTheCap | NewTools):
                    raise
            run = self.run = runs[-1]
            self._judge(run, model)
            self.checks.hold(run)
        return run

    def _trace(self, *arguments: Any) -> None:
        options: dict[str, Any] = {**self.options, "raises": False}
        if self.asynchronous:
            self.sandbox.run_async(lambda: atrace(*arguments, **options))
        else:
            self.sandbox.run(lambda: trace(*arguments, **options))

    def _judge(self, run: Run, model: ScriptedModel) -> None:
        if len(self.requests) > self.max_model_calls:
            raise Finding(
                "no cap",
                f"was still going after {self.max_model_calls} model calls. "
                "Give it a cap, or raise max_model_calls if its own is higher",
            )
        for error in model.script.errors:
            if isinstance(error, InvalidHistory):
                raise Finding("bad history", f"sent a broken history. {error}")
            raise Finding("script", f"does not fit the script. {error}")
        if run.error is not None:
            if not isinstance(run.error, self.raises):
                raise Finding("crash", f"raised {describe(run.error)}") from run.error
        elif not run.paused and (problem := self._open_calls(run)):
            raise Finding("bad history", f"did not answer each tool call once: {problem}")

    def _open_calls(self, run: Run) -> str | None:
        """A forced call is structured output, which needs no answer unless the history keeps it."""
        forced = {
            name for each in self.requests if each.tool_choice != "auto" for name in each.tools
        }
        messages = run.state_messages
        if messages and any(
            call["name"] in forced for call in getattr(messages[-1], "tool_calls", ())
        ):
            messages = messages[:-1]
        if messages and (problem := history_problem(messages)):
            return problem
        # A malformed call has the status "error" from the start, whether answered or not.
        last = None if messages or not run.model_calls else run.model_calls[-1].reply
        malformed = {call["id"] for call in last.invalid_tool_calls} if last else set()
        for call in run.tool_calls:
            dropped = call.status == "unanswered" or (call.id in malformed and call.result is None)
            if dropped and call.name not in forced:
                return f"the call of {call.name} was dropped"
        return None
