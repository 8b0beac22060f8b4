"""Join the three sightings of a tool call: asked for, run, and answered."""

from typing import Any

from langchain_core.messages import AIMessage, ToolMessage
from langgraph.errors import GraphBubbleUp, ParentCommand
from langgraph.types import Command

from agent_testkit.tracing.graph_events import tool_results
from agent_testkit.tracing.order import Position, precedes
from agent_testkit.tracing.steps import ToolCall, describe_error


class ToolLog:
    """The tool calls of one run. Any sighting may be missing: a resumed run never sees the ask."""

    def __init__(self) -> None:
        self.calls: list[ToolCall] = []
        self.unreported: list[ToolCall] = []
        self.structured: dict[str | None, dict[str, Any]] = {}
        self._by_id: dict[str | None, ToolCall] = {}
        self._done: set[str | None] = set()

    def asked(self, reply: AIMessage, position: Position) -> None:
        calls = [ToolCall(each["name"], each["args"], each["id"]) for each in reply.tool_calls]
        for bad in reply.invalid_tool_calls:
            error = f"The arguments are not valid JSON: {bad['args']}"
            calls.append(ToolCall(bad["name"] or "", {}, bad["id"], "error", error=error))
        self.unreported += calls
        for index, call in enumerate([*_run_by_provider(reply), *calls]):
            call.position = (*position, (0, f"{index:06}"))
            self._by_id[call.id] = call
            self._done.discard(call.id)
            self.calls.append(call)

    def started(self, name: str, args: dict[str, Any], call_id: str | None) -> ToolCall:
        """The call that this execution belongs to. A new one has no position yet."""
        waiting = [
            call
            for call in self.unreported
            if call.name == name and not call.attempts and call_id in (None, call.id)
        ]
        call = next((call for call in waiting if call.args == args), None)
        if call is None and call_id:
            # To run a call again after it worked is no retry: its effect happens twice.
            call = None if call_id in self._done else self._by_id.get(call_id)
            self._done.discard(call_id)
        elif call is None:  # Code that passes only the arguments may have added some.
            call = next((c for c in waiting if all(args.get(k) == c.args[k] for k in c.args)), None)
        if call is None or call.name != name:
            call = self._by_id[call_id] = ToolCall(name, id=call_id)
            self.calls.append(call)
            self.unreported += [call] if call_id else []
        call.args = args  # A reviewer or a middleware may have edited them.
        call.attempts += 1
        return call

    def returned(self, call: ToolCall, output: Any) -> None:
        call.status, call.result, call.error = "ok", output, None
        if isinstance(output, ToolMessage):
            _take(call, output)
        elif isinstance(output, Command):
            for message in tool_results(output):
                if message.tool_call_id == call.id:
                    _take(call, message)
            if output.graph or output.goto:
                call.status = "handed_off"
        if call.status == "ok":
            self._done.add(call.id)

    def may_start_over(self) -> None:
        """A node failed or paused. LangGraph runs it again whole, with the calls that worked."""
        self._done.clear()

    def raised(self, call: ToolCall, error: BaseException) -> None:
        if isinstance(error, GraphBubbleUp):
            call.status = "handed_off" if isinstance(error, ParentCommand) else "interrupted"
        else:
            call.status, call.error = "error", describe_error(error)

    def was_structured_output(self, message: ToolMessage, accepted: bool) -> None:
        """Some models give it as a call and others as text. Both must show the same tool calls."""
        call = self._by_id.get(message.tool_call_id)
        if call is None or call.attempts:
            return
        if accepted:
            self.structured[call.id] = call.args
            self.calls = [each for each in self.calls if each is not call]
        else:
            call.status, call.error = "error", str(message.text)

    def paused(self, model_calls: list[Position]) -> None:
        """A call that no model call followed is still waiting, as for a person's approval."""
        for call in self.calls:
            if call.status == "unanswered" and not any(
                precedes(call.position, later) for later in model_calls
            ):
                call.status = "interrupted"

    def answered(self, output: Any) -> None:
        """Note what the model is told, by the tool messages in a node's output or a prompt."""
        if not (results := tool_results(output)):
            return
        latest: dict[str | None, ToolMessage] = {each.tool_call_id: each for each in results}
        still = []
        for call in self.unreported:
            if (message := latest.get(call.id)) is None:
                still.append(call)
            else:
                _take(call, message)
        self.unreported = still


def _run_by_provider(reply: AIMessage) -> list[ToolCall]:
    """Calls of a provider's own tools, such as web search, which come with their results."""
    calls: dict[str, ToolCall] = {}
    for block in () if isinstance(reply.content, str) else reply.content_blocks:
        if block["type"] == "server_tool_call":
            calls[block["id"]] = ToolCall(block["name"], block.get("args", {}), block["id"], "ok")
        elif block["type"] == "server_tool_result" and (call := calls.get(block["tool_call_id"])):
            call.result = block.get("output")
            if block.get("status") == "error":
                call.status, call.error = "error", str(call.result)
    return list(calls.values())


def _take(call: ToolCall, message: ToolMessage) -> None:
    content = message.content
    call.result = content if isinstance(content, str) else str(message.text) or content
    if message.status == "error":
        call.status, call.error = "error", call.error or str(call.result)
    elif call.status == "unanswered":
        call.status = "ok"
