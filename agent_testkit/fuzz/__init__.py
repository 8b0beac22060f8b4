"""Find an agent's bugs unaided: fuzz its tools, play a hostile model, inject faults."""

from agent_testkit.fuzz.agents import fuzz_agent
from agent_testkit.fuzz.domain import SchemaError
from agent_testkit.fuzz.faults import sweep_faults
from agent_testkit.fuzz.findings import FuzzFailure
from agent_testkit.fuzz.inputs import tool_inputs
from agent_testkit.fuzz.sweep import Cell, Sweep
from agent_testkit.fuzz.tools import Tally, fuzz_tool

__all__ = [
    "Cell",
    "FuzzFailure",
    "SchemaError",
    "Sweep",
    "Tally",
    "fuzz_agent",
    "fuzz_tool",
    "sweep_faults",
    "tool_inputs",
]
