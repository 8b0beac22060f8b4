"""Approval, structured output, fan-outs and sub-agents, as LangChain's own parts build them."""

import asyncio
import json
import time

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain.agents.structured_output import ProviderStrategy, ToolStrategy
from langchain_core.messages import ToolMessage
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command, interrupt
from pydantic import BaseModel

from agent_testkit import ScriptedModel, ScriptError, atrace, call, scripted, trace
from agent_testkit.scripted import mistake, when
from agent_testkit.tracing.coverage import Meter
from tests.kit.tracing.teams import APPROVE, FAN_OUT, echo, fan_out, reviewed
from tests.kit.tracing.test_trace import THREAD, ask, chain, idle, run_it, speaks  # noqa: F401


class Outcome(BaseModel):
    text: str


class Refusal(BaseModel):
    reason: str


@pytest.mark.parametrize("strategy", [ToolStrategy, ProviderStrategy])
@pytest.mark.parametrize("answer", [{"text": "é"}, Outcome(text="é")])
def test_both_kinds_of_structured_response_give_the_same_run(run_it, strategy, answer):  # noqa: F811
    model = ScriptedModel([call("echo"), answer])
    run = run_it(create_agent(model, [echo], response_format=strategy(Outcome)), "Go")
    run.assert_tools("echo")
    assert json.loads(run.text) == {"text": "é"}


def test_a_structured_response_that_was_refused_stays_an_error():
    model = ScriptedModel([mistake("Outcome", text=1), {"text": "a"}])
    run = trace(create_agent(model, [echo], response_format=ToolStrategy(Outcome)), "Go")
    assert [(each.name, each.status) for each in run.tool_calls] == [("Outcome", "error")]


def test_a_node_of_ones_own_keeps_its_calls_beside_a_structured_response():
    class State(MessagesState):
        structured_response: str

    def model(state):
        [reply] = speaks(call("echo"))(state)["messages"]
        result = ToolMessage("", tool_call_id=reply.tool_calls[0]["id"])
        return {"messages": [reply, result], "structured_response": "Done."}

    trace(chain(State, model=model), "Go").assert_tools("echo")


def test_a_dict_goes_to_the_response_format_that_it_fits():
    def answering(turn):
        formats = ToolStrategy(Outcome | Refusal)
        return trace(create_agent(ScriptedModel([turn]), [echo], response_format=formats), "Go")

    assert answering({"reason": "No."}).state["structured_response"] == Refusal(reason="No.")
    with pytest.raises(ScriptError, match="Say which"):
        answering({"neither": 1})


def test_a_call_that_awaits_approval_is_interrupted(run_it):  # noqa: F811
    run = run_it(reviewed(ScriptedModel([call("echo")])), "Go", THREAD)
    assert run.tool_calls[0].status == "interrupted"
    run.assert_no_errors()


def test_a_pause_does_not_excuse_an_earlier_dropped_call():
    def starts_afresh(state):
        ScriptedModel(["Hm."]).invoke("Hello")
        interrupt("Go on?")

    graph = chain(checkpointer=InMemorySaver(), a=speaks(call("echo")), b=starts_afresh)
    with pytest.raises(AssertionError, match="echo was never answered"):
        trace(graph, "Go", THREAD).assert_no_errors()


@pytest.mark.parametrize(("decision", "status"), [("approve", "ok"), ("reject", "error")])
def test_resume_makes_one_run_of_every_pause(run_it, decision, status):  # noqa: F811
    agent = reviewed(ScriptedModel([call("echo"), call("echo"), "Done."]))
    run = run_it(agent, "Go", THREAD, resume={"decisions": [{"type": decision}]})
    assert (run.status, run.text, len(run.model_calls)) == ("finished", "Done.", 3)
    assert [each.status for each in run.tool_calls] == [status, status]


def test_resume_answers_parallel_interrupts_each_by_its_value():
    model = ScriptedModel([[call("ask", question="a"), call("ask", question="b")], "Done."])
    agent = create_agent(model, [ask], checkpointer=InMemorySaver())
    run = trace(agent, "Go", THREAD, resume=str.upper)
    assert [each.result for each in run.tool_calls] == ["A", "B"]


def test_resume_passes_a_breakpoint_and_may_be_false():
    model = ScriptedModel([call("ask", question="a"), "Done."])
    agent = create_agent(model, [ask], checkpointer=InMemorySaver(), interrupt_before=["tools"])
    assert trace(agent, "Go", THREAD, resume=False).tool_calls[0].result == "false"


def test_resume_gives_up_on_an_endless_question(monkeypatch):
    def nags(state):
        while not interrupt("Sure?"):
            pass

    monkeypatch.setattr("agent_testkit.tracing.running._MAX_RESUMES", 5)
    with pytest.raises(RuntimeError, match="paused again after 5 answers"):
        trace(chain(checkpointer=InMemorySaver(), nags=nags), "Go", THREAD, resume=False)


def test_a_sub_agent_can_pause_inside_a_tool():
    model = ScriptedModel([call("delegate"), call("echo", text="a"), "Inner.", "Outer."])
    inner = create_agent(model, [echo], middleware=[HumanInTheLoopMiddleware({"echo": True})])

    @tool
    def delegate() -> str:
        """Ask the other agent."""
        return inner.invoke({"messages": "Go"})["messages"][-1].text

    agent = create_agent(model, [delegate], checkpointer=InMemorySaver())
    run = trace(agent, "Go", THREAD, resume=APPROVE)
    assert [(each.name, each.result) for each in run.tool_calls] == [
        ("delegate", "Inner."),
        ("echo", "a"),
    ]


def test_a_sub_agents_nodes_follow_the_node_that_ran_it():
    model = ScriptedModel([call("delegate"), "Inner.", "Outer."])

    @tool
    def delegate() -> str:
        """Ask the other agent."""
        return create_agent(model).invoke({"messages": "Go"})["messages"][-1].text

    run = trace(create_agent(model, [delegate]), "Go")
    run.assert_path("model", "tools", "tools/model", "model")


@pytest.mark.parametrize("late", ["Oslo", "Rome"])
def test_a_fan_out_as_a_script_repeats_whichever_branch_is_first(late):
    source = trace(fan_out(ScriptedModel(FAN_OUT)), "Go").as_script()
    assert source.splitlines()[1:-1] == [
        "    when('Oslo', call('echo', text='snow'), 'Cold.'),",
        "    when('Rome', call('echo', text='sun'), 'Warm.'),",
        "    'Go south.',",
    ]
    graph = fan_out(eval(source, vars(scripted)), lambda city: time.sleep(0.05 * (city == late)))
    assert trace(graph, "Go").state["notes"] == ["Cold.", "Warm."]


@pytest.mark.parametrize(
    "cities",
    [
        ["Task 1", "Task 12"],
        ["x" * 99 + "1" + "x" * 99, "x" * 99 + "2" + "x" * 99],
        ["a", "a", "b"],
    ],
)
def test_a_fan_out_of_similar_prompts_as_a_script(cities):
    first = trace(fan_out(ScriptedModel(then=lambda m: m[-1].text), cities=cities), "Go")
    graph = fan_out(eval(first.as_script(), vars(scripted)), cities=cities[::-1])
    assert asyncio.run(atrace(graph, "Go")).state["notes"] == cities[::-1]


def test_when_refuses_a_call_that_fits_no_branch_or_two():
    model = ScriptedModel([when("a", "A"), when("b", "B"), "Last."], watched=False)
    with pytest.raises(ScriptError, match=r"fits no waiting when:\n  when\('a', 'A'\)"):
        model.invoke("c")
    with pytest.raises(ScriptError, match=r"fits when\('a'\) and when\('b'\)"):
        model.invoke("a b")


def test_a_branch_that_never_ran_is_left_over():
    model = ScriptedModel([when("a", "A"), when("b", "B")], then="Other.", watched=False)
    assert [model.invoke(text).text for text in "bb"] == ["B", "Other."]
    with pytest.raises(ScriptError, match=r"used 1 of the script's 2 turns.*\n  when\('a', 'A'\)"):
        model.assert_finished()


@pytest.mark.parametrize("parts", [("a",), (call("a"), "A"), ("a", when("b", "B"))])
def test_when_needs_a_text_and_plain_turns(parts):
    with pytest.raises(TypeError):
        when(*parts)


@pytest.mark.parametrize(("update", "ends"), [({}, 1), (Command(goto="worker"), 0)])
def test_a_supervisor_that_sends_nobody_on_covers_its_end(update, ends):
    meter = Meter()
    stop = meter.start()
    try:
        graph = StateGraph(MessagesState).add_node("worker", idle).add_edge(START, "boss")
        graph.add_node("boss", lambda state: update, destinations=("worker", END))
        trace(graph.compile(), "Go")
    finally:
        stop()
    [result] = meter.tally.results()
    assert [e.hits for e in result.edges if (e.source, e.target) == ("boss", END)] == [ends]
