import asyncio
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest
from langchain.agents import create_agent
from langchain.mcp import MCPAdapter

from agent_testkit import ScriptedModel, atrace, call, fuzz_tool
from agent_testkit.fuzz import FuzzFailure
from examples.mcp_tools.server import server

SERVER = Path(__file__).with_name("server.py")


async def tools_of(target):
    async with MCPAdapter(target) as adapter:
        return {tool.name: tool for tool in await adapter.list_tools()}


async def ask(model, target):
    tools = await tools_of(target)
    agent = create_agent(model, list(tools.values()), system_prompt="Use your tools.")
    return await atrace(agent, "Which shelf is Dune on?")


@pytest.fixture(scope="module")
def url():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = probe.getsockname()
    with subprocess.Popen([sys.executable, SERVER, str(address[1])]) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(address) == 0:
                        break
                time.sleep(0.05)
            yield f"http://127.0.0.1:{address[1]}/mcp"
        finally:
            process.terminate()


# The server is in this process here, so that the guard covers what its tools do.
def test_find_book_survives_any_title():
    fuzz_tool(asyncio.run(tools_of(server))["find_book"], max_examples=20)


def test_the_fuzzer_finds_the_crash_inside_the_server():
    with pytest.raises(FuzzFailure, match="by zero") as caught:
        fuzz_tool(asyncio.run(tools_of(server))["split_fine"], max_examples=20)
    assert "'readers': 0" in str(caught.value)


def test_the_model_is_told_what_the_server_said():
    model = ScriptedModel([call("find_book", title="Dune"), "On B4."])
    asyncio.run(ask(model, server)).assert_no_errors()
    assert model.requests[1][-1].text == "Shelf B4."


@pytest.mark.cassette
def test_a_real_model_over_stdio(real_model):
    run = asyncio.run(ask(real_model, SERVER))

    run.assert_tools(call("find_book", title="Dune"))
    assert "B4" in run.text


def test_a_real_model_over_http(real_model, url, cassette):
    cassette.allow(url)  # The server stays live, and only the model is replayed.

    run = asyncio.run(ask(real_model, url))

    run.assert_tools(call("find_book", title="Dune"))
    assert "B4" in run.text
