"""A starter pyramid. Put your own agent and tools in place of these."""

import os

import pytest
from langchain.agents import create_agent
from langchain.chat_models import init_chat_model
from langchain_core.tools import tool

from agent_testkit import ScriptedModel, call, fuzz_tool, trace

STOCK = {"pen": 12, "notebook": 0}


@tool
def count_in_stock(item: str) -> str:
    """Say how many of an item are in stock."""
    count = STOCK.get(item.strip().lower().removesuffix("s"))
    return "We do not sell that." if count is None else f"{count} in stock."


def build_agent(model):
    return create_agent(model, [count_in_stock], system_prompt="Look stock up with your tool.")


def test_the_tool_survives_any_input():  # Level 1: no model.
    fuzz_tool(count_in_stock)


def test_the_agent_gets_what_the_tool_found():  # Level 2: a scripted model.
    model = ScriptedModel([call("count_in_stock", item="notebook"), "We have none."])

    run = trace(build_agent(model), "Any notebooks?")

    run.assert_tools(call("count_in_stock", item="notebook"))
    assert run.tool_calls[0].result == "0 in stock."


@pytest.mark.cassette
def test_a_real_model_uses_the_tool():  # Level 3: a real model, recorded once.
    pytest.importorskip("langchain_openai", reason="pip install 'agent-testkit[openai]'")
    # The recording came from a small local model. To make your own, name your model here, drop
    # `base_url`, and run: pytest --record-mode=new_episodes
    address = os.environ.get("LOCAL_MODEL_URL", "http://127.0.0.1:8080/v1")
    model = init_chat_model("openai:smollm3-3b", base_url=address)

    run = trace(build_agent(model), "How many pens are in stock?")

    run.assert_tools("count_in_stock")
    assert "12" in run.text
    run.assert_budget(tokens=2000, seconds=10)
