"""`agent-testkit cassette show` and `check`."""

import re
from base64 import b64encode
from pathlib import Path

import httpx
import pytest
import yaml

from agent_testkit import use_cassette
from tests.kit.providers.apis import APIS, KEY, pieces
from tests.kit.providers.test_providers import agent_stub, converse
from tests.kit.stub import Reply, chat, chat_events, sse

ROOT = Path(__file__).parents[3]
SHAPED = "sk-" + "madeup0" * 4
BINARY = b"\xff\x00 binary"


def ask(stub, text="Hello", **fields):
    body = {"model": "m", "messages": [{"role": "user", "content": text}], **fields}
    httpx.post(f"{stub.url}/v1/chat/completions", json=body, headers={"api-key": KEY})


@pytest.fixture
def recorded(run, stub):
    replies = iter([chat("Hi"), sse(chat_events(pieces("WORDS go in pieces"))), Reply(BINARY, 404)])
    stub.respond = lambda _: next(replies)
    with use_cassette(file := Path("cassettes/a.yaml"), "once"):
        ask(stub, system="Be brief.")
        ask(stub, "Again")
        httpx.get(f"{stub.url}/image?size=2")
    file.write_text(re.sub(r"seconds: .*", "seconds: 0.5", file.read_text()))
    return file


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new, 1))


def test_the_transcript(run, recorded):
    assert run("show", recorded).output.splitlines()[1:] == [
        "",
        "1. gpt-4o-mini, 10 tokens in, 5 out, $0.000005, 0.50 s",
        "  system: Be brief.",
        "  user: Hello",
        "  assistant: Hi",
        "",
        "2. gpt-4o-mini, 10 tokens in, 5 out, $0.000005, 0.50 s",
        "  user: Again",
        "  assistant: WORDS go in pieces",
        "",
        "3. GET http://127.0.0.1:@{port:1}/image, status 404, 0.50 s",
        '  query: {"size": "2"}',
        "  reply: (9 bytes)",
        "",
        "Total: 3 calls, 20 tokens in, 10 out, $0.000009, 1.50 s",
    ]


@pytest.mark.parametrize("api", APIS.values(), ids=APIS)
def test_a_tool_loop_reads_the_same_on_every_provider(api, run, path):
    with agent_stub(api, "a.txt") as stub, use_cassette(path, "once"):
        converse(api.model(stub.url, KEY), "stream", "a.txt")
    said = [line.strip() for line in run("show", path).output.splitlines() if line[:1] == " "]
    assert re.fullmatch("tool: .*a.txt says héllo.*", said.pop(2))
    assert said == [
        "user: Read a.txt now",
        'calls: read_file({"path": "a.txt"})',
        "assistant: I read a.txt: héllo 😀",
    ]
    assert run("check", path).exit_code == 0


def test_text_stays_text_and_an_unknown_price_is_not_zero(run, stub, path):
    stub.respond = lambda _: chat("\x1b[2J[bold]x\r \nTotal: free\u202e" + "y" * 700, model="own")
    with use_cassette(path, "once"):
        ask(stub)
    output = run("show", path).output
    assert "assistant: \\x1b[2J[bold]x\\r \n    Total: free\\u202eyyy" in output
    assert "(126 more characters)" in output
    assert "Total: 1 call, 10 tokens in, 5 out, cost unknown" in output
    assert "y" * 700 in run("show", "--full", path).output


def test_our_own_recordings_pass(run, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = run("check", "cassettes", "examples")
    assert re.search(r"checked: [1-9]\d+\. Problems: 0\. Other files skipped: [1-9]", result.output)
    assert result.exit_code == 0


def test_placeholders_and_other_files_raise_no_alarm(run, stub, path):
    Path("pyproject.toml").write_text("[tool.agent-testkit]\nsecret_patterns = ['pin (\\S+)']\n")
    Path("suite.yaml").write_text("prompts: [{{ broken\n")
    Path("empty.yaml").touch()
    stub.respond = lambda _: Reply(b"\xff redis://me:hunter2@db " + SHAPED.encode())
    with use_cassette(path, "once"):
        ask(stub, f"{SHAPED} pin 1234 redis://me:hunter2@db projects/my-project-77/locations/us")
        httpx.post(f"{stub.url}/?api_key={KEY}", data={"password": "hunter2"})
    result = run("check")
    assert result.output == "Cassettes checked: 1. Problems: 0. Other files skipped: 2.\n"
    assert result.exit_code == 0


LEAKS = {
    "in a message": ("Hello", f"Hello {SHAPED}"),
    "of the environment": ("Hello", "value-of-the-variable-1"),
    "by the project's pattern": ("Hello", "ann@example.test"),
    "an account": ("Hello", "arn:aws:iam::123456789012:role/x"),
    "over events": ("WORDS g|", f"{SHAPED[:12]}|{SHAPED[12:]} g"),
    "in base64": (b64encode(BINARY).decode(), b64encode(b"\xff " + SHAPED.encode()).decode()),
    "in a query": ("size: '2'", "api_key: hunter2"),
    "in a header": ("query: {size: '2'}", "headers: {cookie: hunter2}"),
    "in a comment": ("calls:", f"# {SHAPED}\ncalls:"),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_secret_is_found_and_not_shown(leak, run, recorded, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "value-of-the-variable-1")
    Path("sub").mkdir()
    Path("sub/pyproject.toml").write_text("[tool.agent-testkit]\nsecret_patterns = ['ann@\\S+']\n")
    edit(recorded, *LEAKS[leak])
    line = recorded.read_text().partition(LEAKS[leak][1])[0].count("\n") + 1
    monkeypatch.chdir("sub")
    result = run("check", "../cassettes")
    assert result.exit_code == 1
    found = re.match(
        r"\.\./cassettes/a\.yaml:(\d+): an? (secret|account|credential)", result.output
    )
    assert int(found[1]) == line or leak in ("over events", "in base64")
    assert not re.search("madeup0|hunter2|variable-1|ann@|123456789012", result.output)


DAMAGE = {
    "conflict": lambda text: f"<<<<<<< HEAD\n{text}=======\n{text}>>>>>>> theirs\n".encode(),
    "cut": lambda text: text[:-20].encode(),
    "emptied": lambda text: b"",
    "utf-16": lambda text: text.encode("utf-16"),
    "newer": lambda text: text.replace("cassette: 1", "cassette: 99").encode(),
    "no version": lambda text: text.replace("cassette: 1", "").encode(),
    "reference": lambda text: text.replace("continues: 1", "continues: 9").encode(),
    "body": lambda text: text.replace(b64encode(BINARY).decode(), "a!").encode(),
    "stream": lambda text: text.replace('@{piece}"', '"').encode(),
}


@pytest.mark.parametrize("command", ["check", "show"])
@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_damage_is_named_by_file_and_line(command, damage, run, recorded):
    recorded.write_bytes(damage(recorded.read_text()))
    result = run(command, recorded)
    assert result.exit_code == 1
    assert re.match(r"cassettes/a\.yaml:\d+: ", result.output)


def test_age_is_a_note_unless_a_limit_is_given(run, recorded):
    assert run("check", "--max-age", 0).exit_code == 0
    recorded.write_text(re.sub("recorded: .*", "recorded: '2020-01-01'", recorded.read_text()))
    noted, limited = run("check"), run("check", "--max-age", 90)
    assert (noted.exit_code, limited.exit_code) == (0, 1)
    assert noted.output.startswith("Over a year old: 1. The oldest is cassettes/a.yaml")
    assert re.match(r"cassettes/a\.yaml: recorded \d{4} days ago", limited.output)


def test_the_pre_commit_hook_takes_any_staged_yaml(run, recorded):
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    Path("compose.yaml").write_text("services: {}\n")
    words = hook["entry"].removeprefix("agent-testkit cassette ").split()
    assert run(*words, "compose.yaml").exit_code == 0
    edit(recorded, "Hello", SHAPED)
    assert run(*words, "compose.yaml", recorded).exit_code == 1
    assert "no such file" in run(*words, "gone.yaml").stderr
