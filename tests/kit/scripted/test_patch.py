"""`model.patch()` answers for real providers' models. Nothing listens at their address."""

import asyncio

import pytest
from langchain.agents import create_agent
from langchain.chat_models import init_chat_model
from langchain_core.language_models import FakeListChatModel
from pydantic import BaseModel

from agent_testkit import ScriptedModel, call, trace
from agent_testkit.scripted import ScriptError

NOWHERE = {"base_url": "http://127.0.0.1:1", "api_key": "made-up"}
PROVIDERS = {
    "openai:gpt-5": NOWHERE,
    "anthropic:claude-sonnet-4-5": NOWHERE,
    "google_genai:gemini-2.5-flash": NOWHERE,
    "ollama:llama3": {"base_url": NOWHERE["base_url"]},
    "bedrock_converse:amazon.nova-pro-v1:0": {
        "base_url": NOWHERE["base_url"],
        "region_name": "us-east-1",
        "aws_access_key_id": "made-up",
        "aws_secret_access_key": "made-up",
    },
}


class City(BaseModel):
    name: str


def add(a: int, b: list[int] | None = None) -> int:
    """Add."""
    return a + sum(b or ())


@pytest.fixture(params=PROVIDERS, scope="module")
def real(request):
    return init_chat_model(request.param, **PROVIDERS[request.param])


@pytest.mark.parametrize("stream", [False, True])
def test_answers_for_an_agent(real, stream):
    with ScriptedModel([call("add", a=1, b=[2]), "Three."]).patch():
        run = trace(create_agent(real, [add]), "1 + 2?", stream=stream)
    assert (run.tool_calls[0].result, run.text, len(run.model_calls)) == ("3", "Three.", 2)


def test_checks_tools_that_were_bound_before_the_patch(real):
    bound = real.bind_tools([add])
    with ScriptedModel([call("add", a="x")]).patch(), pytest.raises(ScriptError, match="integer"):
        bound.invoke("Hi")


def test_structured_output(real):
    with ScriptedModel([City(name="Oslo")]).patch():
        assert real.with_structured_output(City).invoke("Where?") == City(name="Oslo")


def test_streams_and_async(real):
    async def ask():
        return (await real.ainvoke("Hi")).text, [chunk.text async for chunk in real.astream("Hi")]

    with ScriptedModel(["a", "b", "c"]).patch():
        assert next(real.stream("Hi")).text == "a"
        assert asyncio.run(ask()) == ("b", ["c", ""])


def test_a_batch_takes_the_turns_in_order():
    words = [str(number) for number in range(50)]
    real = init_chat_model("openai:gpt-5", **NOWHERE)
    with ScriptedModel(words).patch():
        assert [reply.text for reply in real.batch(words)] == words


def test_a_script_error_stays_one_in_async_code():
    with ScriptedModel().patch(), pytest.raises(ScriptError, match="model call 1"):
        asyncio.run(FakeListChatModel(responses=["own"]).ainvoke("Hi"))


def test_patches_nest_spare_other_scripts_and_end():
    own = FakeListChatModel(responses=["own"])
    with ScriptedModel(["outer"]).patch():
        with ScriptedModel(["inner"]).patch():
            assert own.invoke("Hi").text == "inner"
            assert ScriptedModel(["other"]).invoke("Hi").text == "other"
        assert own.invoke("Hi").text == "outer"
    assert own.invoke("Hi").text == "own"
