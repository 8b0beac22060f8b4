"""What an agent did, and the assertions on it."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from langchain_core.messages import BaseMessage, ToolMessage, convert_to_messages
from langgraph.errors import GraphRecursionError
from langgraph.types import GraphOutput, Interrupt

from agent_testkit.results.runs import RunStatus, Transcript
from agent_testkit.scripted import as_source
from agent_testkit.tracing.budget import budget_problems, total_cost, total_usage
from agent_testkit.tracing.retelling import script_of
from agent_testkit.tracing.spelling import misspelling
from agent_testkit.tracing.steps import ModelCall, NodeVisit, ToolCall, Usage, describe_error
from agent_testkit.tracing.trajectory import Expected, describe_step, mismatch, show_steps
from agent_testkit.tracing.transcript import transcript_of

# What LangGraph's `create_react_agent` says in place of raising at its step limit.
_APOLOGY = "Sorry, need more steps to process this request."


@dataclass(repr=False, eq=False)
class Run:
    """One call of `trace`. On a thread with several turns, the steps are those of this turn."""

    name: str = "agent"
    state: Any = None
    tool_calls: list[ToolCall] = field(default_factory=list)
    model_calls: list[ModelCall] = field(default_factory=list)
    embedding_calls: list[ModelCall] = field(default_factory=list)
    visits: list[NodeVisit] = field(default_factory=list)
    interrupts: list[Interrupt] = field(default_factory=list)
    paused: bool = False
    chunks: list[Any] = field(default_factory=list)
    seconds: float = 0.0
    error: BaseException | None = None
    structured_calls: dict[str | None, dict[str, Any]] = field(default_factory=dict)

    def __repr__(self) -> str:
        tools = [call.name for call in self.tool_calls]
        return f"<Run {self.status}: tools={tools}, text={self.text[:80]!r}>"

    @property
    def nodes(self) -> list[str]:
        """The nodes that ran. A subgraph's follow their parent, as `parent/child`."""
        return [visit.name for visit in self.visits]

    @property
    def state_messages(self) -> list[BaseMessage]:
        """The `messages` of the final state, if it has any."""
        if isinstance(held := self._held("messages"), list):
            with suppress(ValueError, NotImplementedError):  # They may be no chat messages.
                return convert_to_messages(held)
        return []

    @property
    def messages(self) -> list[BaseMessage]:
        """The conversation in the final state, or else that of the last model call."""
        if held := self.state_messages:
            return held
        last = next((call for call in reversed(self.model_calls) if call.messages), None)
        return [] if last is None else [*last.messages, *([last.reply] if last.reply else [])]

    @property
    def text(self) -> str:
        """The final answer. It is empty if the run gave none, never an earlier turn's."""
        if isinstance(self.state, str):
            return self.state
        if isinstance(self.state, BaseMessage):
            return str(self.state.text)
        if isinstance(output := self._held("output"), str):
            return output
        messages = self.messages if self.error is None else []
        for message in reversed(messages):
            if self.paused or not isinstance(message, ToolMessage):
                break
            if (answer := self.structured_calls.get(message.tool_call_id)) is not None:
                return json.dumps(answer, ensure_ascii=False)
        last = messages[-1:]
        # A tool's message is the answer only if the run ended on it, as with `return_direct`.
        answers = ("ai", "AIMessageChunk", *(() if self.paused else ("tool",)))
        return str(last[0].text) if last and last[0].type in answers else ""

    @property
    def status(self) -> RunStatus:
        """`finished`, `interrupted`, `out_of_steps` or `error`."""
        if isinstance(self.error, GraphRecursionError) or self.text == _APOLOGY:
            return "out_of_steps"
        if self.error is not None:
            return "error"
        return "interrupted" if self.paused else "finished"

    @property
    def usage(self) -> Usage | None:
        """Tokens over all model and embedding calls, or None if any call reported none."""
        return total_usage(self.model_calls + self.embedding_calls)

    @property
    def cost(self) -> float | None:
        """Dollars over the same calls, or None if any usage or price is unknown."""
        return total_cost(self.model_calls + self.embedding_calls)

    def assert_tools(
        self, *expected: object, ordered: bool = True, allow_extra: bool = False
    ) -> None:
        """These tools were called: `run.assert_tools("list_files", call("read_file", path="a"))`.

        Only the arguments that an expectation names are compared. Calls of one model turn, or of
        parallel branches, have no order among themselves.
        """
        __tracebackhide__ = True
        _compare("tool calls", expected, self.tool_calls, ordered, allow_extra)

    def assert_path(self, *nodes: str, ordered: bool = True, allow_extra: bool = False) -> None:
        """These nodes ran: `run.assert_path("agent", "tools", "agent")`.

        The nodes inside subgraphs count only if one of them is named, as `parent/child`.
        """
        __tracebackhide__ = True
        nested = any(not isinstance(name, str) or "/" in name for name in nodes)
        visits = [visit for visit in self.visits if nested or not visit.nested]
        _compare("nodes", nodes, visits, ordered, allow_extra)

    def assert_no_tools(self, *names: object) -> None:
        """None of these tools, or with no name none at all, was called."""
        __tracebackhide__ = True
        banned = [Expected.of(name) for name in names]
        if banned and (slip := misspelling([each.name for each in banned], self.model_calls)):
            raise TypeError(slip)
        defaults = {each.name: self._defaults(each) for each in banned if each.args}
        for index, call in enumerate(self.tool_calls):
            as_run = replace(call, args=defaults.get(call.name, {}) | call.args)
            if not banned or any(each.fits(as_run) for each in banned):
                self._fail(f"{describe_step(call)} should not have been called.", index)

    def assert_no_errors(self) -> None:
        """The run did not fail or run out of steps, and no tool call failed or went unanswered.

        A pause or a hand-off is no error.
        """
        __tracebackhide__ = True
        if self.status in ("error", "out_of_steps"):
            reason = f": {describe_error(self.error)}" if self.error else "."
            self._fail(f"The run ended with the status {self.status}{reason}", None)
        for index, call in enumerate(self.tool_calls):
            if call.status == "error":
                self._fail(f"{call.name} failed: {call.error}", index)
            if call.status == "unanswered":
                self._fail(f"The call of {call.name} was never answered.", index)

    def assert_budget(
        self,
        *,
        tokens: int | None = None,
        seconds: float | None = None,
        model_calls: int | None = None,
        usd: float | None = None,
    ) -> None:
        """The run stayed within these limits: `run.assert_budget(tokens=5000, seconds=10)`."""
        __tracebackhide__ = True
        given = {"tokens": tokens, "seconds": seconds, "model_calls": model_calls, "usd": usd}
        limits = {name: limit for name, limit in given.items() if limit is not None}
        if not limits:
            raise TypeError(f"assert_budget needs at least one of: {', '.join(given)}.")
        if problems := budget_problems(
            self.model_calls, self.embedding_calls, self.seconds, limits
        ):
            raise AssertionError("\n  ".join(["The run is not within its budget.", *problems]))

    def as_script(self) -> str:
        """Source for a `ScriptedModel` that says what the model said in this run."""
        return as_source(script_of(self.model_calls))

    def transcript(self) -> Transcript:
        """The run as plain data. Secrets are not removed."""
        return transcript_of(self)

    def _held(self, key: str) -> Any:
        state = self.state.value if isinstance(self.state, GraphOutput) else self.state
        return state.get(key) if isinstance(state, Mapping) else getattr(state, key, None)

    def _defaults(self, banned: Expected) -> dict[str, Any]:
        """What the tool takes for arguments left out. One that it lacks would never be matched."""
        __tracebackhide__ = True
        bound = [tool for each in self.model_calls if (tool := each.tools.get(banned.name))]
        declared = {
            k: v for tool in bound for k, v in tool.parameters.get("properties", {}).items()
        }
        is_open = any(tool.parameters.get("additionalProperties") for tool in bound)
        if declared and not is_open and (unknown := sorted(banned.args.keys() - declared.keys())):
            raise TypeError(f"{banned.name} takes {', '.join(declared)}, not {unknown[0]}.")
        return {
            name: schema["default"]
            for name, schema in declared.items()
            if isinstance(schema, dict) and "default" in schema
        }

    def _fail(self, headline: str, marked: int | None) -> None:
        __tracebackhide__ = True
        raise AssertionError("\n".join([headline, *show_steps(self.tool_calls, marked)]))


def _compare(
    subject: str,
    expected: tuple[object, ...],
    actual: list[ToolCall] | list[NodeVisit],
    ordered: bool,
    allow_extra: bool,
) -> None:
    __tracebackhide__ = True
    if allow_extra and not expected:
        raise TypeError("With nothing expected and allow_extra=True, this could never fail.")
    if problem := mismatch(expected, actual, ordered=ordered, allow_extra=allow_extra):
        raise AssertionError(f"The {subject} differ. {problem}")
