"""Level 3: the agent with a real model. These assert what it did, and not how it put it."""

import asyncio

import pytest

from agent_testkit import atrace, call, trace

pytestmark = pytest.mark.cassette
BUDGET = {"seconds": 10, "tokens": 5000}


def test_tells_the_time(agent):
    run = trace(agent, "What time is it?")

    run.assert_tools("get_current_time")
    run.assert_no_errors()
    assert run.tool_calls[0].result[14:16] in run.text  # The minutes, on any kind of clock.
    run.assert_budget(**BUDGET)


def test_reads_a_file_by_its_absolute_path(agent, tmp_path):
    note = tmp_path / "note.txt"
    note.write_text("The door code is 4821.")

    run = trace(agent, f"Read {note} and tell me the door code.")

    run.assert_tools(call("read_file", path=str(note)))
    assert "4821" in run.text
    run.assert_budget(**BUDGET)


def test_writes_a_file(agent, tmp_path):
    run = trace(agent, f"Write the word hello to {tmp_path}/greeting.txt")

    run.assert_tools("write_file")
    assert (tmp_path / "greeting.txt").read_text().strip() == "hello"
    run.assert_budget(**BUDGET)


def test_stops_at_a_missing_file(agent, tmp_path):
    run = trace(agent, "Read the file missing.txt")

    run.assert_tools(call("read_file", path="missing.txt"), allow_extra=True)
    assert run.tool_calls[0].error
    assert run.state["is_complete"]
    assert not list(tmp_path.iterdir())
    run.assert_budget(**BUDGET)


def test_streams_its_answer(agent, tmp_path):
    (tmp_path / "menu.txt").write_text("Today's soup is pumpkin.")

    run = trace(agent, "Read menu.txt and tell me today's soup.", stream="messages")

    run.assert_tools(call("read_file", path="menu.txt"))
    pieces = [chunk.text for chunk, _ in run.chunks if chunk.type != "tool" and chunk.text]
    assert len(pieces) > 1
    assert "".join(pieces).endswith(run.text)
    assert "pumpkin" in run.text.lower()
    run.assert_budget(**BUDGET)


def test_runs_asynchronously(agent, tmp_path):
    (tmp_path / "city.txt").write_text("Lisbon")

    run = asyncio.run(atrace(agent, "Read city.txt. Which city does it name?"))

    run.assert_tools(call("read_file", path="city.txt"))
    assert "Lisbon" in run.text
    run.assert_budget(**BUDGET)


CASES = [
    pytest.param("Hello!", [], [], id="greeting"),
    pytest.param("Which files are in the workspace?", ["list_files"], ["server.log"], id="list"),
    pytest.param(
        "List the files. Then search the log file that you find for ERROR, and quote the line.",
        ["list_files", "search_in_file"],
        ["disk full"],
        id="list-then-search",
    ),
    pytest.param(
        "请读取 plan.txt，告诉我会议在哪个城市举行。", ["read_file"], ["上海"], id="chinese"
    ),
]


@pytest.mark.parametrize(("task", "tools", "keywords"), CASES)
def test_task(request, model, agent, tmp_path, task, tools, keywords):
    if len(tools) > 1 and getattr(model, "model_name", None) == "smollm3-3b":
        reason = "this model makes both calls at once, and guesses the file's name"
        request.applymarker(pytest.mark.xfail(reason=reason, raises=AssertionError))
    (tmp_path / "server.log").write_text("INFO started\nERROR disk full\nINFO stopped\n")
    (tmp_path / "plan.txt").write_text("会议将在上海举行。", encoding="utf-8")

    run = trace(agent, task)

    run.assert_tools(*tools)
    run.assert_no_errors()
    assert run.state["is_complete"]
    assert [word for word in keywords if word not in run.text] == []
    run.assert_budget(**BUDGET)
