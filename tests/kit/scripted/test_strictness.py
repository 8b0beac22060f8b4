"""The scripted model refuses what a provider would, and what a real model could not say."""

import asyncio
from collections.abc import Callable
from datetime import date

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.tools import tool
from pydantic import BaseModel, PydanticInvalidForJsonSchema, create_model

from agent_testkit import ScriptedModel, call
from agent_testkit.scripted import InvalidHistory, ScriptError, ScriptExhausted, mistake


class Guest(BaseModel):
    name: str


@tool
def book(seats: int, day: date | None = None, guests: list[Guest] | None = None) -> str:
    """Book a table."""
    return "booked"


@tool
def ping() -> str:
    """Check the line."""
    return "pong"


@pytest.mark.parametrize(
    ("turn", "options", "why"),
    [
        (call("bok"), {}, r"not bound \(bound: book, ping; did you mean 'book'"),
        (call("book"), {}, "'seats' is a required property"),
        (call("book", seats="2"), {}, "seats: '2' is not of type 'integer'"),
        (call("book", seats=2, dya=None), {}, "'dya' was unexpected"),
        (call("ping", host="a"), {}, "'host' was unexpected"),
        (call("book", seats=2, day="tomorrow"), {}, "day: 'tomorrow'"),
        (call("book", seats=2, guests=[{"name": "A", "age": 3}]), {}, "'age' was unexpected"),
        (call("book", seats=object()), {}, "not JSON"),
        (AIMessage("", tool_calls=[{"name": "x", "args": {}, "id": "1"}]), {}, "not bound"),
        ("Just text.", {"tool_choice": "required"}, "forces a call of book or ping"),
        (call("ping"), {"tool_choice": "book"}, "ruled out by tool_choice='book'"),
        (call("ping"), {"tool_choice": "none"}, "ruled out"),
        ([call("ping")] * 2, {"parallel_tool_calls": False}, "parallel_tool_calls is off"),
        (lambda messages: None, {}, "returned no turn"),
    ],
)
def test_an_impossible_turn_fails(turn, options, why):
    with pytest.raises(ScriptError, match=why):
        ScriptedModel([turn]).bind_tools([book, ping], **options).invoke("Hi")


def test_valid_nested_arguments_pass():
    args = {"seats": 2, "day": "2030-01-01", "guests": [{"name": "A"}]}
    reply = ScriptedModel([call("book", **args)]).bind_tools([book]).invoke("Hi")
    assert reply.tool_calls[0]["args"] == args


def test_a_tool_that_takes_any_key_gets_any_key():
    @tool
    def tag(labels: dict[str, str]) -> str:
        """Set labels."""

    reply = ScriptedModel([call("tag", labels={"a": "b"})]).bind_tools([tag]).invoke("Hi")
    assert reply.tool_calls[0]["args"] == {"labels": {"a": "b"}}


def test_a_tool_that_is_edited_is_checked_as_it_is_now():
    edited = book.model_copy()
    model = ScriptedModel(then=call("book", seats=2))
    model.bind_tools([edited]).invoke("Hi")
    edited.name = "reserve"
    with pytest.raises(ScriptError, match="bound: reserve"):
        model.bind_tools([edited]).invoke("Hi")


def test_tools_that_only_look_alike_keep_their_own_schemas():
    def accepts(kind, value):
        inner = create_model("Inner", value=kind)

        @tool
        def store(item: inner) -> str:
            """Store it."""

        model = ScriptedModel([call("store", item={"value": value})])
        return model.bind_tools([store]).invoke("Hi").tool_calls

    assert accepts(int, 1)
    with pytest.raises(ScriptError, match="string"):
        accepts(str, 1)


def test_a_tool_that_no_provider_could_be_sent_fails_when_bound():
    @tool
    def run(function: Callable) -> str:
        """Run it."""

    with pytest.raises(PydanticInvalidForJsonSchema):
        ScriptedModel().bind_tools([run])


def test_a_mistake_on_purpose_is_let_through():
    assert ScriptedModel([mistake("bok", x=1)]).invoke("Hi").tool_calls[0]["name"] == "bok"


def asks(*ids):
    return AIMessage("", tool_calls=[{"name": "ping", "args": {}, "id": each} for each in ids])


def result(call_id):
    return ToolMessage("pong", tool_call_id=call_id)


HI = HumanMessage("Hi")


@pytest.mark.parametrize(
    ("history", "why"),
    [
        ([], "no messages"),
        ([HI, asks("1")], r"call of ping \(id '1'\)"),
        ([HI, asks("1", "2"), result("1")], "id '2'"),
        ([HI, asks("1"), HI, result("1")], "directly follows"),
        ([HI, result("1")], "message 2 is a result for '1'"),
        ([HI, asks("1"), result("1"), result("1")], "message 4"),
        ([HI, asks("1", "1"), result("1")], "two tool calls with the id"),
        ([HI, AIMessage("", invalid_tool_calls=[{"name": "x", "id": "1"}]), HI], "call of x"),
    ],
)
def test_a_broken_history_is_refused(history, why):
    with pytest.raises(InvalidHistory, match=why):
        ScriptedModel(["Hi"]).invoke(history)


def test_results_may_come_in_any_order():
    assert ScriptedModel(["Ok"]).invoke([HI, asks("1", "2"), result("2"), result("1")]).text == "Ok"


@pytest.mark.parametrize("turns", [[], ["a"]])
def test_running_out_names_the_call_and_shows_the_question(turns):
    model = ScriptedModel(turns)
    model.batch(turns)
    with pytest.raises(
        ScriptExhausted, match=rf"(?s)model call {len(turns) + 1}.*human: And now\?"
    ):
        model.invoke("And now?")


def test_neither_retries_nor_fallbacks_hide_it():
    model = ScriptedModel().with_retry().with_fallbacks([ScriptedModel(then="Hidden")])
    with pytest.raises(ScriptExhausted):
        model.invoke("Hi")
    with pytest.raises(ScriptExhausted):
        asyncio.run(model.ainvoke("Hi"))


def test_nor_do_they_hide_a_failed_assertion_in_a_turn():
    def check(messages):
        assert messages[-1].text == "Bye"

    with pytest.raises(ScriptError, match="assertion in turn 1"):
        ScriptedModel([check]).with_fallbacks([ScriptedModel(then="Hidden")]).invoke("Hi")


@pytest.mark.parametrize("turns", ["Hello", call("ping"), [None], [HI], [[["a"]]]])
def test_a_script_of_the_wrong_shape_is_refused_at_once(turns):
    with pytest.raises(TypeError, match="turn"):
        ScriptedModel(turns)


def test_a_misspelt_option_is_refused():
    with pytest.raises(TypeError, match="no option allow_unsed"):
        ScriptedModel(allow_unsed=True)


def test_assert_finished_works_without_pytest():
    model = ScriptedModel(["a"], watched=False)
    with pytest.raises(ScriptError, match="Left over:\n  'a'"):
        model.assert_finished()
    model.invoke("Hi")
    model.assert_finished()
    with pytest.raises(ScriptExhausted):
        model.invoke("Hi")
    with pytest.raises(ScriptExhausted):
        model.assert_finished()


GUEST = Guest.model_json_schema()


@pytest.mark.parametrize(
    ("schema", "good", "bad"),
    [
        ({"pattern": r"^\p{L}+(?<n>\d)$"}, "é1", "11"),
        ({"multipleOf": 0.01}, 19.99, 19.995),
        ({"format": "date-time"}, "2024-05-17T10:30:00", "tomorrow"),
        ({"format": "time"}, "10:30", "noon"),
        ({"format": "duration"}, "PT1H", "a while"),
        ({"items": [{"type": "string"}], "additionalItems": False}, ["a"], ["a", "b"]),
        ({"minimum": 0, "exclusiveMinimum": True}, 0.5, 0),
        ({"type": "string", "nullable": True}, None, 1),
        ({"additionalProperties": GUEST}, {"a": {"name": "A"}}, {"a": {"name": "A", "agee": 1}}),
        ({"prefixItems": [GUEST]}, [{"name": "A"}], [{"name": "A", "agee": 1}]),
    ],
)
def test_schemas_are_read_as_their_authors_meant(schema, good, bad):
    spec = {"name": "t", "parameters": {"type": "object", "properties": {"x": schema}}}
    model = ScriptedModel([call("t", x=good), call("t", x=bad)]).bind_tools([spec])
    model.invoke("Go")
    with pytest.raises(ScriptError, match="outside the tool's schema"):
        model.invoke("Go")


def test_a_bug_in_a_function_turn_is_no_model_error():
    model = ScriptedModel([lambda messages: messages[7].text], then="Fallback.")
    with pytest.raises(ScriptError, match="function of turn 1 raised IndexError"):
        model.with_fallbacks([model]).invoke("Go")


def test_requests_keep_content_blocks_as_they_were_sent():
    model, message = ScriptedModel(then="Yes."), HumanMessage([{"type": "text", "text": "secret"}])
    model.invoke([message])
    message.content[0]["text"] = "hidden"
    model.invoke([message])
    assert [request[0].text for request in model.requests] == ["secret", "hidden"]


@pytest.mark.parametrize("spec", [{"type": "search"}, {"search": {}}])
def test_a_provider_s_own_tool_can_be_bound(spec):
    model = ScriptedModel(["Yes."])
    model.bind_tools([spec, ping]).invoke("Go")
    assert {name: each.built_in for name, each in model.tools.items()} == {
        "search": True,
        "ping": False,
    }
