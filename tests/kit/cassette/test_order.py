"""When the order of calls is part of the behaviour, and when it is a race."""

import asyncio
import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from typing import TypedDict

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from langchain_core.runnables import RunnableLambda
from langchain_openai import ChatOpenAI
from langgraph.graph import START, StateGraph

from agent_testkit import CassetteMismatch
from tests.kit.cassette.tape import CLIENT
from tests.kit.stub import Reply, chat


def mismatch(tape, scenario):
    with pytest.raises(CassetteMismatch) as caught, tape.replay():
        scenario()
    return str(caught.value)


def test_a_write_and_a_read_of_one_service_keep_their_order(tape):
    tape.stub.respond = lambda request: Reply(b"ok")

    def run(*calls):
        for method, path in map(str.split, calls):
            CLIENT.request(method, tape.stub.url + path)

    with tape.record():
        run("GET /a", "GET /b", "POST /deposit", "GET /balance")
    with tape.replay():
        run("GET /b", "GET /a", "POST /deposit", "GET /balance")
    assert "after call 3" in mismatch(tape, lambda: run("GET /a", "GET /b", "GET /balance"))
    assert "after call 1" in mismatch(tape, lambda: run("GET /b", "POST /deposit"))


class State(TypedDict, total=False):
    done: bool


@pytest.mark.parametrize("asynchronous", [False, True])
def test_nodes_in_a_row_keep_their_order(tape, asynchronous):
    def charge(state):
        CLIENT.post(f"{tape.stub.url}/charge")

    def read(state):
        CLIENT.get(f"{tape.stub.url}/balance")

    def run(*nodes):
        graph = StateGraph(State).add_sequence(nodes).add_edge(START, nodes[0].__name__).compile()
        return asyncio.run(graph.ainvoke({})) if asynchronous else graph.invoke({})

    tape.stub.respond = lambda request: Reply(b"ok")
    tape.both(lambda: run(charge, read))
    assert "after call 1" in mismatch(tape, lambda: run(read, charge))


def test_workers_may_share_jobs_out_anew_but_each_keeps_its_own_order(tape):
    def run(*shares):
        def work(share):
            for job in share:
                CLIENT.post(f"{tape.stub.url}/{job}")

        async def side_by_side():
            await asyncio.gather(*(asyncio.to_thread(work, share) for share in shares))

        asyncio.run(side_by_side())

    both = threading.Barrier(2, timeout=30)
    tape.stub.respond = lambda request: both.wait() * 0 or Reply(b"ok")
    with tape.record():
        run("ab", "cd")
    with tape.replay():
        run("bd", "ac")
    assert "this run made it first" in mismatch(tape, lambda: run("ba", "cd"))


def test_work_in_the_background_has_no_order(tape):
    def run(wait):
        note = threading.Timer(wait, CLIENT.post, [f"{tape.stub.url}/note"])
        note.start()
        tape.ask("think")
        CLIENT.get(f"{tape.stub.url}/notes")
        note.join()

    tape.stub.respond = lambda request: time.sleep(0.2 * bool(request.body)) or chat("ok")
    with tape.record():
        run(0)
    with tape.replay():
        run(0.1)
    assert "after:" not in tape.text


@pytest.mark.parametrize("asynchronous", [False, True])
def test_a_retry_of_a_whole_chain_is_stored_as_one_attempt(tape, asynchronous):
    replies = iter([Reply(b"a"), Reply({}, 429), Reply(b"a"), chat("ok")])
    tape.stub.respond = lambda request: next(replies)
    model = ChatOpenAI(model="m", base_url=f"{tape.stub.url}/v1", api_key="x", max_retries=0)
    search = RunnableLambda(lambda _: CLIENT.get(tape.stub.url).text)
    chain = (search | model).with_retry(wait_exponential_jitter=False)

    def run():
        return (asyncio.run(chain.ainvoke("")) if asynchronous else chain.invoke("")).content

    assert tape.both(run) == ("ok", "ok")
    assert tape.text.count("- call:") == 2


def run_plan(tape, plan, pauses):
    """A list runs in a row and a tuple side by side, each part as a task. A text is a call."""

    async def run(step, path):
        if isinstance(step, str):
            await asyncio.sleep(next(pauses))
            CLIENT.request(step, f"{tape.stub.url}{path}/call")
        elif isinstance(step, tuple):
            await asyncio.gather(*(run(each, f"{path}/{n}") for n, each in enumerate(step)))
        else:
            for number, each in enumerate(step):
                part = run(each, f"{path}/{number}")
                await (part if isinstance(each, str) else asyncio.create_task(part))

    asyncio.run(run(plan, ""))


PLANS = st.recursive(
    st.sampled_from(["GET", "POST"]),
    lambda steps: st.lists(steps, min_size=2, max_size=3) | st.tuples(steps, steps),
    max_leaves=8,
)
PAUSES = st.lists(st.sampled_from([0, 0.002]), min_size=1, max_size=5).map(itertools.cycle)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(PLANS, PAUSES, PAUSES)
def test_any_plan_replays_however_its_races_end(tape, plan, live, replayed):
    tape.stub.respond = lambda request: Reply(b"ok")
    with tape.record():
        run_plan(tape, plan, live)
    with tape.replay() as cassette:
        run_plan(tape, plan, replayed)
    assert len(cassette.requests) == len(cassette.recorded_requests)


def test_steps_in_a_row_keep_their_order_beside_other_work(tape):
    async def run(*paths):
        async def in_a_row():
            for path in paths:
                await asyncio.to_thread(CLIENT.post, tape.stub.url + path)

        await asyncio.gather(in_a_row(), asyncio.to_thread(tape.ask, "title"))

    tape.stub.respond = lambda request: chat("ok")
    tape.both(lambda: asyncio.run(run("/charge", "/ship")))
    assert "made it first" in mismatch(tape, lambda: asyncio.run(run("/ship", "/charge")))


def test_new_episodes_gives_reused_parallel_calls_no_order(tape):
    both = threading.Barrier(2, timeout=30)

    def search(word, wait):
        time.sleep(wait)
        CLIENT.post(f"{tape.stub.url}/{word}")

    def run(prompt, wait=0):
        with ThreadPoolExecutor(2) as pool:
            pool.submit(search, "a", wait)
            time.sleep(0.02)
            pool.submit(search, "b", 0)
        tape.ask(prompt)

    tape.stub.respond = lambda request: (not request.body and both.wait() * 0) or chat("ok")
    for prompt in ("old", "new"):
        with tape.record("new_episodes"):
            run(prompt)
    with tape.replay() as cassette:
        run("new", wait=0.2)
    assert len(cassette.requests) == 3
