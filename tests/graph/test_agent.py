"""The whole graph with real tools, and a script in place of the model."""

import asyncio

import pytest
from langgraph.checkpoint.memory import InMemorySaver

from agent_testkit import ScriptedModel, atrace, call, trace
from agent_testkit.scripted import history_problem, malformed, mistake
from sample_agent import MAX_ITERATIONS, build_agent_graph, create_initial_state

THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "notes.txt").write_text("Stand-up at 10.\nLunch at 12.")
    return tmp_path


def test_reads_before_it_answers(workspace):
    model = ScriptedModel([call("read_file", path="notes.txt"), "It is at 10."])
    run = trace(build_agent_graph(model, workspace), "When is the stand-up?")
    run.assert_tools(call("read_file", path="notes.txt"))
    run.assert_path("agent", "tools", "agent")
    assert "Stand-up at 10." in model.requests[1][-1].text
    assert run.text == "It is at 10."


def test_a_greeting_needs_no_tool(workspace):
    run = trace(build_agent_graph(ScriptedModel(["Hello!"]), workspace), "Hi")
    run.assert_no_tools()
    run.assert_path("agent")
    assert run.state["is_complete"]


def test_the_model_is_offered_all_five_tools_and_one_system_prompt(workspace):
    model = ScriptedModel([call("list_files"), "Done."])
    trace(build_agent_graph(model, workspace), "Look around")
    assert len(model.tools) == 5
    assert [message.type for message in model.requests[1]] == ["system", "human", "ai", "tool"]


@pytest.mark.parametrize(
    ("choice", "result"),
    [
        (call("list_files"), "notes.txt"),
        (call("search_in_file", path="notes.txt", pattern="Lunch"), "2: Lunch at 12."),
        (call("write_file", path="a.txt", content="hi"), "Wrote 2 characters"),
        (call("get_current_time"), "day 2"),
    ],
    ids=["list", "search", "write", "time"],
)
def test_runs_the_tool_that_the_model_chose(workspace, choice, result):
    run = trace(build_agent_graph(ScriptedModel([choice, "Done."]), workspace), "Go")
    run.assert_tools(choice)
    assert result in run.tool_calls[0].result


def test_one_result_feeds_the_next_call(workspace):
    def search_the_listed_file(messages):
        return call("search_in_file", path=messages[-1].text, pattern="Lunch")

    model = ScriptedModel([call("list_files"), search_the_listed_file, "At 12."])
    run = trace(build_agent_graph(model, workspace), "When is lunch?")
    run.assert_tools("list_files", call("search_in_file", path="notes.txt"))
    run.assert_no_errors()


@pytest.mark.parametrize(
    ("slip", "told"),
    [
        (call("read_file", path="note.txt"), "does not exist"),
        (call("read_file", path="../notes.txt"), "outside the workspace"),
        (mistake("open_file", path="notes.txt"), "no tool 'open_file'"),
        (mistake("read_file", file="notes.txt"), "path: Field required"),
        (malformed("read_file"), "not valid JSON"),
    ],
    ids=["missing file", "escape", "unknown tool", "bad arguments", "malformed JSON"],
)
def test_recovers_after_a_tool_error(workspace, slip, told):
    model = ScriptedModel([slip, call("read_file", path="notes.txt"), "At 10."])
    run = trace(build_agent_graph(model, workspace), "When is the stand-up?")
    assert told in model.requests[1][-1].text
    assert [each.status for each in run.tool_calls] == ["error", "ok"]
    assert run.state["is_complete"]


def test_parallel_calls_are_all_answered_even_if_one_fails(workspace):
    calls = [call("read_file", path="nope"), call("list_files")]
    run = trace(build_agent_graph(ScriptedModel([calls, "Done."]), workspace), "Go")
    run.assert_path("agent", "tools", "agent")
    assert [result["is_error"] for result in run.state["tool_results"]] == [True, False]


def test_a_parallel_read_sees_the_write_before_it(workspace):
    calls = [call("write_file", path="a", content="new"), call("read_file", path="a")]
    run = trace(build_agent_graph(ScriptedModel([calls, "Done."]), workspace), "Go")
    assert run.tool_calls[1].result == "new"


def test_the_state_keeps_the_history_and_counts_model_calls(workspace):
    model = ScriptedModel([call("list_files"), call("list_files"), "Done."])
    state = build_agent_graph(model, workspace).invoke(create_initial_state("Go"))
    assert [each["name"] for each in state["tool_calls"]] == ["list_files", "list_files"]
    assert [each["id"] for each in state["tool_results"]] == [c["id"] for c in state["tool_calls"]]
    assert state["iteration"] == 3


def test_the_cap_stops_an_endless_loop(workspace):
    run = trace(build_agent_graph(ScriptedModel(then=call("list_files")), workspace), "Go")
    assert len(run.model_calls) == run.state["iteration"] == MAX_ITERATIONS
    assert "stopped after 20 model calls" in run.text
    assert not run.state["is_complete"]
    assert history_problem(run.messages) is None


def test_a_capped_conversation_can_go_on(workspace):
    model = ScriptedModel([*[call("list_files")] * MAX_ITERATIONS, call("list_files"), "Done."])
    graph = build_agent_graph(model, workspace, InMemorySaver())
    trace(graph, "Go", THREAD)
    run = trace(graph, "Carry on", THREAD)
    run.assert_no_errors()
    assert run.state["is_complete"]


def test_a_second_turn_remembers_the_first(workspace):
    model = ScriptedModel(["Hello, Ada.", call("list_files"), "One file."])
    graph = build_agent_graph(model, workspace, InMemorySaver())
    trace(graph, "I am Ada", THREAD)
    trace(graph, "What is here?", THREAD).assert_path("agent", "tools", "agent")
    assert model.requests[1][1].text == "I am Ada"


@pytest.mark.parametrize(
    "text",
    ["把“你好”写进文件 🙂", "{braces} {{x}} %s $HOME", "\"quotes\" 'and' \\ <b>\n\ttabs"],
    ids=["chinese", "templates", "quoting"],
)
def test_special_characters_arrive_intact(workspace, text):
    model = ScriptedModel([call("write_file", path="a.txt", content=text), "Done."])
    trace(build_agent_graph(model, workspace), text)
    assert model.requests[0][-1].text == text
    assert (workspace / "a.txt").read_text(encoding="utf-8") == text


def test_a_model_error_reaches_the_caller(workspace):
    with pytest.raises(TimeoutError):
        trace(build_agent_graph(ScriptedModel([TimeoutError()]), workspace), "Go")


def test_streams_the_answer_word_by_word(workspace):
    model = ScriptedModel([call("list_files"), "There is one file."])
    run = trace(build_agent_graph(model, workspace), "Go", stream=True)
    words = [chunk.text for chunk, meta in run.chunks if meta["langgraph_node"] == "agent"]
    assert list(filter(None, words)) == ["There ", "is ", "one ", "file."]


def test_runs_async(workspace):
    model = ScriptedModel([call("read_file", path="notes.txt"), "At 10."])
    run = asyncio.run(atrace(build_agent_graph(model, workspace), "When is the stand-up?"))
    assert "Stand-up at 10." in run.tool_calls[0].result
