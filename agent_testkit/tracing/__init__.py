"""Run an agent, see what it did, and assert on that."""

from agent_testkit.tracing.run import Run
from agent_testkit.tracing.running import atrace, trace
from agent_testkit.tracing.steps import ModelCall, ToolCall, Usage

__all__ = ["ModelCall", "Run", "ToolCall", "Usage", "atrace", "trace"]
