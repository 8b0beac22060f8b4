"""An answer that never came must not pass a `not-` check."""

import pytest
from langchain_core.messages import AIMessage, HumanMessage

from agent_testkit import check
from agent_testkit.evals import run_suite
from agent_testkit.evals.checks import CheckError
from agent_testkit.tracing import Run
from tests.kit.stub import Reply, chat

TESTS = "tests: [{vars: {q: a}, assert: [{type: not-contains, value: sorry}]}]"
AGENTS = """
    from typing import TypedDict

    from langchain.agents import create_agent
    from langgraph.graph import START, StateGraph

    class State(TypedDict, total=False):
        messages: list
        answer: str

    def build(model):
        return create_agent(model, [])

    builder = StateGraph(State).add_node("n", lambda state: {"answer": "sorry"})
    elsewhere = builder.add_edge(START, "n").compile()
"""


def cut_off(request):
    if request.path.endswith("/responses"):
        head = {"id": "r", "object": "response", "created_at": 1, "model": "gpt-5", "output": []}
        why = {"reason": "max_output_tokens"}
        return Reply(head | {"status": "incomplete", "incomplete_details": why})
    reply = chat("\n")
    reply.body["choices"][0]["finish_reason"] = "length"
    return reply


@pytest.mark.parametrize(
    ("provider", "why"),
    [
        ("openai:responses:gpt-5", "max_output_tokens"),
        ("openai:m", "length"),
        ("{id: 'agent:file://agents.py:build', config: {model: 'openai:m'}}", "length"),
        ("agent:file://agents.py:elsewhere", "no AI message"),
    ],
)
def test_in_a_suite(suite, write, openai, provider, why):
    openai.respond = cut_off
    write("agents.py", AGENTS)
    (sample,) = run_suite(suite(f"{TESTS}\nproviders:\n- {provider}"), record_mode="off").samples
    assert sample.outcome == "error"
    assert why in sample.reason


@pytest.mark.parametrize(
    "output",
    [
        AIMessage("", response_metadata={"finish_reason": "MAX_TOKENS"}),
        AIMessage("", response_metadata={"finish_reason": "SAFETY"}),
        AIMessage("", response_metadata={"prompt_feedback": {"block_reason": "OTHER"}}),
        AIMessage("", response_metadata={"stopReason": "guardrail_intervened"}),
        Run(error=RuntimeError("down")),
        Run(state={"messages": [HumanMessage("Hello")]}),
    ],
)
def test_in_a_plain_test(output):
    with pytest.raises(CheckError, match="no output"):
        check(output, "not-contains", "sorry")


def test_a_chosen_silence_is_an_answer_and_a_trajectory_needs_none():
    check(Run(state={"messages": [AIMessage("")]}), "equals", "")
    check(Run(), "not-trajectory:tool-used", "delete")
