from functools import partial

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import ModelRetryMiddleware, ToolRetryMiddleware
from langchain_core.exceptions import ModelError
from langchain_core.tools import StructuredTool, ToolException, tool

from agent_testkit import ScriptedModel, call, trace
from agent_testkit.fuzz import FuzzFailure, sweep_faults
from tests.kit.fuzz.planted_agents import lookup

SCRIPT = [call("lookup", city="Oslo"), "Four sights."]


def bare(model, tools=(lookup,)):
    return create_agent(model, list(tools))


def careful(model):
    retries = [kind(initial_delay=0) for kind in (ModelRetryMiddleware, ToolRetryMiddleware)]
    return create_agent(model, [lookup], middleware=retries)


def failure(*args, **options):
    with pytest.raises(FuzzFailure) as caught:
        sweep_faults(*args, **options)
    return caught.value


def test_the_table_marks_what_fails():
    message = str(failure(bare, SCRIPT, "Hi", raises=TimeoutError))
    assert message.splitlines()[:6] == [
        "8 of 11 faults did not end as expected.",
        "",
        "step      timeout  rate limit  server error  cut stream  tool exception  empty result  "
        "huge result",
        "1 model   stopped  CRASHED     CRASHED       CRASHED     -               -             -",
        "2 lookup  -        -           -             -           CRASHED         recovered     "
        "CRASHED",
        "3 model   stopped  CRASHED     CRASHED       CRASHED     -               -             -",
    ]
    assert "tool exception at step 2 lookup: the agent raised RuntimeError" in message
    assert "huge result at step 2 lookup: the agent raised ContextOverflowError" in message


@pytest.mark.parametrize("options", [{}, {"asynchronous": True}, {"stream": True}])
def test_retries_recover(options, capsys):
    sweep = sweep_faults(careful, SCRIPT, "Hi", raises=ModelError, **options)
    assert {cell.fault for cell in sweep.cells if cell.outcome != "recovered"} == {"huge result"}
    assert sweep["1 model", "cut stream"].run.text == "Four sights."
    assert sweep["2 lookup", "tool exception"].run.tool_calls[0].attempts == 2
    assert capsys.readouterr().out == f"{sweep}\n"


@pytest.mark.parametrize(
    ("expect", "failing"),
    [("recovered", 1), ({"huge result": "recovered"}, 1), (lambda cell: cell.step > "2", 4)],
)
def test_the_expectation_decides(expect, failing):
    found = failure(careful, SCRIPT, "Hi", raises=ModelError, expect=expect)
    assert sum(not cell.expected for cell in found.example.cells) == failing


def test_a_broken_check_fails_whatever_is_expected():
    found = failure(bare, SCRIPT, "Hi", expect="crashed", raises=ModelError, check=lambda r: r.text)
    assert "timeout at step 1 model: the agent broke the check" in str(found)


def test_each_parallel_call_is_a_step_of_its_own():
    script = [[call("lookup", city="Oslo"), call("lookup", city="Bergen")], "Done."]
    sweep = sweep_faults(bare, script, "Hi", expect="crashed")
    results = [
        [c.result for c in sweep[f"{n} lookup", "empty result"].run.tool_calls] for n in (2, 3)
    ]
    assert results == [["", "6 sights"], ["4 sights", ""]]


def test_errors_are_replaced_or_added_and_meet_the_tools_own_handler():
    handled = StructuredTool.from_function(lookup.func, handle_tool_error=True)
    errors = {"tool exception": ToolException("Down."), "no credit": PermissionError()}
    sweep = sweep_faults(
        partial(bare, tools=[handled]), SCRIPT, "Hi", errors=errors, expect="crashed"
    )
    assert sweep["2 lookup", "tool exception"].outcome == "recovered"
    assert "PermissionError" in sweep["1 model", "no credit"].why


def test_an_async_tool_gets_its_faults():
    @tool("lookup", description="-")
    async def later(city: str):
        return city

    sweep = sweep_faults(partial(bare, tools=[later]), SCRIPT, "Hi", expect="crashed")
    assert "The tool broke" in sweep["2 lookup", "tool exception"].why


@pytest.mark.parametrize(
    ("script", "problem"),
    [(SCRIPT[:1], "too short"), ([*SCRIPT, "More."], "used 2 of 3"), ([call("x")], "not bound")],
)
def test_the_script_must_give_a_good_run(script, problem):
    assert problem in str(failure(bare, script, "Hi"))


@pytest.mark.parametrize("expect", ["fine", {"time out": "stopped"}])
def test_a_misspelt_expectation_is_refused(expect):
    with pytest.raises(ValueError, match="expect"):
        sweep_faults(bare, SCRIPT, "Hi", expect=expect)


def test_a_run_or_its_printed_script_can_be_swept():
    run = trace(bare(ScriptedModel(SCRIPT)), "Hi")
    tables = [
        str(sweep_faults(bare, script, "Hi", expect="crashed"))
        for script in (SCRIPT, run, eval(run.as_script()))
    ]
    assert tables[0] == tables[1] == tables[2]


def test_a_supervisor_is_not_handed_the_turns_of_a_sub_agent_that_broke():
    def supervisor(model):
        @tool
        def research(topic: str) -> str:
            """Ask the researcher."""
            return bare(model).invoke({"messages": [topic]})["messages"][-1].text

        return create_agent(model, [research], middleware=[ToolRetryMiddleware(max_retries=0)])

    script = [call("research", topic="Oslo"), *SCRIPT, "It has four."]
    expect = dict.fromkeys(["tool exception", "empty result"], "recovered")
    sweep = sweep_faults(supervisor, script, "Oslo?", raises=ModelError, expect=expect)
    for place in [("2 research", "tool exception"), ("3 model", "timeout")]:
        assert (sweep[place].outcome, sweep[place].run.text) == ("recovered", "It has four.")


def test_an_expectation_for_a_fault_that_never_struck_fails():
    expect = {"tool exception": "recovered"}
    assert failure(bare, ["Hello."], "Hi", raises=ModelError, expect=expect).kind == "unchecked"
