"""What the graph remembers between steps."""

from typing import Annotated, TypedDict

from langchain_core.messages import AnyMessage, HumanMessage, ToolCall
from langgraph.graph import add_messages


def merge_lists[Item](left: list[Item] | None, right: list[Item] | None) -> list[Item]:
    """A new list with the items of both. None counts as empty."""
    return [*(left or ()), *(right or ())]


class ToolResult(TypedDict):
    """How the call with this id ended."""

    id: str
    name: str
    content: str
    is_error: bool


class AgentState(TypedDict, total=False):
    """`tool_calls` and `tool_results` are the history. `iteration` counts a task's model calls."""

    messages: Annotated[list[AnyMessage], add_messages]
    tool_calls: Annotated[list[ToolCall], merge_lists]
    tool_results: Annotated[list[ToolResult], merge_lists]
    is_complete: bool
    iteration: int


def create_initial_state(task: str) -> AgentState:
    """The state in which the agent starts on `task`."""
    return {
        "messages": [HumanMessage(task)],
        "tool_calls": [],
        "tool_results": [],
        "is_complete": False,
        "iteration": 0,
    }
