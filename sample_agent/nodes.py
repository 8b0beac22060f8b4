"""The steps of the loop, and the router between them. None of them knows a provider."""

from collections.abc import Mapping
from typing import Literal

from langchain_core.messages import (
    AIMessage,
    AnyMessage,
    InvalidToolCall,
    SystemMessage,
    ToolCall,
    ToolMessage,
)
from langchain_core.tools import BaseTool, ToolException
from pydantic import ValidationError

from sample_agent.state import AgentState

MAX_ITERATIONS = 20
MAX_RESULT_LENGTH = 40_000
SYSTEM_PROMPT = (
    "You are a helpful assistant with tools for files and the time. "
    "Call a tool only when the task needs it, and wait for its result before you use it. "
    "Answer briefly, in the user's language."
)
STOPPED = f"I stopped after {MAX_ITERATIONS} model calls, before the task was finished."

AnyCall = ToolCall | InvalidToolCall


def prompt(state: AgentState) -> list[AnyMessage]:
    """What the model is sent."""
    return [SystemMessage(SYSTEM_PROMPT), *state["messages"]]


def record_reply(state: AgentState, reply: AIMessage) -> AgentState:
    """The update for one model call. At the cap, it also closes the conversation."""
    new_task = not state["messages"] or state["messages"][-1].type == "human"
    iteration = 1 if new_task else state.get("iteration", 0) + 1
    calls = _calls(reply)
    update: AgentState = {
        "messages": [reply],
        "tool_calls": reply.tool_calls,
        "is_complete": not calls,
        "iteration": iteration,
    }
    if calls and iteration >= MAX_ITERATIONS:
        # Providers refuse a history with an unanswered call, and this one may be continued.
        closed = _answered([_error(call, "Not run: the step limit was reached.") for call in calls])
        update["messages"] += [*closed["messages"], AIMessage(STOPPED)]
        update["tool_results"] = closed["tool_results"]
    return update


def run_tools(state: AgentState, tools: Mapping[str, BaseTool]) -> AgentState:
    """Answer each open call, in order, since a later one may read what an earlier one wrote."""
    return _answered([_run(call, tools) for call in unanswered_calls(state)])


def should_continue(state: AgentState) -> Literal["continue", "end"]:
    """Go on only while a call is unanswered, the run is not complete and the cap is not reached."""
    may_go_on = not state.get("is_complete") and state.get("iteration", 0) < MAX_ITERATIONS
    return "continue" if may_go_on and unanswered_calls(state) else "end"


def unanswered_calls(state: AgentState) -> list[AnyCall]:
    """The calls of the latest reply that have no result yet."""
    answered = set()
    for message in reversed(state.get("messages", [])):
        if isinstance(message, AIMessage):
            return [call for call in _calls(message) if call["id"] not in answered]
        if isinstance(message, ToolMessage):
            answered.add(message.tool_call_id)
    return []


def _calls(reply: AIMessage) -> list[AnyCall]:
    return [*reply.tool_calls, *reply.invalid_tool_calls]


def _run(call: AnyCall, tools: Mapping[str, BaseTool]) -> ToolMessage:
    tool = tools.get(call["name"] or "")
    if tool is None:
        return _error(call, f"There is no tool {call['name']!r}. Use one of: {', '.join(tools)}.")
    if not isinstance(call["args"], dict):
        return _error(call, "The arguments are not valid JSON. Send the call again.")
    try:
        result: ToolMessage = tool.invoke({**call, "type": "tool_call"})
    except ToolException as error:
        return _error(call, str(error))
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        return _error(call, f"Bad arguments. {'; '.join(problems)}.")
    except Exception as error:  # The model can often work around a broken tool.
        return _error(call, f"The tool failed with {error!r}.")
    if (extra := len(result.text) - MAX_RESULT_LENGTH) > 0:
        # A result that overflows the model's context would end this conversation for good.
        result.content = f"{result.text[:MAX_RESULT_LENGTH]}\n[{extra} more characters left out]"
    return result


def _error(call: AnyCall, reason: str) -> ToolMessage:
    return ToolMessage(
        f"Error: {reason}", tool_call_id=call["id"] or "", name=call["name"], status="error"
    )


def _answered(results: list[ToolMessage]) -> AgentState:
    return {
        "messages": [*results],
        "tool_results": [
            {
                "id": result.tool_call_id,
                "name": result.name or "",
                "content": str(result.text),
                "is_error": result.status == "error",
            }
            for result in results
        ],
    }
