import asyncio

import pytest
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableLambda, RunnableParallel
from langgraph.graph import START, MessagesState, StateGraph

from agent_testkit import ScriptedModel, atrace, trace
from agent_testkit.cassette.observers import ServedCall, observers

USED = AIMessage(
    "Hi", usage_metadata={"input_tokens": 900, "output_tokens": 100, "total_tokens": 1000}
)


def test_limits_are_inclusive_and_all_overruns_are_named():
    run = trace(ScriptedModel([USED], model_name="gpt-4o"), "Hi")
    assert run.cost == pytest.approx(900 * 2.5e-6 + 100 * 10e-6)
    run.assert_budget(tokens=1000, model_calls=1, usd=0.01, seconds=60)
    with pytest.raises(AssertionError) as failure:
        run.assert_budget(tokens=999, model_calls=0, usd=0.001)
    assert str(failure.value).splitlines()[1:] == [
        "  tokens: 1,000 is over the limit of 999",
        "  model_calls: 1 is over the limit of 0",
        "  usd: 0.00325 is over the limit of 0.001",
    ]


@pytest.mark.parametrize(
    ("agent", "limit", "why"),
    [
        (lambda: ScriptedModel(["a"]), "usd", "no price is known for the model 'scripted'"),
        (lambda: RunnableLambda(str.upper), "tokens", "no model call was seen"),
        (lambda: ScriptedModel([TimeoutError]), "tokens", "every model call failed"),
        (
            lambda: ScriptedModel(["a"]) | (lambda m: m.text) | FakeListChatModel(responses=["b"]),
            "tokens",
            "model call 2 reported no usage",
        ),
    ],
)
def test_what_cannot_be_measured_fails(agent, limit, why):
    with pytest.raises(AssertionError, match=f"{limit}: cannot be checked, as {why}"):
        trace(agent(), "Hi", raises=False).assert_budget(**{limit: 10**9})


@pytest.mark.parametrize("limit", [float("nan"), -1, "10", True])
def test_a_limit_must_be_a_number(limit):
    with pytest.raises(ValueError, match="A budget is a number"):
        trace(ScriptedModel(["a"]), "Hi").assert_budget(seconds=limit)


def serve(seconds, replayed=True):
    """Tell the observers what a cassette would. Hundreds of seconds dwarf the real time."""
    for observer in observers.get():
        observer(ServedCall("gpt-4o", 10, 5, 0, seconds, replayed))
    return "Hi"


def slow(seconds, replayed=True):
    return ScriptedModel(then=lambda _: serve(seconds, replayed))


def hundreds(run):
    return int(run.seconds // 100)


def test_replayed_latency_can_fail_a_time_budget():
    run = trace(slow(100) | (lambda reply: reply.text) | slow(200), "Hi")
    assert [int(each.seconds // 100) for each in run.model_calls] == [1, 2]
    with pytest.raises(AssertionError, match="seconds: 3"):
        run.assert_budget(seconds=299)


def test_a_live_call_is_not_counted_twice():
    assert hundreds(trace(slow(100, replayed=False), "Hi")) == 0


@pytest.mark.parametrize(("config", "expected"), [(None, 13), ({"max_concurrency": 1}, 15)])
def test_parallel_branches_cost_the_slowest(config, expected):
    def calls(*latencies):
        return lambda state: {"messages": [slow(each).invoke("Hi") for each in latencies]}

    graph = StateGraph(MessagesState).add_node("a", calls(200)).add_node("b", calls(100, 200))
    graph.add_node("join", calls(1000)).add_edge(START, "a").add_edge(START, "b")
    graph = graph.add_edge(["a", "b"], "join").compile()
    assert hundreds(trace(graph, "Go", config)) == expected
    assert hundreds(asyncio.run(atrace(graph, "Go", config))) == expected


def test_runnable_parallel_and_gather_cost_the_slowest():
    async def gather(text):
        await asyncio.gather(slow(100).ainvoke(text), slow(200).ainvoke(text))
        return await slow(400).ainvoke(text)

    assert hundreds(trace(RunnableParallel(a=slow(100), b=slow(200)), "Hi")) == 2
    run = asyncio.run(atrace(RunnableLambda(gather), "Hi"))
    assert [int(each.seconds // 100) for each in run.model_calls] == [1, 2, 4]
    assert hundreds(run) == 6


def test_a_call_through_a_bare_sdk_counts_too():
    run = trace(RunnableLambda(lambda _: serve(100) + serve(100)), "Hi")
    assert (len(run.model_calls), run.usage.total_tokens, hundreds(run)) == (2, 30, 2)


def test_embeddings_count_as_tokens_and_time_but_not_as_model_calls():
    def retrieve(question):
        for observer in observers.get():
            observer(ServedCall("text-embedding-3-small", 7, 0, 0, 100, True, embedding=True))
        return question

    run = trace(RunnableLambda(retrieve) | ScriptedModel([USED]) | retrieve, "Hi")
    run.assert_budget(model_calls=1)
    assert (len(run.embedding_calls), run.usage.total_tokens, hundreds(run)) == (2, 1014, 2)
    with pytest.raises(AssertionError, match="tokens: 1,014 is over"):
        run.assert_budget(tokens=1013)
