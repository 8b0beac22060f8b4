"""Fuzzing past an approval, in parallel branches, and through an MCP server."""

import asyncio
import time
from functools import partial

import anyio
import pytest
from fastmcp import FastMCP
from fastmcp.exceptions import ToolError
from langchain.mcp import MCPAdapter
from langchain_core.tools import ToolException, tool
from mcp.server.mcpserver import MCPServer, exceptions

from agent_testkit import ScriptedModel, call, fuzz_agent, fuzz_tool, sweep_faults, trace
from agent_testkit.fuzz import FuzzFailure
from tests.kit.tracing.teams import APPROVE, FAN_OUT, fan_out, reviewed


def test_resume_reaches_a_crash_behind_an_approval():
    @tool
    def refund() -> str:
        """Pay back."""
        raise KeyError("account")

    def approve(request):
        return {"decisions": [{"type": "approve"} for _ in request["action_requests"]]}

    with pytest.raises(FuzzFailure, match="KeyError"):
        fuzz_agent(partial(reviewed, tools=[refund]), resume=approve, without=["malformed", "loop"])


def test_a_sweep_goes_past_an_approval_or_says_how_to():
    script = [call("echo"), "Done."]
    with pytest.raises(FuzzFailure, match=r"used 1 of 2 turns and paused\. Answer it with resume="):
        sweep_faults(reviewed, script, "Go")
    sweep = sweep_faults(reviewed, script, "Go", resume=APPROVE, raises=Exception)
    assert sweep["2 echo", "empty result"].outcome == "recovered"


@pytest.mark.parametrize("from_a_run", [False, True])
def test_a_sweep_keeps_each_turn_and_fault_in_its_own_branch(from_a_run):
    script = trace(fan_out(ScriptedModel(FAN_OUT)), "Go") if from_a_run else FAN_OUT
    oslo_is_late = partial(fan_out, before=lambda city: time.sleep(0.02 * (city == "Oslo")))
    sweep = sweep_faults(oslo_is_late, script, "Go", raises=Exception)
    assert sweep["2 echo", "empty result"].run.state["notes"] == ["Cold.", "Warm."]
    [failed] = [each for each in sweep["1 model", "timeout"].run.model_calls if each.error]
    assert failed.messages[-1].text == "Oslo"


def served(server, function):
    async def first_tool():
        server.tool()(function)
        async with MCPAdapter(server) as adapter:
            return (await adapter.list_tools())[0]

    return asyncio.run(first_tool())


def share(people: int) -> int:
    """Split ten."""
    return 10 // people


@pytest.mark.parametrize("make", [FastMCP, partial(FastMCP, mask_error_details=True), MCPServer])
def test_a_crash_inside_an_mcp_server_is_no_refusal(make):
    remote = served(make("s"), share)
    with pytest.raises(FuzzFailure, match="share failed in its MCP server"):
        fuzz_tool(remote, only={"people": 0})
    assert fuzz_tool(remote, only={"people": 0}, raises=ToolException).refused == 1


@pytest.mark.parametrize(
    ("make", "error"), [(FastMCP, ToolError), (MCPServer, exceptions.ToolError)]
)
@pytest.mark.parametrize("people", [0, "many"])
def test_an_mcp_server_may_refuse(make, error, people):
    def refuses(people: int) -> int:
        """Split nothing."""
        raise error("Nobody to share with.")

    assert fuzz_tool(served(make("s"), refuses), only={"people": people}).refused == 1


def test_a_lost_mcp_server_is_no_refusal(monkeypatch):
    async def lost(*args, **options):
        raise anyio.BrokenResourceError

    remote = served(FastMCP("s"), share)
    monkeypatch.setattr("mcp.ClientSession.call_tool", lost)
    with pytest.raises(FuzzFailure, match=r"failed in its MCP server.*BrokenResourceError"):
        fuzz_tool(remote, only={"people": 1})
