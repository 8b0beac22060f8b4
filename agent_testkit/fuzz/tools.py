"""A whole property test of one tool."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import hypothesis
from hypothesis.errors import Unsatisfiable
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, ToolException
from langgraph.errors import GraphBubbleUp
from langgraph.store.base import BaseStore
from pydantic import ValidationError, v1

from agent_testkit.fuzz.calling import Caller, ways_to_call
from agent_testkit.fuzz.findings import Checks, Finding, FuzzFailure, Properties, crashes, describe
from agent_testkit.fuzz.inputs import Fields, Tool, as_tool, checked_arguments
from agent_testkit.fuzz.paste import abbreviated, pasteable
from agent_testkit.fuzz.sandbox import Folders, Sandbox, Setup
from agent_testkit.fuzz.search import NOT_REPEATED, Search, settings_for, smaller_json
from agent_testkit.fuzz.sendable import answer_in, check_sendable, is_refusal

Errors = type[BaseException] | tuple[type[BaseException], ...]
_CASES_PER_EXAMPLE = 3
# MCP has one flag for a refusal and a crash, and both arrive as a ToolException. These are the
# words of FastMCP and of the MCP SDK for an unhandled exception, and LangChain's for a lost server.
_MCP_CRASH = re.compile(
    r"Error calling tool '|Error executing tool [^\s:]+$"
    r"|MCP tool '[^']*' (timed out|failed with \w+\.)"
)


@dataclass
class Tally:
    """How many calls the tool answered, and how many it refused."""

    accepted: int = 0
    refused: int = 0
    first_refusal: str = ""


def fuzz_tool(
    tool: Tool,
    writable: Folders = (),
    *,
    check: Checks = (),
    setup: Setup | None = None,
    fields: Fields | None = None,
    raises: Errors = (),
    only: dict[str, Any] | None = None,
    timeout: float = 5,
    hosts: Iterable[str] = (),
    programs: Iterable[str] = (),
    state: Any = None,
    store: BaseStore | None = None,
    context: Any = None,
    config: RunnableConfig | None = None,
    injected: Mapping[str, Any] | None = None,
    max_examples: int | None = None,
    seed: int | None = None,
    settings: hypothesis.settings | None = None,
) -> Tally:
    """Call `tool` with what a model could send, and fail if it crashes, hangs or does harm.

        def test_read_file(tmp_path):
            fuzz_tool(make_tools(tmp_path).read_file, writable=[tmp_path])

    `check(args, result)` is a property of your own, `setup()` runs before each example, and
    `fields` gives single arguments a strategy. `raises` names further exceptions that count as
    refusals. `writable`, `hosts` and `programs` open the guard. `only` runs one example.
    """
    __tracebackhide__ = True
    tool, fields = as_tool(tool), fields or {}
    arguments = checked_arguments(tool, fields)
    if only is not None and arguments.names and (unknown := sorted(only.keys() - arguments.names)):
        raise ValueError(f"only names {unknown}, but the tool's arguments are {arguments.names}.")
    caller = Caller(tool, state, store, context, config, injected or {})
    sandbox = Sandbox(writable, hosts, programs, timeout, setup, samples=arguments.has_paths)
    trial = Trial(tool, caller, sandbox, Properties(check), raises)
    search = Search(trial.attempt, settings_for(settings, max_examples))

    def smaller(args: dict[str, Any]) -> Iterator[dict[str, Any]]:
        given = {name: args[name] for name in fields if name in args}
        free = {name: value for name, value in args.items() if name not in given}
        return filter(arguments.valid, (less | given for less in smaller_json(free)))

    with sandbox, caller.unhandled():
        if only is not None:
            search.try_only(only)
        else:
            cases = arguments.domain.cases()  # Names the field that nothing fits, if there is one.
            try:
                search.draw(arguments.domain.strategy, f"{tool.name}{arguments.names}", seed)
            except Unsatisfiable as error:
                raise FuzzFailure(f"Every example for {tool.name} was filtered out.") from error
            search.go_through(cases, _CASES_PER_EXAMPLE)
            search.reduce(smaller)

    if found := search.found:
        shown = repr(abbreviated(found.example))
        lines = [f"{tool.name} {found.finding}", f"Arguments: {shown}"]
        if not search.repeats:
            lines.append(NOT_REPEATED)
        elif only is None:
            test = pasteable(sys._getframe(1), shown, f"fuzz_tool({tool.name}")
            lines += ["", "To keep this case, paste:", "", test]
        failure = FuzzFailure("\n".join(lines), found.finding.kind, found.example)
        raise failure from found.finding.__cause__
    if only is None and not trial.tally.accepted:
        raise FuzzFailure(
            f"{tool.name} refused all {trial.tally.refused} calls, so its work was never tested. "
            f"The first refusal was {trial.tally.first_refusal}\n"
            "Give it values that it accepts with fields={...}, or prepare its data with setup=.",
            "all refused",
        )
    if only is None and check and not trial.returned:
        raise FuzzFailure(
            f"{tool.name} paused or handed off in every call that it accepted, so your check never "
            "ran. Patch its interrupt to give an answer, or use fuzz_agent with resume=.",
            "unchecked",
        )
    return trial.tally


class Trial:
    """Judges one set of arguments."""

    def __init__(
        self, tool: BaseTool, caller: Caller, sandbox: Sandbox, checks: Properties, raises: Errors
    ) -> None:
        self._tool, self._caller, self._sandbox, self._checks = tool, caller, sandbox, checks
        self._refusals: Any = (ToolException, ValidationError, v1.ValidationError)
        self._refusals += raises if isinstance(raises, tuple) else (raises,)
        self._raises = raises
        self._ways = ways_to_call(tool)
        self.tally = Tally()
        self.returned = False

    def attempt(self, args: dict[str, Any]) -> None:
        for way in self._ways:
            self._caller.reset()
            with self._sandbox.example():
                self._call(way, args)

    def _call(self, way: str, args: dict[str, Any]) -> None:
        request = self._caller.request(self._sandbox.localized(args))
        run = self._sandbox.run if way == "invoke" else self._sandbox.run_async
        with crashes():
            try:
                result = self._caller.result_of(run(lambda: getattr(self._tool, way)(*request)))
            except GraphBubbleUp:  # It paused for a person, or handed over to another agent.
                self.tally.accepted += 1
                return
            except Finding:
                raise
            except self._refusals as refusal:
                if _MCP_CRASH.match(str(refusal)) and not isinstance(refusal, self._raises):
                    raise Finding("crash", f"failed in its MCP server: {refusal}") from refusal
                self._refused(describe(refusal))
                return
            except NotImplementedError:
                if way == "invoke" and "ainvoke" in self._ways:  # A subclass that is async only.
                    return
                raise
            paired = self._tool.response_format == "content_and_artifact"
            answer = answer_in(result[0] if paired and isinstance(result, tuple) else result)
            check_sendable(answer)
        self.returned = True
        self._checks.hold(self._sandbox.localized(args), result)
        if is_refusal(answer):
            self._refused(repr(getattr(answer, "content", answer))[:300])
        else:
            self.tally.accepted += 1

    def _refused(self, how: str) -> None:
        self.tally.refused += 1
        self.tally.first_refusal = self.tally.first_refusal or how
