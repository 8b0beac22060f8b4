"""The scripted model stands in for a real one."""

import asyncio
import copy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypedDict

import pytest
from langchain.agents import create_agent
from langchain.agents.structured_output import ProviderStrategy
from langchain_core.caches import InMemoryCache
from langchain_core.globals import set_llm_cache
from langchain_core.messages import AIMessage, AIMessageChunk, HumanMessage
from langchain_core.runnables import ConfigurableField
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from pydantic import BaseModel, ValidationError

from agent_testkit import ScriptedModel, call
from agent_testkit.scripted import as_source, cut, malformed, mistake, turn_of


@tool
def echo(text: str) -> str:
    """Say it back."""
    return text


class City(BaseModel):
    name: str


class CityDict(TypedDict):
    name: str


CITY_SCHEMA = City.model_json_schema()


def merged(chunks):
    assert all(type(chunk) is AIMessageChunk for chunk in chunks)
    return sum(chunks[1:], chunks[0])


async def collect(stream):
    return [chunk async for chunk in stream]


WAYS = {
    "ainvoke": lambda model: asyncio.run(model.ainvoke("Hi")),
    "batch": lambda model: model.batch(["Hi"])[0],
    "stream": lambda model: merged(list(model.stream("Hi"))),
    "astream": lambda model: merged(asyncio.run(collect(model.astream("Hi")))),
}
TURNS = {
    "text": " Two  words\n",
    "empty": "",
    "parallel": [call("echo", text="你好"), call("echo", text='"')],
    "text and call": ["Wait.", call("echo", text="a")],
    "malformed": malformed("echo"),
    "blocks": AIMessage([{"type": "text", "text": "Hi"}]),
    "blocks and call": AIMessage(
        [{"type": "text", "text": "Hi"}],
        tool_calls=[{"name": "echo", "args": {"text": "a"}, "id": None}],
    ),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("turn", TURNS)
def test_every_way_to_call_gives_the_same_message(way, turn):
    def facts(message):
        bad = [(each["name"], each["args"], each["id"]) for each in message.invalid_tool_calls]
        return message.content, message.tool_calls, bad, message.id, message.usage_metadata

    invoked = ScriptedModel([TURNS[turn]]).bind_tools([echo]).invoke("Hi")
    assert type(invoked) is AIMessage
    assert facts(WAYS[way](ScriptedModel([TURNS[turn]]).bind_tools([echo]))) == facts(invoked)


@pytest.mark.parametrize("include_raw", [False, True])
@pytest.mark.parametrize(
    "turn", [{"name": "Oslo"}, City(name="Oslo"), '{"name": "Oslo"}'], ids=["dict", "model", "json"]
)
@pytest.mark.parametrize("schema", [City, CityDict, CITY_SCHEMA], ids=["pydantic", "typed", "dict"])
def test_structured_output(schema, turn, include_raw):
    answer = (
        ScriptedModel([turn]).with_structured_output(schema, include_raw=include_raw).invoke("")
    )
    expected = City(name="Oslo") if schema is City else {"name": "Oslo"}
    assert (answer["parsed"] if include_raw else answer) == expected


def test_structured_output_goes_through_real_parsing():
    with pytest.raises(ValidationError):
        ScriptedModel([mistake("City", name=1)]).with_structured_output(City).invoke("Where?")


@pytest.mark.parametrize("response_format", [City, ProviderStrategy(City)], ids=["tool", "native"])
def test_create_agent(response_format):
    model = ScriptedModel([call("echo", text="a"), City(name="Oslo")])
    state = create_agent(model, [echo], response_format=response_format).invoke({"messages": "Hi"})
    assert state["structured_response"] == City(name="Oslo")
    assert model.tools["echo"].source is echo
    assert model.tools["echo"].parameters["required"] == ["text"]
    assert model.requests[1][-1].text == "a"


def test_a_batch_takes_the_turns_in_order():
    words = [str(number) for number in range(30)]
    assert [reply.text for reply in ScriptedModel(words).batch(words)] == words
    assert [reply.text for reply in asyncio.run(ScriptedModel(words).abatch(words))] == words


def test_threads_each_get_a_turn_of_their_own():
    words = [f"{number:03}" for number in range(100)]
    with ThreadPoolExecutor(8) as pool:
        assert sorted(reply.text for reply in pool.map(ScriptedModel(words).invoke, words)) == words


def test_a_repeated_turn_gets_fresh_ids_and_is_not_changed():
    turn = AIMessage("", tool_calls=[{"name": "echo", "args": {"text": "a"}, "id": None}])
    first, second = ScriptedModel([turn, turn]).bind_tools([echo]).batch(["Hi", "Hi"])
    assert first.id != second.id
    assert first.tool_calls[0]["id"] != second.tool_calls[0]["id"]
    assert turn.tool_calls[0]["id"] is None


def test_like_models_never_overwrite_each_other_yet_ids_repeat():
    def vote(state):
        return {"messages": [ScriptedModel(["Yes"]).invoke("Agree?") for _ in range(2)]}

    def reply_ids():
        graph = StateGraph(MessagesState).add_node("a", vote).add_node("b", vote)
        graph = graph.add_edge(START, "a").add_edge(START, "b").compile(InMemorySaver())
        for _ in range(2):
            state = graph.invoke({"messages": []}, {"configurable": {"thread_id": "1"}})
        return [message.id for message in state["messages"]]

    assert len(set(reply_ids())) == 8
    assert reply_ids() == reply_ids()


def test_usage_grows_with_the_prompt_unless_it_is_scripted():
    given = {"input_tokens": 7, "output_tokens": 1, "total_tokens": 8}
    model = ScriptedModel(["a", "a", AIMessage("a", usage_metadata=given)])
    short, long, scripted = (r.usage_metadata for r in model.batch(["x", "x" * 400, "x"]))
    assert long["input_tokens"] - short["input_tokens"] == 100
    assert scripted == given


def test_counts_tokens_without_a_download():
    assert ScriptedModel().get_num_tokens_from_messages([HumanMessage("x" * 400)]) > 100


def test_keeps_what_it_was_sent_even_if_the_agent_edits_it_later():
    model, message = ScriptedModel(["a"]), HumanMessage("before")
    model.bind(temperature=0).invoke([message], stop=["x"])
    message.content = "after"
    assert model.requests[0][0].text == "before"
    assert model.requests[0].options == {"temperature": 0, "stop": ["x"]}


@pytest.mark.parametrize("turn", [TimeoutError, TimeoutError("slow"), lambda _: TimeoutError()])
def test_an_exception_is_raised_and_can_be_retried(turn):
    model = ScriptedModel([turn, "Back."])
    assert model.with_retry(wait_exponential_jitter=False).invoke("Hi").text == "Back."


def test_a_cut_stream_gives_its_first_half():
    model, words = ScriptedModel([cut("one two three four")] * 2), []
    with pytest.raises(ConnectionError):
        words.extend(chunk.text for chunk in model.stream("Hi"))
    assert words == ["one ", "two "]
    with pytest.raises(ConnectionError):
        model.invoke("Hi")


def test_arguments_arrive_as_json_would_carry_them():
    reply = ScriptedModel([call("echo", text=Path("a/b"))]).bind_tools([echo]).invoke("Hi")
    assert reply.tool_calls[0]["args"] == {"text": "a/b"}


def test_copies_share_the_script():
    model = ScriptedModel(["a", "b", "c"])
    configurable = model.configurable_fields(model_name=ConfigurableField("name"))
    copies = [model.model_copy(), copy.deepcopy(model), configurable.with_config(name="other")]
    assert [each.invoke("Hi").text for each in copies] == ["a", "b", "c"]


def test_a_bound_model_takes_more_options_and_config():
    model, heard = ScriptedModel(["a"]), []
    bound = model.bind_tools([echo]).bind(seed=1).with_listeners(on_end=heard.append)
    bound.with_config(tags=["mine"]).invoke("Hi")
    assert (list(model.tools), model.requests[0].options) == (["echo"], {"seed": 1})
    assert "mine" in heard[0].tags


def test_a_global_cache_does_not_answer_in_its_place(request):
    set_llm_cache(InMemoryCache())
    request.addfinalizer(lambda: set_llm_cache(None))
    assert [reply.text for reply in ScriptedModel(["a", "b"]).batch(["Hi", "Hi"])] == ["a", "b"]


def test_printed_turns_are_the_same_turns():
    turns = [
        "it's\n",
        call("echo", text="a"),
        ["Wait.", mistake("x", **{"from": 1, "a-b": None}), malformed("echo", "{")],
        call("echo", name="n"),
        TimeoutError,
    ]
    names = {"ScriptedModel": list, "call": call, "mistake": mistake, "malformed": malformed}
    assert eval(as_source(turns), names) == turns


@pytest.mark.parametrize("turn", ["text", "empty", "parallel", "text and call", "malformed"])
def test_a_reply_turns_back_into_its_turn(turn):
    assert turn_of(ScriptedModel([TURNS[turn]]).bind_tools([echo]).invoke("Hi")) == TURNS[turn]
