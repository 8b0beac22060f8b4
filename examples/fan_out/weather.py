"""A supervisor that sends one sub-agent to each city, all at once, and sums up their notes."""

import operator
from typing import Annotated

from langchain.agents import create_agent
from langchain_core.tools import tool
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Send
from pydantic import BaseModel

FORECASTS = {"Oslo": "Snow, 1 degree.", "Rome": "Sun, 18 degrees."}


class Plan(BaseModel):
    """The cities that the request names."""

    cities: list[str]


class State(MessagesState):
    cities: list[str]
    notes: Annotated[list[str], operator.add]


@tool
def get_forecast(city: str) -> str:
    """Say what the weather will be in a city."""
    return FORECASTS.get(city, "There is no forecast for that city.")


def build_team(model):
    scout = create_agent(model, [get_forecast], system_prompt="Look weather up with your tool.")

    def plan(state: State):
        prompt = [("system", "List the cities that the user names."), *state["messages"]]
        return {"cities": model.with_structured_output(Plan).invoke(prompt).cities}

    def send_scouts(state: State):
        return [Send("research", city) for city in state["cities"]] or "write"

    def research(city: str):
        found = scout.invoke({"messages": f"What will the weather be in {city}?"})
        return {"notes": [found["messages"][-1].text]}

    def write(state: State):
        notes = "\n".join(["Answer in one sentence, from these notes.", *state["notes"]])
        return {"messages": [model.invoke([("system", notes), *state["messages"]])]}

    graph = StateGraph(State).add_node(plan).add_node(research).add_node(write)
    graph.add_edge(START, "plan").add_edge("research", "write")
    graph.add_conditional_edges("plan", send_scouts, ["research", "write"])
    return graph.compile(name="weather")
