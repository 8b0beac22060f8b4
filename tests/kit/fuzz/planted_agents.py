"""Agents with one planted bug each. `build(model, bug=None)` builds the sound twin."""

from typing import Annotated

from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph
from pydantic import Field, ValidationError

BUGS = {
    "no_cap": "Loops for as long as the model calls tools.",
    "cap_leaves_calls_open": "Stops at its cap without answering the last calls.",
    "first_call_only": "Answers only the first of several parallel calls.",
    "unknown_tool": "Looks a tool up without checking that it exists.",
    "invalid_arguments": "Lets a validation error escape.",
    "ignores_malformed_calls": "Never answers a call whose JSON is malformed.",
    "empty_reply": "Takes the last line of a reply that may be empty.",
    "results_by_name": "Keeps results by tool name, so two calls of one tool get one answer.",
    "answers_twice": "Reports a failed call, and then reports its fallback as well.",
    "tool_error": "Lets a tool's own exception escape.",
    "errors_reset_the_cap": "Does not count failed turns, so a failing call loops for ever.",
    "text_means_done": "Ends on any reply with text, even when it also calls a tool.",
}
CAP = 6


@tool
def lookup(city: str) -> str:
    """Look a city up."""
    return f"{len(city)} sights"


@tool
def split_bill(total: int, people: Annotated[int, Field(ge=0)]) -> int:
    """Split a bill."""
    return total // people


TOOLS = {each.name: each for each in (lookup, split_bill)}


class State(MessagesState):
    turns: int


def build(model, bug=None):
    bound = model.bind_tools(list(TOOLS.values()))

    def calls_of(reply):
        malformed = [] if bug == "ignores_malformed_calls" else reply.invalid_tool_calls
        return [*reply.tool_calls, *malformed]

    def think(state):
        reply = bound.invoke(state["messages"])
        if bug == "empty_reply" and not calls_of(reply):
            reply.name = reply.text.splitlines()[-1][:10]
        return {"messages": [reply], "turns": state.get("turns", 0) + 1}

    def failed(call, why):
        return ToolMessage(why, tool_call_id=call["id"], name=call["name"], status="error")

    def answer(call):
        if call["type"] == "invalid_tool_call":
            return [failed(call, "Malformed JSON.")]
        if call["name"] not in TOOLS and bug != "unknown_tool":
            return [failed(call, "No such tool.")]
        chosen = TOOLS[call["name"]]
        try:
            return [chosen.invoke(call)]
        except ValidationError:
            if bug == "invalid_arguments":
                raise
            fallback = [failed(call, "Nothing found.")] if bug == "answers_twice" else []
            return [failed(call, "Bad arguments."), *fallback]
        except ArithmeticError:
            if bug == "tool_error":
                raise
            return [failed(call, "The tool failed.")]

    def act(state):
        calls = calls_of(state["messages"][-1])
        if bug == "first_call_only":
            calls = calls[:1]
        if bug == "results_by_name":
            calls = {call["name"]: call for call in calls}.values()
        results = [message for call in calls for message in answer(call)]
        retry = bug == "errors_reset_the_cap" and results[-1].status == "error"
        return {"messages": results, "turns": state["turns"] - retry}

    def after_thinking(state):
        reply = state["messages"][-1]
        if bug == "cap_leaves_calls_open" and state["turns"] >= CAP:
            return END
        if bug == "text_means_done" and reply.text:
            return END
        return "act" if calls_of(reply) else END

    def after_acting(state):
        return "give_up" if state["turns"] >= CAP and bug != "no_cap" else "think"

    graph = StateGraph(State)
    graph.add_node(think).add_node(act)
    graph.add_node("give_up", lambda _: {"messages": [AIMessage("I ran out of steps.")]})
    graph.add_edge(START, "think")
    graph.add_conditional_edges("think", after_thinking, ["act", END])
    graph.add_conditional_edges("act", after_acting, ["think", "give_up"])
    return graph.compile()
