import asyncio
import contextlib
import itertools
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from langchain_core.runnables import RunnableLambda
from langchain_openai import ChatOpenAI
from langgraph.graph import StateGraph

from agent_testkit import CassetteMismatch, use_cassette
from agent_testkit.cassette.intercept.side_traffic import kind_of
from tests.kit.cassette.tape import CLIENT, echo
from tests.kit.stub import Handler, Reply, chat

TOOL = {"type": "function", "function": {"name": "f", "parameters": {"type": "object"}}}
BASE = {"tools": [TOOL], "temperature": 1, "seed": 2**70}


def mismatch(tape, scenario, **options):
    with pytest.raises(CassetteMismatch) as caught, tape.replay(**options):
        scenario()
    return str(caught.value)


def counting(tape):
    numbers = itertools.count(1)
    tape.stub.respond = lambda request: chat(str(next(numbers)))


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"model": "gpt-4o"}, "model"),
        ({"temperature": True}, "temperature"),
        ({"seed": 2**70 + 1}, "seed"),
        ({"top_p": 0.5}, "top_p"),
        ({"tools": [TOOL | {"function": {"name": "g"}}]}, "tools[0].function.name"),
        ({"headers": {"OpenAI-Beta": "v2"}}, "headers.openai-beta"),
        ({"headers": {"X-Tenant": "b"}}, "headers.x-tenant"),
    ],
)
def test_any_change_fails_and_names_the_field(tape, change, field):
    with tape.record():
        tape.ask("hi", **BASE)
    assert f"\n  {field}\n" in mismatch(tape, lambda: tape.ask("hi", **BASE | change))
    assert len(tape.stub.seen) == 1


@pytest.mark.parametrize(
    ("method", "url"),
    [
        ("DELETE", "{}/a?x=1&y=2"),
        ("GET", "{}/b?x=1&y=2"),
        ("GET", "{}/a?x=1&y=3"),
        ("GET", "{}/a?x=1&y=2&y=2"),
        ("GET", "http://localhost:1/a?x=1&y=2"),
    ],
)
def test_method_host_path_and_query_are_matched(tape, method, url):
    tape.stub.respond = lambda request: Reply(b"ok")
    with tape.record():
        CLIENT.get(f"{tape.stub.url}/a?x=1&y=2")
    with tape.replay():
        assert CLIENT.get(f"{tape.stub.url}/a?y=2&x=1").text == "ok"
    assert "differs" in mismatch(tape, lambda: CLIENT.request(method, url.format(tape.stub.url)))


def test_key_order_spacing_and_sdk_headers_are_no_change(tape):
    with tape.record():
        tape.ask("hi", headers={"User-Agent": "sdk/1", "X-Stainless-Retry-Count": "0"})
    body = {"model": "gpt-4o-mini", "messages": [{"content": "hi", "role": "user"}]}
    with tape.replay():
        assert CLIENT.post(tape.url, content=json.dumps(body, indent=3)).status_code == 200


def test_a_change_anywhere_in_a_continued_conversation_is_seen(tape):
    def talk(first="a", second="b", **fields):
        tape.ask("a")
        tape.ask("a", "b")
        tape.ask(first, second, "c", **fields)

    with tape.record():
        talk()
    assert "messages[0].content" in mismatch(tape, lambda: talk(first="x"))
    assert "messages[1].content" in mismatch(tape, lambda: talk(second="x"))
    assert "model" in mismatch(tape, lambda: talk(model="gpt-4o-mina"))


def test_the_diff_is_centred_on_one_word_of_a_large_prompt(tape):
    prompt = "Some filler.\n" * 2000 + "Always be {} here. " + "More filler. " * 2000
    with tape.record():
        tape.ask(prompt.format("polite"))
    message = mismatch(tape, lambda: tape.ask(prompt.format("rude")), rerecord="make tapes")
    assert len(message) < 700
    for part in ("recorded call 1", "content, line 2001", "be polite here", "be rude here"):
        assert part in message
    assert message.endswith("record again: make tapes")


def test_identical_requests_get_their_answers_in_order_once_each(tape):
    counting(tape)
    assert tape.both(lambda: [tape.ask("same"), tape.ask("same")]) == (["1", "2"], ["1", "2"])
    message = mismatch(tape, lambda: [tape.ask("same") for _ in range(3)])
    assert "recorded 2 times" in message


def test_a_call_that_was_never_made_fails(tape):
    with tape.record():
        tape.ask("one")
        tape.ask("two")
    assert "call 2: POST" in mismatch(tape, lambda: tape.ask("one"))


def test_a_swallowed_mismatch_fails_on_closing_even_behind_another_error(tape):
    def swallow():
        with contextlib.suppress(BaseException):
            tape.ask("other")

    with tape.record():
        tape.ask("one")
    assert "other" in mismatch(tape, swallow)
    assert "other" in mismatch(tape, lambda: (swallow(), 1 / 0))


@pytest.mark.parametrize("asynchronous", [False, True])
def test_neither_retries_nor_fallbacks_hide_a_mismatch(tape, asynchronous):
    model = ChatOpenAI(model="gpt-4o-mini", base_url=f"{tape.stub.url}/v1", api_key="x")
    with tape.record():
        model.invoke("one")
    chain = model.with_retry().with_fallbacks([model])
    with contextlib.suppress(CassetteMismatch), tape.replay():
        try:
            asyncio.run(chain.ainvoke("two")) if asynchronous else chain.invoke("two")
        except BaseException as error:
            raised = error
    assert isinstance(raised, CassetteMismatch)
    assert '"two"' in str(raised)


def test_parallel_calls_match_in_any_order_and_are_stored_in_one(tape):
    def fan_out(seed):
        order = random.Random(seed).sample("abcdefgh", 8)

        def ask(text):
            time.sleep(0.02 + order.index(text) / 500)
            return tape.ask(text)

        with ThreadPoolExecutor(8) as pool:
            return list(pool.map(ask, "abcdefgh"))

    def recorded_order(seed):
        with tape.record():
            fan_out(seed)
        with tape.replay() as cassette:
            assert fan_out(seed + 1) == list("abcdefgh")
        return cassette.recorded_requests

    assert recorded_order(1) == recorded_order(5)


def test_identical_parallel_requests_keep_their_own_answers(tape):
    counting(tape)
    delays = iter([(0, 0.05), (0.05, 0)])

    def fan_out():
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(lambda wait: time.sleep(wait) or tape.ask("same"), next(delays)))

    live, replayed = tape.both(fan_out)
    assert live == replayed


def test_concurrent_tasks_each_have_their_own_cassette(tape, tmp_path):
    async def one(client, text, mode):
        with use_cassette(tmp_path / f"{text}.yaml", mode):
            await asyncio.sleep(0.01)
            body = {"model": "m", "messages": [{"role": "user", "content": text}]}
            return (await client.post(tape.url, json=body)).json()["choices"][0]["message"]

    async def several(mode):
        async with httpx2.AsyncClient() as client:
            return await asyncio.gather(*(one(client, text, mode) for text in "abc"))

    assert asyncio.run(several("once")) == asyncio.run(several("none"))
    assert len(tape.stub.seen) == 3


def test_ignored_fields_need_no_new_recording_and_hide_nothing_else(tape):
    with tape.record():
        tape.ask("hi")
    extra = {"metadata": {"build": 7}, "headers": {"X-Build": "7"}}
    assert 'add "headers.x-build" to the setting' in mismatch(tape, lambda: tape.ask("hi", **extra))
    ignore = ["metadata.build", "headers.X-Build"]
    with tape.replay(ignore_fields=ignore) as cassette:
        tape.ask("hi", **extra)
    assert cassette.requests[0]["body"]["metadata"] == {"build": 7}
    assert "metadata" not in cassette.recorded_requests[0]["body"]
    assert "differs" in mismatch(tape, lambda: tape.ask("ho", **extra), ignore_fields=ignore)


def test_a_missing_file_suggests_the_near_name(tape):
    with tape.record():
        tape.ask("hi")
    with (
        pytest.raises(CassetteMismatch, match=r"may be tape\.yaml"),
        use_cassette(tape.path.with_name("tapes.yaml")),
    ):
        tape.ask("hi")


def test_reading_past_an_early_close_fails(tape):
    tape.stub.respond = lambda request: Reply(iter([b"first", b"second"]))
    with tape.record(), CLIENT.stream("GET", tape.stub.url) as response:
        next(response.iter_bytes())
    assert "read further" in mismatch(tape, lambda: CLIENT.get(tape.stub.url))


def test_a_call_that_the_caller_timed_out_times_out_again(tape):
    tape.stub.respond = lambda request: time.sleep(0.5) or chat("late")

    async def impatient():
        async with httpx2.AsyncClient() as client:
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(client.get(tape.stub.url), 0.15)

    tape.both(lambda: asyncio.run(impatient()))
    assert "ended: cancelled" in tape.text


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("/api/v1/metrics", {"params": {"q": "a"}}, {"params": {"q": "b"}}),
        ("/o", {"params": {"key": "invoice-2024-customer-1234"}}, {"params": {"key": "all"}}),
        ("/o", {"params": {"assertion": "total > 0"}}, {"params": {"assertion": "total < 0"}}),
        (
            "/o",
            {"headers": {"X-Session": "ticket-4242"}},
            {"headers": {"X-Session": "ticket-4243"}},
        ),
        ("/orders", {"headers": {"X-Account-Id": "1"}}, {"headers": {"X-Account-Id": "2"}}),
        ("/q", {"headers": {"X-Routing-Key": "eu"}}, {"headers": {"X-Routing-Key": "us"}}),
        ("/q", {"headers": {"X-Keywords": "ink"}}, {"headers": {"X-Keywords": "pens"}}),
        ("/u", *({"params": {"password_reset_email": f"{to}@example.com"}} for to in "ab")),
        ("/orders", {"params": {"order_key": "a1" * 12}}, {"params": {"order_key": "b2" * 12}}),
    ],
)
def test_a_tools_request_is_not_mistaken_for_tracing_or_a_credential(tape, path, before, after):
    tape.stub.respond = lambda request: Reply(b"ok")
    with tape.record():
        CLIENT.get(tape.stub.url + path, **before)
    assert "differs" in mismatch(tape, lambda: CLIENT.get(tape.stub.url + path, **after))


def test_identical_requests_of_a_batch_inside_a_graph_node_keep_their_answers(tape):
    counting(tape)
    delays = random.Random(0)
    vote = RunnableLambda(lambda text: time.sleep(delays.random() / 30) or tape.ask(text))
    builder = StateGraph(dict).add_node("vote", lambda _: {"votes": vote.batch(["same"] * 6)})
    graph = builder.set_entry_point("vote").compile()
    live, replayed = tape.both(lambda: graph.invoke({}))
    assert live == replayed


@pytest.mark.parametrize("kind", ["subscriptions", "accounts"])
def test_a_customers_id_in_a_path_is_data(tape, kind):
    one, other = (f"{digit * 8}-5d4a-4b6c-9e7f-1a2b3c4d5e6f" for digit in "39")
    tape.stub.respond = lambda request: Reply(b"ok")
    with tape.record():
        CLIENT.post(f"{tape.stub.url}/{kind}/{one}/cancel")
    assert "url" in mismatch(tape, lambda: CLIENT.post(f"{tape.stub.url}/{kind}/{other}/cancel"))


def test_only_the_uploads_of_an_analytics_service_are_tracing():
    assert kind_of("https://us.i.posthog.com/batch/", []) == "tracing"
    assert kind_of("https://us.posthog.com/api/projects/1/events/", []) is None


def test_a_tool_can_pass_on_a_reason_phrase_and_passing_headers(tape, monkeypatch):
    monkeypatch.setattr(Handler, "responses", {404: ("NOT FOUND", ""), 200: ("OK", "")})
    tape.stub.respond = lambda request: echo(request) if request.body else Reply({}, 404)

    def scenario(tell):
        reply = CLIENT.get(tape.stub.url)
        return tape.ask(f"{reply.reason_phrase} {tell(reply.headers)}")

    live, replayed = tape.both(lambda: scenario(dict))
    assert live == replayed
    assert live.startswith("NOT FOUND {'server'")
    tape.both(lambda: scenario(bool))
    assert "date:" not in tape.text
