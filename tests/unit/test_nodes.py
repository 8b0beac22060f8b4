import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage
from langchain_core.tools import tool

from sample_agent import MAX_ITERATIONS, create_initial_state, should_continue
from sample_agent.nodes import STOPPED, SYSTEM_PROMPT, prompt, record_reply, run_tools

TASK = HumanMessage("Do it")
MALFORMED = AIMessage("", invalid_tool_calls=[{"name": "halve", "args": "{", "id": "0"}])


def asks(*calls):
    calls = [{"name": name, "args": args, "id": str(n)} for n, (name, args) in enumerate(calls)]
    return AIMessage("", tool_calls=calls)


def answer(number):
    return ToolMessage("done", tool_call_id=str(number))


ONE_CALL = asks(("halve", {"number": 4}))


@tool
def halve(number: int) -> float:
    """Halve a number, with a bug at zero."""
    return number * number / (2 * number)


@pytest.mark.parametrize(
    ("state", "route"),
    [
        pytest.param({"messages": [TASK, ONE_CALL]}, "continue", id="open call"),
        pytest.param({"messages": [TASK, MALFORMED]}, "continue", id="malformed call"),
        pytest.param({"messages": [ONE_CALL], "iteration": 19}, "continue", id="under the cap"),
        pytest.param({"messages": [ONE_CALL], "iteration": 20}, "end", id="at the cap"),
        pytest.param({"messages": [ONE_CALL], "is_complete": True}, "end", id="complete"),
        pytest.param({"messages": [ONE_CALL, answer(0), ONE_CALL]}, "continue", id="reused id"),
        pytest.param({"messages": [AIMessage("Hi")], "tool_calls": [{}]}, "end", id="history only"),
        pytest.param({"messages": [TASK]}, "end", id="no reply yet"),
        pytest.param({}, "end", id="empty state"),
    ],
)
def test_router(state, route):
    assert should_continue(state) == route


@given(st.lists(st.booleans(), max_size=4), st.booleans(), st.integers(0, 40))
def test_the_loop_goes_on_exactly_when_all_three_conditions_hold(answered, complete, iteration):
    reply = asks(*[("halve", {})] * len(answered))
    results = [answer(number) for number, done in enumerate(answered) if done]
    state = {"messages": [TASK, reply, *results], "is_complete": complete, "iteration": iteration}
    goes_on = not all(answered) and not complete and iteration < 20
    assert should_continue(state) == ("continue" if goes_on else "end")


def test_the_system_prompt_is_sent_but_not_stored():
    state = create_initial_state("Do it")
    assert [message.text for message in prompt(state)] == [SYSTEM_PROMPT, "Do it"]
    assert state["messages"] == [TASK]


def test_an_answer_completes_the_run():
    update = record_reply(create_initial_state("Do it"), AIMessage("Done"))
    assert (update["is_complete"], update["iteration"], update["tool_calls"]) == (True, 1, [])


def test_a_call_joins_the_history_and_counts_one_iteration():
    update = record_reply({"messages": [answer(0)], "iteration": 3}, ONE_CALL)
    assert (update["is_complete"], update["iteration"]) == (False, 4)
    assert update["tool_calls"] == ONE_CALL.tool_calls


def test_a_new_task_starts_the_count_again():
    assert record_reply({"messages": [TASK], "iteration": 20}, ONE_CALL)["iteration"] == 1


def test_an_answer_on_the_last_iteration_still_completes():
    state = {"messages": [answer(0)], "iteration": MAX_ITERATIONS - 1}
    update = record_reply(state, AIMessage("Done"))
    assert update["is_complete"]
    assert [message.text for message in update["messages"]] == ["Done"]


@pytest.mark.parametrize("reply", [ONE_CALL, MALFORMED], ids=["valid", "malformed"])
def test_the_cap_answers_open_calls_and_says_that_it_stopped(reply):
    update = record_reply({"messages": [answer(0)], "iteration": MAX_ITERATIONS - 1}, reply)
    _, result, notice = update["messages"]
    assert (result.tool_call_id, result.status, notice.text) == ("0", "error", STOPPED)
    assert not update["is_complete"]


def test_only_open_calls_are_run():
    reply = asks(("halve", {"number": 2}), ("halve", {"number": 4}))
    update = run_tools({"messages": [reply, answer(0)]}, {"halve": halve})
    assert update["tool_results"] == [
        {"id": "1", "name": "halve", "content": "2.0", "is_error": False}
    ]


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        pytest.param(asks(("double", {})), "no tool 'double'. Use one of: halve", id="unknown"),
        pytest.param(asks(("halve", {})), "number: Field required", id="missing argument"),
        pytest.param(asks(("halve", {"number": "x"})), "valid integer", id="wrong type"),
        pytest.param(asks(("halve", {"number": 0})), "ZeroDivisionError", id="crash"),
        pytest.param(MALFORMED, "not valid JSON", id="malformed"),
    ],
)
def test_a_failed_call_becomes_an_error_that_the_model_can_read(reply, told):
    [result] = run_tools({"messages": [reply]}, {"halve": halve})["tool_results"]
    assert result["is_error"]
    assert told in result["content"]


@pytest.mark.parametrize(
    ("size", "end"), [(40_000, ""), (40_005, "\n[5 more characters left out]")]
)
def test_a_huge_result_is_cut_and_says_so(tools, workspace, size, end):
    (workspace / "a").write_text("x" * size)
    state = {"messages": [asks(("read_file", {"path": "a"}))]}
    [result] = run_tools(state, tools._asdict())["messages"]
    assert result.text == "x" * 40_000 + end


def test_the_agent_imports_no_provider_sdk():
    code = "import sys, sample_agent; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "sample_agent.graph" in loaded
    assert not {"openai", "anthropic", "google.genai", "botocore", "ollama"} & set(loaded)
