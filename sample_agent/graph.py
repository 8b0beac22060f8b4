"""The loop: ask the model, run the tools that it called, and ask again."""

import os

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import RunnableLambda
from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Checkpointer

from sample_agent.nodes import prompt, record_reply, run_tools, should_continue
from sample_agent.state import AgentState
from sample_agent.tools import make_tools


def build_agent_graph(
    model: BaseChatModel, workspace: str | os.PathLike[str], checkpointer: Checkpointer = None
) -> CompiledStateGraph[AgentState]:
    """The agent, for any chat model that can call tools.

    build_agent_graph(model, "notes").invoke(create_initial_state("What is in todo.txt?"))
    """
    tools = {tool.name: tool for tool in make_tools(workspace)}
    model_with_tools = model.bind_tools(list(tools.values()))

    def ask(state: AgentState) -> AgentState:
        return record_reply(state, model_with_tools.invoke(prompt(state)))

    async def ask_async(state: AgentState) -> AgentState:
        return record_reply(state, await model_with_tools.ainvoke(prompt(state)))

    def use_tools(state: AgentState) -> AgentState:
        return run_tools(state, tools)

    graph = StateGraph(AgentState)
    graph.add_node("agent", RunnableLambda(ask, ask_async))
    graph.add_node("tools", use_tools)
    graph.add_edge(START, "agent")
    graph.add_conditional_edges("agent", should_continue, {"continue": "tools", "end": END})
    graph.add_edge("tools", "agent")
    return graph.compile(checkpointer, name="sample_agent")
