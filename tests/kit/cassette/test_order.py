"""When the order of calls is part of the behaviour, and when it is a race."""

import asyncio
import threading
import time
from typing import TypedDict

import pytest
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
    assert "recorded after it was made first" in mismatch(tape, lambda: run("ba", "cd"))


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
