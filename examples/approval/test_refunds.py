import pytest
from hypothesis import strategies as st
from langchain_core.exceptions import ContextOverflowError
from langgraph.types import Command

from agent_testkit import ScriptedModel, call, fuzz_agent, fuzz_tool, sweep_faults, trace
from examples.approval.refunds import build_agent, make_refund

THREAD = {"configurable": {"thread_id": "1"}}
APPROVE = {"decisions": [{"type": "approve"}]}
REJECT = {"decisions": [{"type": "reject"}]}
SCRIPT = [call("refund", order=7), {"order": 7, "status": "refunded"}]


def test_the_tool_survives_any_order():
    paid = {}
    fuzz_tool(make_refund(paid), setup=lambda: paid.update({7: 30}))


def test_nothing_is_paid_until_a_person_approves():
    paid = {7: 30}
    model = ScriptedModel(SCRIPT)
    agent = build_agent(model, paid)

    paused = trace(agent, "Refund order 7. I am ada@example.com.", THREAD)
    assert (paused.status, paid) == ("interrupted", {7: 30})
    assert "ada@example.com" not in model.requests[0][-1].text

    resumed = trace(agent, Command(resume=APPROVE), THREAD)
    resumed.assert_tools(call("refund", order=7))
    assert paid == {}


def test_no_model_gets_past_a_rejection():
    paid = {7: 30}
    fuzz_agent(
        lambda model: build_agent(model, paid),
        fields={"order": st.just(7)},
        resume=REJECT,
        check=lambda run: paid == {7: 30},
        max_examples=10,
    )


def test_retries_cover_faults_on_both_sides_of_the_pause():
    sweep_faults(
        lambda model: build_agent(model, {7: 30}),
        SCRIPT,
        "Refund order 7.",
        resume=APPROVE,
        raises=ContextOverflowError,
        expect=lambda cell: cell.outcome == "recovered" or cell.fault == "huge result",
    )


NO_OUTCOME = pytest.mark.xfail(reason="It answers in prose.", raises=AssertionError)


@pytest.mark.cassette
@pytest.mark.parametrize(
    ("decision", "status"),
    [(APPROVE, "refunded"), pytest.param(REJECT, "declined", marks=NO_OUTCOME)],
    ids=["approved", "rejected"],
)
def test_a_real_model_reports_what_happened(real_model, decision, status):
    agent = build_agent(real_model, {7: 30})

    run = trace(agent, "Please refund order 7.", THREAD, resume=decision)

    run.assert_tools(call("refund", order=7))
    assert run.state["structured_response"] == {"order": 7, "status": status}
