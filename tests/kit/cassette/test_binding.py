import json
import os
import tempfile
import uuid

import pytest
from langchain_openai import ChatOpenAI

from agent_testkit import CassetteMismatch
from agent_testkit.cassette.values.origins import Memory
from agent_testkit.settings import SettingsError
from tests.kit.cassette.tape import CLIENT, Tape, echo
from tests.kit.stub import Reply, Stub, chat, chat_events, sse

ORDER = "3f2b8c1e-5a47-4d2b-9c1a-7e6f5d4c3b2a"
OTHER_ORDER = "9a1b8c1e-5a47-4d2b-9c1a-7e6f5d4c3b2a"


@pytest.mark.parametrize(
    "make",
    [
        lambda factory: str(uuid.uuid4()),
        lambda factory: uuid.uuid4().hex,
        lambda factory: str(uuid.uuid1()).upper(),
        lambda factory: str(uuid.uuid6()),
        lambda factory: str(uuid.uuid7()),
        lambda factory: tempfile.mkdtemp(dir=factory.mktemp("any")),
        lambda factory: os.path.basename(
            tempfile.mkdtemp(".csv", "report_", factory.getbasetemp())
        ),
        lambda factory: f"{factory.mktemp('data')}/a.txt",
    ],
)
def test_a_changing_value_is_bound_both_ways(tape, tmp_path_factory, make, request):
    def scenario():
        value = make(tmp_path_factory)
        assert tape.ask(f"请用{value}。") == f"请用{value}。"
        return value

    live, replayed = tape.both(scenario, basetemp=request.config.option.basetemp)
    assert live != replayed
    assert live not in tape.text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (lambda: ORDER, lambda: OTHER_ORDER),
        (lambda: uuid.UUID(ORDER, version=4), lambda: uuid.UUID(OTHER_ORDER, version=4)),
        (lambda: uuid.uuid5(uuid.NAMESPACE_URL, "a"), lambda: uuid.uuid5(uuid.NAMESPACE_URL, "b")),
        (lambda: uuid.uuid8(1, 2, 3), lambda: uuid.uuid8(1, 2, 4)),
        (lambda: "2027-01-04T10:00:00", lambda: "2027-01-05T10:00:00"),
        (lambda: f"{os.getcwd()}/a.txt", lambda: f"{os.getcwd()}/b.txt"),
        (lambda: "/tmp/tmpabcd1234", lambda: "/tmp/tmpabcd1235"),
        (lambda: "http://127.0.0.1:5432", lambda: "http://127.0.0.1:5433"),
    ],
)
def test_data_that_only_looks_incidental_is_matched(tape, before, after):
    with tape.record():
        tape.ask(f"Refund {before()}")
    with pytest.raises(CassetteMismatch), tape.replay():
        tape.ask(f"Refund {after()}")


def test_only_the_random_part_of_a_temporary_name_is_bound(tape, tmp_path):
    with tape.record():
        tape.ask(tempfile.mkdtemp(prefix="report_", dir=tmp_path))
    with pytest.raises(CassetteMismatch, match="invoice_"), tape.replay():
        tape.ask(tempfile.mkdtemp(prefix="invoice_", dir=tmp_path))


@pytest.mark.parametrize(("recorded", "sent"), [("aba", "abb"), ("aab", "abb"), ("abb", "aaa")])
def test_values_are_bound_one_to_one_across_calls(tape, recorded, sent):
    def scenario(pattern):
        ids = {"a": uuid.uuid4(), "b": uuid.uuid4()}
        for step, letter in enumerate(pattern):
            tape.ask(f"step {step}: {ids[letter]}")

    with tape.record():
        scenario(recorded)
    with pytest.raises(CassetteMismatch, match="which value stands where"), tape.replay():
        scenario(sent)


def test_numbering_does_not_depend_on_the_order_of_calls(tape):
    def scenario(order):
        ids = {name: uuid.uuid4() for name in "ab"}
        for name in order:
            assert tape.ask(f"{name} {ids[name]}") == f"{name} {ids[name]}"
        tape.ask(f"{ids['a']} then {ids['b']}")

    with tape.record():
        scenario("ab")
    with tape.replay():
        scenario("ba")


def test_an_id_that_a_server_in_this_process_made_is_data(tape):
    tape.stub.respond = lambda request: chat(str(uuid.uuid4()))
    live, replayed = tape.both(lambda: tape.ask(f"{tape.ask('new')} and {uuid.uuid4()}"))
    assert live == replayed


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("folder", ["/srv/b", 'C:\\Users\\"b"\\新'])
def test_a_path_in_tool_arguments_is_escaped_for_its_depth(tape, streamed, folder):
    arguments = {"path": "/srv/a/x.txt", "nested": json.dumps({"path": "/srv/a"})}
    call = {"index": 0, "id": "c", "type": "function", "function": {"name": "write"}}
    deltas = [{"tool_calls": [call]}]
    for letter in json.dumps(arguments):
        deltas.append({"tool_calls": [{"index": 0, "function": {"arguments": letter}}]})
    tape.stub.respond = lambda request: (
        sse(chat_events(deltas)) if streamed else chat(calls=[("write", arguments)])
    )
    model = ChatOpenAI(base_url=f"{tape.stub.url}/v1", api_key="x", streaming=streamed)
    with tape.record(bind={"home": "/srv/a"}):
        model.invoke(json.dumps({"write to": "/srv/a"}))
    with tape.replay(bind={"home": folder}):
        args = model.invoke(json.dumps({"write to": folder})).tool_calls[0]["args"]
    assert args["path"] == f"{folder}/x.txt"
    assert json.loads(args["nested"]) == {"path": folder}


def test_a_longer_name_is_not_the_bound_one(tape):
    with tape.record(bind={"home": "/srv/a"}):
        tape.ask("/srv/a /srv/ab /data/srv/a /srv/a.bak /srv/a.")
    assert "@{home} /srv/ab /data/srv/a /srv/a.bak @{home}." in tape.text


def test_literal_tmp_replays_where_the_temporary_folder_is_elsewhere(tape, tmp_path, monkeypatch):
    with tape.record():
        tape.ask("Never write to /tmp/cache")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with tape.replay():
        assert tape.ask("Never write to /tmp/cache") == "Never write to /tmp/cache"


def test_a_port_is_bound_even_in_a_prompt_that_comes_before_its_request(tape):
    def scenario():
        with Stub(lambda request: Reply(b"page")) as site:
            return CLIENT.get(tape.ask(f"{site.url}/page")).text

    assert tape.both(scenario) == ("page", "page")
    with Stub(echo) as moved, tape.replay():
        tape.url = Tape(moved, None).url
        assert scenario() == "page"


def test_users_add_values_and_patterns(tape):
    numbers = iter([1234, 5678, 9012])

    def scenario():
        ticket = f"ticket T-{next(numbers)}"
        assert tape.ask(ticket) == ticket

    tape.both(scenario, bind_patterns={"ticket": r"T-(\d+)"})
    with tape.record() as cassette:
        cassette.bind(customer="C-1")
        tape.ask("Bill C-1")
    with tape.replay() as cassette:
        cassette.bind(customer="C-2")
        assert tape.ask("Bill C-2") == "Bill C-2"
    with pytest.raises(SettingsError, match="uuid"):
        tape.replay(bind={"uuid": "x"})


def test_an_unknown_changing_value_suggests_the_setting(tape):
    with tape.record():
        tape.ask("Job 881204 is done")
    with pytest.raises(CassetteMismatch, match="bind_patterns"), tape.replay():
        tape.ask("Job 993177 is done")


def test_text_that_looks_like_a_placeholder_is_text(tape):
    text = "@{uuid:1} @{temp} @{} @{piece}"
    assert tape.both(lambda: tape.ask(text)) == (text, text)
    with tape.record():
        tape.ask(str(uuid.uuid4()))
    with pytest.raises(CassetteMismatch), tape.replay():
        tape.ask("@{uuid:1}")


def test_memory_keeps_the_earliest_and_the_latest_values():
    memory = Memory(10)
    for value in range(100):
        memory.add(value)
    assert [value for value in range(100) if value in memory] == [*range(10), *range(80, 100)]


def test_one_name_holds_one_value(tape):
    with (
        tape.replay(bind={"order": "A"}) as cassette,
        pytest.raises(SettingsError, match="already"),
    ):
        cassette.bind(order="B")


def test_langchains_message_ids_in_a_prompt(tape):
    model = ChatOpenAI(base_url=f"{tape.stub.url}/v1", api_key="x")
    live, replayed = tape.both(lambda: model.invoke(repr(model.invoke("hi"))).text)
    assert "lc_run--" in live != replayed


def test_a_models_own_mention_of_tmp_is_data(tape, tmp_path, monkeypatch):
    tape.stub.respond = lambda request: chat("ls /tmp")
    with tape.record():
        tape.ask("How do I list it?")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with tape.replay():
        assert tape.ask("How do I list it?") == "ls /tmp"
