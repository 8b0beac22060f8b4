"""An agent that waits for approval, and one that fans out to sub-agents."""

import operator
from typing import Annotated

from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Send

from agent_testkit.scripted import call, when

APPROVE = {"decisions": [{"type": "approve"}]}
FAN_OUT = [
    when("Oslo", call("echo", text="snow"), "Cold."),
    when("Rome", call("echo", text="sun"), "Warm."),
    "Go south.",
]


@tool
def echo(text: str = "") -> str:
    """Say it back."""
    return text


class Notes(MessagesState):
    notes: Annotated[list[str], operator.add]


def reviewed(model, tools=(echo,)):
    review = HumanInTheLoopMiddleware({each.name: True for each in tools})
    return create_agent(model, list(tools), middleware=[review], checkpointer=InMemorySaver())


def fan_out(model, before=len, cities=("Oslo", "Rome")):
    scout = create_agent(model, [echo], system_prompt="Look it up.")

    def research(city):
        before(city)
        return {"notes": [scout.invoke({"messages": city})["messages"][-1].text]}

    def write(state):
        return {"messages": [model.invoke(" ".join(state["notes"]))]}

    graph = StateGraph(Notes).add_node(research).add_node(write).add_edge("research", "write")
    graph.add_conditional_edges(START, lambda state: [Send("research", city) for city in cities])
    return graph.compile()
