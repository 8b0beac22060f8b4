"""Nothing gets past a cassette. Each "remote" host here is the test's own stub in disguise."""

import asyncio
import gc
import http.client
import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from agent_testkit import CassetteMismatch, use_cassette
from agent_testkit.cassette.intercept import guard
from tests.kit.cassette.tape import CLIENT
from tests.kit.stub import Reply, Stub, chat_events, sse


@pytest.fixture
def remote(stub, monkeypatch):
    monkeypatch.setattr(guard, "is_local", lambda host: False)
    return stub.server_port


def test_a_local_database_and_an_event_loop_keep_working(tape):
    with tape.replay():
        socket.create_connection(tape.stub.server_address).close()
        asyncio.run(asyncio.sleep(0))


@pytest.mark.parametrize(("host", "word"), [("127.0.0.1", "connection"), ("localhost", "look-up")])
def test_no_other_connection_or_look_up_leaves(tape, remote, host, word):
    with pytest.raises(CassetteMismatch, match=f"{word} .* allow_hosts"), tape.replay():
        socket.create_connection((host, remote))


def test_an_allowed_name_covers_its_addresses(tape, remote):
    with tape.replay(allow_hosts=["localhost"]):
        socket.create_connection(("localhost", remote)).close()


def test_an_allowed_service_stays_live_and_unrecorded(tape):
    with Stub(lambda request: Reply(b"live")) as service:
        allow = [f"127.0.0.1:{service.server_port}"]
        tape.both(lambda: tape.ask(CLIENT.get(service.url).text), allow_hosts=allow)
    assert len(service.seen) == 2
    assert "GET" not in tape.text


def test_a_client_that_we_do_not_record_is_named_and_blocked(tape):
    def scenario():
        connection = http.client.HTTPConnection(*tape.stub.server_address)
        connection.request("GET", "/")
        connection.close()

    with pytest.raises(CassetteMismatch, match=r"http\.client"), tape.replay():
        scenario()
    assert not tape.stub.seen
    with pytest.warns(UserWarning, match="Not captured"), tape.record():
        scenario()


def test_a_straggler_stays_out_of_the_next_cassette_while_its_pool_is_reused(tape, tmp_path):
    go = threading.Event()
    with ThreadPoolExecutor(2) as pool:
        with use_cassette(tmp_path / "first.yaml", "rewrite"):
            late = pool.submit(lambda: go.wait() and tape.ask("late"))
        with tape.record():
            go.set()
            assert "had closed" in str(late.exception())
            assert pool.submit(tape.ask, "mine").result() == "mine"
    assert len(tape.stub.seen) == 1
    assert "late" not in tape.text


def test_a_worker_from_before_the_cassette_joins_it(tape):
    def scenario(context):
        go, answers = threading.Event(), []
        worker = threading.Thread(target=lambda: go.wait() and answers.append(tape.ask("hi")))
        worker.start()
        with context:
            go.set()
            worker.join()
        return answers

    assert scenario(tape.record()) == scenario(tape.replay()) == ["hi"]
    assert len(tape.stub.seen) == 1


def test_collecting_an_abandoned_stream_does_not_let_the_next_test_go_live(tape):
    tape.stub.respond = lambda request: sse(chat_events(["a", "b"]))
    with tape.record():
        lines = CLIENT.send(CLIENT.build_request("GET", tape.stub.url), stream=True).iter_lines()
        next(lines)
    with pytest.raises(CassetteMismatch), tape.replay():  # noqa: PT012
        del lines
        gc.collect()
        tape.post("new")
    assert len(tape.stub.seen) == 1


def test_langsmith_uploads_are_neither_stored_nor_sent_on_replay(tape):
    from langchain_core.runnables import RunnableLambda
    from langsmith import Client, tracing_context

    def scenario():
        client = Client(api_url=tracer.url, api_key="made-up")
        with tracing_context(enabled=True, client=client):
            RunnableLambda(tape.ask).invoke("hi")
        client.flush()
        client.cleanup()
        return len(tracer.seen)

    with Stub(lambda request: Reply({})) as tracer:
        live, replayed = tape.both(scenario)
    assert 0 < live == replayed
    assert tape.text.count("- call:") == 1


def test_a_tokenizer_is_kept_beside_the_cassettes_whatever_the_order(tape, tmp_path, monkeypatch):
    from tiktoken.load import read_file_cached

    monkeypatch.delenv("TIKTOKEN_CACHE_DIR", raising=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pyproject.toml").write_text("[tool.agent-testkit]")
    with Stub(lambda request: Reply(b"ranks")) as store:
        url = f"{store.url}/encodings/cl100k_base.tiktoken"
        with pytest.raises(CassetteMismatch, match="Commit that folder"), tape.replay():
            read_file_cached(url)
        assert tape.both(lambda: tape.ask(read_file_cached(url).decode())) == ("ranks", "ranks")
    assert len(store.seen) == len(os.listdir(tmp_path / "cassettes/tokenizers")) == 1
    assert "tiktoken" not in tape.text


@pytest.mark.parametrize("entry", ["127.0.0.1", "127.*", "127.0.0.1:*"])
def test_allowing_local_services_does_not_let_a_local_model_through(tape, entry):
    assert tape.both(lambda: tape.ask("hi"), allow_hosts=[entry]) == ("hi", "hi")


def test_a_service_can_be_allowed_once_its_port_is_known(tape):
    with tape.replay() as cassette:
        cassette.allow(tape.stub.url)
        assert tape.ask("hi") == "hi"
