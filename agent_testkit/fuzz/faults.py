"""Repeat one good run with each fault at each step."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from copy import copy
from itertools import count
from typing import Any
from unittest import mock

from langchain_core import exceptions
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool

from agent_testkit.fuzz.findings import Checks, Finding, FuzzFailure, Properties, describe
from agent_testkit.fuzz.player import Player
from agent_testkit.fuzz.rerun import Rerun, unchecked
from agent_testkit.fuzz.sandbox import Folders, Sandbox, Setup
from agent_testkit.fuzz.sendable import CONTEXT_CHARACTERS
from agent_testkit.fuzz.stage import Answer, MakeAgent, Stage
from agent_testkit.fuzz.sweep import OUTCOMES, Cell, Outcome, Sweep
from agent_testkit.fuzz.tools import Errors
from agent_testkit.scripted import Request, ScriptedModel, ScriptExhausted, Turn, When, cut
from agent_testkit.scripted.waiting import Waiting
from agent_testkit.tracing import ModelCall, Run, ToolCall
from agent_testkit.tracing.retelling import script_of

Script = Iterable[Turn | When] | ScriptedModel | Run
Expectation = Outcome | Mapping[str, Outcome] | Callable[[Cell], bool]


class _Timeout(exceptions.ModelTimeoutError, TimeoutError):
    """Caught by a handler for either."""


class _Cut(exceptions.IncompleteStreamError, ConnectionError):
    """Caught by a handler for either."""


_MODEL_FAULTS: dict[str, BaseException] = {
    "timeout": _Timeout("The request timed out."),
    "rate limit": exceptions.ModelRateLimitError("429: too many requests."),
    "server error": exceptions.ModelAPIError("500: internal server error."),
    "cut stream": _Cut("The stream ended before the reply was complete."),
}
_TOOL_FAULTS: dict[str, BaseException | str] = {
    "tool exception": RuntimeError("The tool broke."),
    "empty result": "",
    "huge result": "data " * (2 * CONTEXT_CHARACTERS // 5),
}
_ALWAYS_FAIL = ("side effect", "check")


def sweep_faults(
    make_agent: MakeAgent,
    script: Script,
    input: Any,
    *,
    expect: Expectation = "stopped",
    raises: Errors = (),
    errors: Mapping[str, BaseException] | None = None,
    check: Checks = (),
    setup: Setup | None = None,
    max_model_calls: int = 50,
    timeout: float = 20,
    writable: Folders = (),
    hosts: Iterable[str] = (),
    programs: Iterable[str] = (),
    config: RunnableConfig | None = None,
    asynchronous: bool | None = None,
    **options: Any,
) -> Sweep:
    """Run a good script again with each fault at each step, and print what the agent did.

        sweep_faults(make_agent, [call("get_time"), "Noon."], "What time is it?")

    `expect` is the worst outcome that passes: one for all faults, a dict by fault, or a function
    of the `Cell`. An exception in `raises` is a clean stop. `errors` gives a fault the exception
    that your provider really raises, or adds a model fault.
    """
    __tracebackhide__ = True
    model_faults, tool_faults = dict(_MODEL_FAULTS), dict(_TOOL_FAULTS)
    for name, error in (errors or {}).items():
        if not isinstance(error, BaseException):
            raise TypeError(f"errors[{name!r}] must be an exception instance, not {error!r}.")
        (tool_faults if name in tool_faults else model_faults)[name] = error
    passes = _expectation(expect, [*model_faults, *tool_faults])
    sandbox = Sandbox(writable, hosts, programs, timeout, setup)
    stage = Stage(
        make_agent=make_agent,
        input=input,
        sandbox=sandbox,
        player=Player({}, sandbox.localized),
        checks=Properties(check),
        raises=raises,
        max_model_calls=max_model_calls,
        config=config,
        asynchronous=asynchronous,
        options=options,
    )
    sweep = Sweep([], [])
    with sandbox:
        good = _good_run(stage, script)
        replies = [call for call in good.model_calls if call.reply]
        ran = [call for call in good.tool_calls if call.attempts]
        rerun = Rerun(replies, ran)
        steps: list[tuple[int, ModelCall | ToolCall]] = [*enumerate(replies), *enumerate(ran)]
        steps.sort(key=lambda step: step[1].position)
        for number, (index, step) in enumerate(steps, 1):
            is_tool = isinstance(step, ToolCall)
            label = f"{number} {step.name if isinstance(step, ToolCall) else 'model'}"
            for name, fault in (tool_faults if is_tool else model_faults).items():
                cell, kind = _Injection(stage, rerun, name, fault, index, step).cell(label)
                cell.expected = kind not in (*_ALWAYS_FAIL, "missed") and passes(cell)
                sweep.cells.append(cell)
    for call in good.tool_calls:
        if not call.attempts and call.status == "ok":
            sweep.notes.append(f"No faults for {call.name}: it does not run as a LangChain tool.")
    if failed := [cell for cell in sweep.cells if not cell.expected]:
        reasons = [f"{cell.fault} at step {cell.step}: the agent {cell.why}" for cell in failed]
        headline = f"{len(failed)} of {len(sweep.cells)} faults did not end as expected."
        raise FuzzFailure("\n".join([headline, "", str(sweep), "", *reasons]), "fault", sweep)
    struck = {cell.fault for cell in sweep.cells}
    if isinstance(expect, Mapping) and (idle := sorted(expect.keys() - struck)):
        headline = f"expect names {idle}, but no step of this run can have such a fault."
        raise FuzzFailure(f"{headline}\n\n{sweep}", "unchecked", sweep)
    print(sweep)
    return sweep


def _expectation(expect: Expectation, faults: list[str]) -> Callable[[Cell], bool]:
    if callable(expect):
        return expect
    worst = dict.fromkeys(faults, expect) if isinstance(expect, str) else expect
    for fault, outcome in worst.items():
        if fault not in faults:
            raise ValueError(f"expect names {fault!r}, but the faults are {', '.join(faults)}.")
        if outcome not in OUTCOMES:
            raise ValueError(f"expect takes {', '.join(OUTCOMES)}, not {outcome!r}.")
    rank = OUTCOMES.index
    return lambda cell: rank(cell.outcome) <= rank(worst.get(cell.fault, "stopped"))


def _good_run(stage: Stage, script: Script) -> Run:
    __tracebackhide__ = True
    if isinstance(script, Run):
        script = script_of(script.model_calls)
    given = (script if isinstance(script, ScriptedModel) else ScriptedModel(script)).script
    given.watched = False

    waiting = Waiting(given.turns)

    def answer(request: Request) -> Turn:
        if fitting := waiting.take(request):
            return fitting[0].turn
        short = ScriptExhausted(f"The script is too short for model call {request.number}.")
        return short if given.then is None else given.then

    def start() -> Answer:
        nonlocal waiting
        waiting = Waiting(given.turns)
        return answer

    try:
        run = stage.play(start)
        if run.error:
            raise Finding("crash", f"raised {run.error!r}") from run.error
        if waiting.entries or not stage.requests:
            used = f"used {waiting.total - len(waiting.entries)} of {waiting.total} turns"
            raise Finding("script", used + " and paused. Answer it with resume=" * run.paused)
    except Finding as finding:
        message = f"The script must give a good run, but with no fault the agent {finding}"
        raise FuzzFailure(message, finding.kind) from finding.__cause__
    return run


class _Injection:
    """One run with one fault, which strikes once. `index` counts the steps of its kind."""

    def __init__(
        self,
        stage: Stage,
        rerun: Rerun,
        name: str,
        fault: BaseException | str,
        index: int,
        step: ModelCall | ToolCall,
    ) -> None:
        self._stage, self._rerun, self._name = stage, rerun, name
        self._fault, self._index, self._step = fault, index, step
        self._tools = rerun.tools if isinstance(step, ToolCall) else None

    def cell(self, step: str) -> tuple[Cell, str]:
        try:
            with self._breaking(self._tools) if self._tools else nullcontext():
                run = self._stage.play(self._start)
            if not self._struck:
                raise Finding(
                    "missed", "did not reach this step again. Reset its state with setup="
                )
        except Finding as finding:
            return Cell(step, self._name, "crashed", str(finding), self._stage.run), finding.kind
        if run.error is None and not self._waiting.entries:
            return Cell(step, self._name, "recovered", "recovered", run), ""
        why = f"stopped with {describe(run.error)}" if run.error else "stopped early"
        return Cell(step, self._name, "stopped", why, run), ""

    def _start(self) -> Answer:
        self._waiting, self._struck, self._twins = self._rerun.start(), False, count()
        return self._answer

    def _strike(self) -> Any:
        self._struck = True
        try:
            return copy(self._fault)  # Each run gets a traceback of its own.
        except TypeError:  # An SDK's exception with keyword-only arguments.
            return self._fault

    def _answer(self, request: Request) -> Turn:
        if sum(len(message.text) for message in request) > CONTEXT_CHARACTERS:
            return exceptions.ContextOverflowError("400: the prompt is too long.")
        if self._struck:
            self._waiting.drop(self._rerun.abandoned(self._step, request))
        for entry in self._waiting.fitting(request)[:1]:
            turn = entry.turn
            if not self._tools and not self._struck and entry.index == self._index:
                error: BaseException = self._strike()
                return cut(unchecked(turn), error) if self._name == "cut stream" else error
            if self._rerun.fits(entry, request):
                self._waiting.take(request)
                return unchecked(turn)
        return self._stage.player.closing(request)

    @contextmanager
    def _breaking(self, tools: list[ToolCall]) -> Iterator[None]:
        """The fault comes from inside the tool, so the tool's own error handling applies."""
        target = tools[self._index]
        earlier = sum((c.name, c.args) == (target.name, target.args) for c in tools[: self._index])

        def swapped(original: Callable[..., Any]) -> Callable[..., Any]:
            def run(tool: BaseTool, tool_input: Any, *args: Any, **kwargs: Any) -> Any:
                same = isinstance(tool_input, str) or target.args.items() <= tool_input.items()
                if tool.name == target.name and same and next(self._twins) == earlier:
                    tool = _broken(tool, self._strike())
                return original(tool, tool_input, *args, **kwargs)

            return run

        with mock.patch.multiple(BaseTool, run=swapped(BaseTool.run), arun=swapped(BaseTool.arun)):
            yield


def _broken(tool: BaseTool, fault: BaseException | str) -> BaseTool:
    def run(*args: Any, **kwargs: Any) -> Any:
        if isinstance(fault, BaseException):
            raise fault
        return (fault, None) if tool.response_format == "content_and_artifact" else fault

    async def arun(*args: Any, **kwargs: Any) -> Any:
        return run()

    broken = tool.model_copy()
    vars(broken).update(_run=run, _arun=arun)
    return broken
