"""Checks and the judge in a plain test."""

import asyncio
import json

import pytest
from langchain_core.embeddings import DeterministicFakeEmbedding
from langchain_core.messages import AIMessage
from langchain_openai import ChatOpenAI

from agent_testkit import (
    CassetteMismatch,
    CheckError,
    ScriptedModel,
    call,
    check,
    judge,
    trace,
    use_cassette,
)
from sample_agent import build_agent_graph
from tests.kit.stub import Reply, chat

PASS = json.dumps({"reason": "It greets.", "pass": True, "score": 1})


def test_a_failure_is_an_assertion_error_on_the_users_line():
    assert check("Bonjour", "icontains", "JOUR").score == 1
    with pytest.raises(AssertionError) as raised:
        check("Bonjour", "not-icontains", "JOUR")
    assert str(raised.value) == "not-icontains: JOUR\nThe output contains 'JOUR'\nOutput: Bonjour"
    assert len(raised.traceback.filter(raised)) == 1


@pytest.mark.parametrize("text", ["{{name}}", "file://a.txt", "file://a.py"])
def test_a_value_is_taken_as_it_is(text):
    assert check(text, "equals", text).outcome == "passed"


def test_messages_and_runs_can_be_checked(tmp_path):
    message = AIMessage([{"type": "text", "text": "一、甲\n"}, {"type": "text", "text": "二、乙"}])
    check(message, "list", ["甲", "乙"])
    run = trace(build_agent_graph(ScriptedModel([call("list_files"), "None."]), tmp_path), "List")
    check(run, "equals", "None.")
    check(run, "python", lambda output, context: context.toolCalls[0]["name"] == "list_files")
    with pytest.raises(AssertionError, match=r"Calls: 1 of list_\*"):
        check(run, "not-trajectory:tool-used", "list_*")


def test_it_works_inside_a_running_loop():
    async def test():
        return judge("Hello", "Greets", model=ScriptedModel([PASS]))

    assert asyncio.run(test()).reason == "It greets."


def test_criteria_fail_with_each_reason():
    reply = {"tone": {"reason": "Curt.", "score": 2}, "help": {"reason": "Clear.", "score": 5}}
    with pytest.raises(AssertionError, match=r"mean is 3.5 of 5.*\ntone: 2/5. Curt."):
        judge("No.", ["tone", "help"], model=ScriptedModel([json.dumps(reply)]))


def test_no_verdict_is_not_an_assertion_error():
    with pytest.raises(CheckError, match="The judge's reply: Looks good"):
        check("Hello", "not-llm-rubric", "Is rude", model=ScriptedModel(["Looks good"] * 2))
    assert not issubclass(CheckError, AssertionError)


def test_any_langchain_embeddings_serve():
    embeddings = DeterministicFakeEmbedding(size=64)
    check("cat", "similar", "cat", embeddings=embeddings)
    with pytest.raises(AssertionError, match="similarity"):
        check("cat", "similar", "dog", embeddings=embeddings)


@pytest.fixture
def model(stub):
    return ChatOpenAI(model="gpt-4o-mini", base_url=f"{stub.url}/v1", api_key="x", max_retries=0)


def test_the_judge_is_recorded_and_replayed(stub, model, tmp_path):
    stub.respond = lambda request: chat(PASS)
    for mode in ("once", "none"):
        with use_cassette(tmp_path / "judge.yaml", record_mode=mode):
            judge("Hello", "Greets", model=model)
    assert len(stub.seen) == 1
    with pytest.raises(CassetteMismatch), use_cassette(tmp_path / "judge.yaml"):
        judge("Go away", "Greets", model=model)


def test_an_outage_and_a_cut_reply_are_errors_under_not(stub, model, tmp_path):
    cut = chat('{"pass": false}')
    cut.body["choices"][0]["finish_reason"] = "length"
    for reply, message in ((Reply({"error": "down"}, 500), "500"), (cut, "reason: length")):
        stub.respond = lambda request, reply=reply: reply
        with use_cassette(tmp_path / "c.yaml", "off"), pytest.raises(CheckError, match=message):
            check("Hello", "not-llm-rubric", "Is rude", model=model)
