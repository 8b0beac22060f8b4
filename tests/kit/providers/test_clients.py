"""Each client behaves the same while recording and on replay as it does with no cassette."""

import gc
import gzip
import json
import socket
import threading
import zlib
from compression import zstd

import brotli
import pytest

from agent_testkit import CassetteMismatch, use_cassette
from agent_testkit.cassette.storage import store
from tests.kit.providers.clients import CLIENTS, connect
from tests.kit.stub import Handler, Reply, sse

pytestmark = pytest.mark.parametrize("name", CLIENTS)
KEY = "made-up-key-4f9a7c21d0"
PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 600
TEXT = {"content-type": "text/plain"}
PACKERS = {
    "gzip": gzip.compress,
    "deflate": zlib.compress,
    "br": brotli.compress,
    "zstd": zstd.compress,
}


@pytest.fixture
def twice(name, path, shut_sockets):
    """Run a scenario while recording, then on replay with sockets shut. The results must agree."""

    def run(scenario, timeout=5, **options):
        with use_cassette(path, "once"), connect(name, timeout, **options) as client:
            recorded = scenario(client)
        shut_sockets()
        with use_cassette(path), connect(name, timeout, **options) as client:
            assert scenario(client) == recorded
        return recorded

    return run


def outcome(client, url):
    """What arrived, and the type of the error that ended it."""
    received = b""
    try:
        with client.open(url) as reply:
            for chunk in reply.chunks:
                received += chunk
    except Exception as error:
        return received, type(error)
    return received, None


def endings(path):
    return [call.response.ended for call in store.load(path).calls]


@pytest.fixture
def bare_server(stub):
    """Answer with raw bytes, and hang up."""

    def answer_with(data):
        class Bare(Handler):
            def do_GET(self):
                self.wfile.write(data)
                self.close_connection = True

        stub.RequestHandlerClass = Bare
        return stub.url

    return answer_with


@pytest.mark.parametrize("encoding", PACKERS)
def test_a_compressed_reply_is_decoded_once_and_scrubbed(name, encoding, stub, path):
    text = json.dumps({"zebra": "é" * 300, "apple": KEY}).encode()
    headers = {"content-encoding": encoding, "content-type": "application/json"}
    stub.respond = lambda _: Reply(PACKERS[encoding](text), headers=headers)
    with use_cassette(path, "once"), connect(name) as client:
        assert client.fetch(stub.url, headers={"x-api-key": KEY}) == (200, text)
    assert KEY not in path.read_text()
    assert "é" * 300 in path.read_text()
    with use_cassette(path), connect(name) as client:  # noqa: SIM117
        with client.open(stub.url, headers={"x-api-key": KEY}) as reply:
            body = b"".join(reply.chunks)
    assert list(json.loads(body)) == ["zebra", "apple"]
    assert int(reply.headers["content-length"]) == len(body)
    assert "content-encoding" not in reply.headers


def test_binary_bodies_are_exact_both_ways(twice, stub):
    stub.respond = lambda seen: Reply(seen.body[::-1], headers={"content-type": "image/png"})
    sent = {"method": "PUT", "body": PNG, "headers": {"content-type": "image/png"}}
    assert twice(lambda client: client.fetch(stub.url, **sent)) == (200, PNG[::-1])


@pytest.mark.parametrize("status", [200, 204, 304, 404])
def test_an_empty_reply(twice, stub, path, status):
    stub.respond = lambda _: Reply(b"", status)
    assert twice(lambda client: client.fetch(stub.url, method="DELETE")) == (status, b"")
    assert endings(path) == [None]


def test_head_keeps_the_length_of_the_body_that_it_lacks(twice, stub):
    class Head(Handler):
        def do_HEAD(self):
            self.wfile.write(b"HTTP/1.1 200 OK\r\ncontent-length: 1234\r\n\r\n")

    def scenario(client):
        with client.open(stub.url, method="HEAD") as reply:
            return reply.headers["content-length"], b"".join(reply.chunks)

    stub.RequestHandlerClass = Head
    assert twice(scenario) == ("1234", b"")


def test_a_changed_body_is_a_mismatch(name, stub, path):
    with use_cassette(path, "once"), connect(name) as client:
        client.fetch(stub.url, method="POST", body=b"one", headers=TEXT)
    with pytest.raises(CassetteMismatch, match="two"), use_cassette(path), connect(name) as client:
        client.fetch(stub.url, method="POST", body=b"two", headers=TEXT)
    assert len(stub.seen) == 1


def test_each_hop_of_a_redirect_is_one_call(name, twice, stub, path):
    moved = Reply(b"moved", 302, {"location": f"{stub.url}/new"})
    stub.respond = lambda seen: moved if seen.path == "/old" else Reply(b"here")
    follows = name != "botocore"
    expected = (200, b"here") if follows else (302, b"moved")
    assert twice(lambda client: client.fetch(f"{stub.url}/old")) == expected
    assert len(endings(path)) == len(stub.seen) == 1 + follows


def test_cookies_work_while_recording_and_are_not_stored(name, twice, stub, path):
    stub.respond = lambda _: Reply(b"ok", headers={"Set-COOKIE": f"sid={KEY}; Path=/"})
    twice(lambda client: [client.fetch(f"{stub.url}/{page}") for page in "ab"])
    has_a_jar = name not in ("urllib3", "botocore")
    assert stub.seen[1].headers.get("cookie") == (f"sid={KEY}" if has_a_jar else None)
    assert KEY not in path.read_text()


@pytest.mark.parametrize("compressed", [False, True])
def test_a_stream_reaches_the_caller_as_it_arrives(twice, stub, compressed):
    taken, waits = threading.Semaphore(0), []
    events = [b"data: %d\n\n" % number for number in range(3)]

    def chunks():
        packer = zlib.compressobj(wbits=31)
        for event in events:
            yield packer.compress(event) + packer.flush(zlib.Z_SYNC_FLUSH) if compressed else event
            waits.append(taken.acquire(timeout=2))  # The next one waits for the caller.
        yield from [packer.flush()] * compressed

    def scenario(client):
        with client.open(stub.url) as reply:
            return b"".join(taken.release() or chunk for chunk in reply.chunks)

    headers = {"content-type": "text/event-stream"} | (
        {"content-encoding": "gzip"} if compressed else {}
    )
    stub.respond = lambda _: Reply(chunks(), headers=headers)
    assert twice(scenario) == b"".join(events)
    assert waits == [True] * 3


@pytest.fixture
def stalling(stub):
    """A stream that sends one event, and no more until the test is over."""
    over = threading.Event()

    def chunks():
        yield b"data: first\n\n"
        over.wait(5)

    stub.respond = lambda seen: Reply(b"next") if seen.path == "/next" else sse(chunks())
    yield stub
    over.set()


def test_early_close_replays_and_reading_further_fails(name, twice, stalling, path):
    def scenario(client):
        with client.open(stalling.url) as reply:
            first = next(reply.chunks)
        gc.collect(0)
        return first, client.fetch(f"{stalling.url}/next")

    assert twice(scenario) == (b"data: first\n\n", (200, b"next"))
    assert endings(path) == ["closed", None]
    further = pytest.raises(CassetteMismatch, match="read further")
    with further, use_cassette(path), connect(name) as client:
        client.fetch(stalling.url)


@pytest.fixture
def as_without_a_cassette(name, twice, path):
    def compare(url, ending, timeout=5):
        with connect(name, timeout) as client:
            _, error = outcome(client, url)
        received, replayed = twice(lambda client: outcome(client, url), timeout)
        assert endings(path) == [ending]
        return received, replayed, error

    return compare


def test_a_connection_that_breaks_in_a_stream(name, stub, as_without_a_cassette):
    stub.respond = lambda _: sse([b"data: first\n\n", None])
    received, replayed, error = as_without_a_cassette(stub.url, "broken")
    assert replayed is error is not None
    assert received == b"data: first\n\n" or name == "aiohttp"  # It drops what was not read yet.


def test_a_body_shorter_than_its_length(name, bare_server, as_without_a_cassette):
    url = bare_server(b"HTTP/1.1 200 OK\r\ncontent-length: 100\r\n\r\nshort")
    if name == "botocore":
        pytest.skip("botocore counts the bytes of a streamed body itself, above the transport")
    _, replayed, error = as_without_a_cassette(url, "broken")
    assert replayed is not None
    assert replayed is error or name == "urllib"  # Its `read1` alone does not notice.


def test_a_server_that_hangs_up_without_a_word(name, twice, bare_server, path):
    url = bare_server(b"")
    with connect(name) as client:
        expected = outcome(client, url)
    assert twice(lambda client: outcome(client, url)) == expected
    assert set(endings(path)) == {"broken"}


def test_a_refused_connection(as_without_a_cassette):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}/"
        _, replayed, error = as_without_a_cassette(url, "refused")
    assert replayed is error is not None


@pytest.mark.parametrize("listens", [False, True])
def test_a_tool_can_tell_the_model_why_a_call_failed(twice, listens):
    def complaint(client):
        try:
            client.fetch(url)
        except Exception as error:
            return f"{type(error).__name__}: {error}"

    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if listens:
            own.listen()
        url = f"http://127.0.0.1:{own.getsockname()[1]}/"
        assert twice(complaint, timeout=0.05)


def test_a_timeout_before_the_reply(as_without_a_cassette):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}/"
        _, replayed, error = as_without_a_cassette(url, "timeout", timeout=0.05)
    assert replayed is error is not None


def test_a_timeout_inside_a_stream(stalling, as_without_a_cassette):
    _, replayed, error = as_without_a_cassette(stalling.url, "timeout", timeout=0.2)
    assert replayed is error is not None


def test_one_connection_serves_many_calls(name, twice, stub):
    threads = set()
    stub.respond = lambda _: threads.add(threading.current_thread()) or Reply(b"ok")
    twice(lambda client: [client.fetch(f"{stub.url}/{number}") for number in range(4)])
    assert len(threads) == (4 if name == "urllib" else 1)  # urllib keeps none open.


def test_an_allowed_host_stays_live_and_unrecorded(name, stub, path):
    stub.respond = lambda seen: Reply(seen.body)
    for mode in ("once", "none"):
        with use_cassette(path, mode, allow_hosts=["127.0.0.1"]), connect(name) as client:
            assert client.fetch(stub.url, method="POST", body=b"live") == (200, b"live")
    assert len(stub.seen) == 2
    assert not path.exists()


def test_a_recording_replays_through_any_other_client(name, stub, path, shut_sockets):
    stub.respond = lambda _: Reply({"b": 1, "a": 2})
    sent = {"method": "POST", "body": b"hi", "headers": TEXT}
    with use_cassette(path, "once"), connect("httpx") as client:
        recorded = client.fetch(f"{stub.url}/a%20b?q=%C3%A9&r=1", **sent)
    shut_sockets()
    with use_cassette(path), connect(name) as client:
        assert client.fetch(f"{stub.url}/a%20b?q=%C3%A9&r=1", **sent) == recorded
