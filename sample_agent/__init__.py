"""A small LangGraph agent that works on the files of one folder."""

from sample_agent.graph import build_agent_graph
from sample_agent.nodes import MAX_ITERATIONS, should_continue
from sample_agent.state import AgentState, create_initial_state, merge_lists
from sample_agent.tools import make_tools

__all__ = [
    "MAX_ITERATIONS",
    "AgentState",
    "build_agent_graph",
    "create_initial_state",
    "make_tools",
    "merge_lists",
    "should_continue",
]
