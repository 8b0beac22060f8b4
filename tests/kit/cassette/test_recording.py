import itertools
import os
import signal
import subprocess
import sys

import pytest
from langchain_openai import ChatOpenAI

from agent_testkit import CassetteMismatch
from agent_testkit.cassette import RecordingStopped, budget, keys, read_calls
from agent_testkit.cassette.storage import store
from agent_testkit.settings import SettingsError
from tests.kit.cassette.tape import CLIENT, echo
from tests.kit.stub import Reply, chat


def talk(tape, *texts):
    return [tape.ask(*texts[:turn]) for turn in range(1, len(texts) + 1)]


def asked(tape):
    texts = [request.json["messages"][-1]["content"] for request in tape.stub.seen]
    tape.stub.seen.clear()
    return texts


def fail_after(tape, *texts, error=ZeroDivisionError, mode="new_episodes"):
    with pytest.raises(error), tape.record(mode):  # noqa: PT012
        talk(tape, *texts)
        raise error


def test_new_episodes_pays_from_the_first_change_on_and_drops_the_rest(tape):
    with tape.record("once"):
        talk(tape, "a", "b", "c", "d")
    asked(tape)
    with tape.record("new_episodes"):
        talk(tape, "a", "x", "c")
    assert asked(tape) == ["x", "c"]
    assert [call.text for call in read_calls(tape.path)] == ["a", "x", "c"]


def test_once_replays_what_exists(tape):
    with tape.record("once"):
        tape.ask("a")
    with pytest.raises(CassetteMismatch), tape.record("once"):
        tape.ask("b")


@pytest.mark.parametrize("mode", ["rewrite", "all"])
def test_rewriting_replaces(tape, mode):
    with tape.record():
        tape.ask("a")
    tape.stub.respond = lambda request: chat("new")
    with tape.record(mode):
        tape.ask("a")
    assert [call.text for call in read_calls(tape.path)] == ["new"]


def test_off_is_live_and_writes_nothing(tape):
    with tape.record("off"):
        assert tape.ask("a") == "a"
    assert not list(tape.path.parent.iterdir())


def test_a_misspelt_mode_or_option_is_refused(tape):
    with pytest.raises(SettingsError, match="rewrit"):
        tape.record("rewrit")
    with pytest.raises(SettingsError, match="Did you mean 'allow_hosts'"):
        tape.record(allow_host=["x"])
    with pytest.raises(SettingsError, match="Expected `array`"):
        tape.record(allow_hosts="x")


@pytest.mark.parametrize("mode", ["rewrite", "new_episodes"])
def test_the_same_traffic_leaves_the_file_alone(tape, mode):
    with tape.record():
        talk(tape, "a", "b")
    tape.path.write_text(tape.text.replace("seconds: 0.0\n", "seconds: 0.01\n"))
    before = tape.text
    with tape.record(mode):
        talk(tape, "a", "b")
    assert tape.text == before


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt])
def test_a_failed_recording_keeps_the_file_and_its_paid_calls(tape, error):
    with tape.record():
        tape.ask("old")
    before = tape.text
    fail_after(tape, "a", "b", error=error)
    assert tape.text == before
    assert (tape.path.parent / ".unfinished/.gitignore").read_text() == "*\n"
    asked(tape)
    with tape.record("new_episodes"):
        talk(tape, "a", "b", "c")
    assert asked(tape) == ["c"]
    assert not store.unfinished_path(tape.path).exists()


def test_rewrite_does_not_reuse_unfinished_calls(tape):
    fail_after(tape, "a")
    with tape.record("rewrite"):
        tape.ask("a")
    assert asked(tape) == ["a", "a"]


def test_a_killed_recording_keeps_the_file_and_its_paid_calls(tape):
    with tape.record():
        tape.ask("old")
    before = tape.text
    script = f"""
import os, signal, types
from agent_testkit.cassette.storage import saving
from tests.kit.cassette.tape import Tape
saving._CHECKPOINT_SECONDS = 0
tape = Tape(types.SimpleNamespace(url={tape.stub.url!r}), {str(tape.path)!r})
with tape.record():
    tape.ask("paid")
    os.kill(os.getpid(), signal.SIGKILL)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == -signal.SIGKILL
    assert tape.text == before
    assert [call.text for call in read_calls(store.unfinished_path(tape.path))] == ["paid"]


def test_a_failed_write_leaves_the_old_file(tape, monkeypatch):
    with tape.record():
        tape.ask("old")
    before = tape.text
    monkeypatch.setattr(os, "fsync", lambda file: 1 / 0)
    with pytest.raises(ZeroDivisionError), tape.record():
        tape.ask("new")
    assert [file.read_text() for file in tape.path.parent.iterdir()] == [before]


def limited_once(tape):
    replies = itertools.chain(
        [Reply({}, 429, {"retry-after-ms": "1"})], itertools.repeat(chat("ok"))
    )
    tape.stub.respond = lambda request: next(replies)
    return ChatOpenAI(base_url=f"{tape.stub.url}/v1", api_key="x")


@pytest.mark.parametrize("keep", [False, True])
def test_a_rate_limit_that_a_retry_overcame_is_stored_only_on_request(tape, keep):
    model = limited_once(tape)
    assert tape.both(lambda: model.invoke("hi").text, keep_retries=keep) == ("ok", "ok")
    assert ("status: 429" in tape.text) == keep


def test_an_error_that_a_tool_saw_is_kept(tape):
    replies = iter([Reply(b"", 503), Reply(b"up")])
    tape.stub.respond = lambda request: next(replies)
    live, replayed = tape.both(lambda: [CLIENT.get(tape.stub.url).status_code for _ in "ab"])
    assert live == replayed == [503, 200]


@pytest.mark.parametrize("status", [401, 404, 500])
def test_recording_again_does_not_reuse_an_outage_or_a_wrong_key(tape, status):
    tape.stub.respond = lambda request: Reply({}, status)
    assert tape.both(lambda: tape.post("a").status_code) == (status, status)
    tape.stub.respond = echo
    with tape.record("new_episodes"):
        assert tape.ask("a") == "a"


def test_an_endless_agent_is_stopped_by_default(tape):
    with pytest.raises(RecordingStopped, match="max_live_calls is 50"), tape.record():
        talk(tape, *"x" * 60)
    assert len(tape.stub.seen) == 50
    assert not tape.path.exists()


@pytest.mark.parametrize("cap", [{"max_run_tokens": 30}, {"max_run_usd": 8e-6}])
def test_a_cap_holds_across_cassettes(tape, cap):
    with budget.shared_ledger():
        with tape.record(**cap):
            tape.ask("a")
        with pytest.raises(RecordingStopped, match=min(cap)), tape.record(**cap):
            talk(tape, "b", "c")
    assert asked(tape) == ["a", "b"]


def test_a_dollar_cap_refuses_a_model_without_a_price(tape):
    with pytest.raises(RecordingStopped, match="no known price"), tape.record(max_run_usd=1):
        tape.ask("a", model="unheard-of")


def test_made_up_keys_are_set_for_replay_only(tape, monkeypatch):
    monkeypatch.setattr(keys, "join", type(keys._keys)(keys._keys._make).join)
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("ANTHROPIC_API_KEY", "mine")
    with tape.record():
        assert "OPENAI_API_KEY" not in os.environ
    with tape.replay():
        assert os.environ["OPENAI_API_KEY"] == keys.PLACEHOLDER_KEY
        assert os.environ["ANTHROPIC_API_KEY"] == "mine"
    assert "OPENAI_API_KEY" not in os.environ


def test_a_change_that_python_calls_equal_is_still_recorded(tape):
    for temperature in (1, True, 1.0):
        assert tape.both(lambda value=temperature: tape.ask("a", temperature=value)) == ("a", "a")


def test_a_reply_that_the_failure_cut_short_is_asked_for_again(tape):
    tape.stub.respond = lambda request: Reply(iter([b"a", b"b"]))
    with pytest.raises(KeyError), tape.record(), CLIENT.stream("GET", tape.stub.url):
        raise KeyError
    with tape.record("new_episodes"):
        assert CLIENT.get(tape.stub.url).text == "ab"
