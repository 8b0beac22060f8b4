"""A refund desk: `create_agent` with middleware, structured output and a person's approval."""

from typing import Literal, TypedDict

from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    ModelCallLimitMiddleware,
    ModelRetryMiddleware,
    PIIMiddleware,
    ToolRetryMiddleware,
    wrap_model_call,
)
from langchain_core.tools import BaseTool, tool
from langgraph.checkpoint.memory import InMemorySaver

PROMPT = "You handle refunds, using only tools. First call refund. Then call the Outcome tool."


class Outcome(TypedDict):
    """How the request ended."""

    order: int
    status: Literal["refunded", "declined"]


def make_refund(paid: dict[int, int]) -> BaseTool:
    @tool
    def refund(order: int) -> str:
        """Pay an order back."""
        if order not in paid:
            return "Error: no such order."
        return f"Refunded {paid.pop(order)} euros."

    return refund


@wrap_model_call
def one_call_at_a_time(request, handler):
    """Or the model reports its Outcome beside the refund call, before anyone has approved it."""
    return handler(request.override(model_settings={"parallel_tool_calls": False}))


def build_agent(model, paid: dict[int, int]):
    return create_agent(
        model,
        [make_refund(paid)],
        system_prompt=PROMPT,
        response_format=Outcome,
        checkpointer=InMemorySaver(),
        middleware=[
            PIIMiddleware("email"),
            ModelCallLimitMiddleware(thread_limit=6),
            ModelRetryMiddleware(initial_delay=0, on_failure="error"),
            ToolRetryMiddleware(initial_delay=0),
            HumanInTheLoopMiddleware({"refund": True}),
            one_call_at_a_time,
        ],
        name="refunds",
    )
