from pathlib import Path

import httpx
import pytest

from agent_testkit import use_cassette
from agent_testkit.evals.improve.datasets import held_tests
from tests.kit.stub import chat

SUITE = """
prompts: ["{{q}}"]
providers: [echo]
defaultTest: {vars: {tone: dry}}
tests:
  - {vars: {q: fine}, assert: [{type: equals, value: fine}]}
  - {vars: {q: wrong}, description: Bad one, assert: [{type: equals, value: "file://right.txt"}]}
  - {vars: {q: broken}, assert: [{type: python, value: "1 / 0"}]}
"""


@pytest.fixture
def evaluated(cli):
    Path("suite").mkdir()
    Path("suite/right.txt").write_text("right")
    Path("suite/s.yaml").write_text(SUITE)
    assert cli("eval suite/s.yaml --output results.json").exit_code == 100


@pytest.mark.usefixtures("evaluated")
@pytest.mark.parametrize("name", ["r.csv", "r.yaml", "r.json", "r.jsonl"])
def test_a_failed_case_fails_again_until_it_is_fixed(cli, name):
    assert "Added 1 case" in cli(f"dataset add results.json {name}").output
    assert "Already there: 1" in cli(f"dataset add results.json {name}").output
    [test] = held_tests(Path(name))
    assert (test["vars"], test["description"]) == ({"q": "wrong"}, "Bad one")
    for prompt, code in (("{{q}}", 100), ("right", 0)):
        Path("again.yaml").write_text(f"prompts: ['{prompt}']\nproviders: [echo]\ntests: {name}")
        assert cli("eval again.yaml").exit_code == code


@pytest.mark.usefixtures("evaluated")
def test_picking_a_case_and_its_check(cli):
    assert "Already there: 1" in cli("dataset add results.json suite/s.yaml").output
    cli("dataset add results.json r.yaml --case FINE --expect 'not-contains: x'")
    check = {"type": "not-contains", "value": "x"}
    assert held_tests(Path("r.yaml")) == [{"vars": {"q": "fine"}, "assert": [check]}]
    for options, message in [("--case nothing", "No case has"), ("--expect 'contians: x'", "mean")]:
        refused = cli(f"dataset add results.json r.yaml {options}")
        assert (refused.exit_code, message in refused.stderr) == (1, True)


def test_a_case_keeps_its_options_its_consistency_gate_and_its_own_folder(cli):
    Path("data").mkdir()
    Path("data/right.txt").write_text("X")
    Path("right.txt").write_text("a file of the same name")
    Path("data/t.yaml").write_text("""
- vars: {q: a}
  options: {transform: output.toUpperCase()}
  consistency: {samples: 3, threshold: 0.9}
  assert: [{type: equals, value: "file://right.txt"}]
""")
    Path("s.yaml").write_text("prompts: ['{{q}}']\nproviders: [echo]\ntests: data/t.yaml")
    cli("eval s.yaml --output results.json")
    assert "cannot hold a test's 'consistency'" in cli("dataset add results.json r.csv").stderr
    cli("dataset add results.json r.yaml")
    moved = {"assert": [{"type": "equals", "value": "file://data/right.txt"}]}
    assert held_tests(Path("r.yaml")) == [held_tests(Path("data/t.yaml"))[0] | moved]


def record(stub, *exchanges):
    messages = []
    with use_cassette("run.yaml", record_mode="once"):
        for message, reply in exchanges:
            stub.respond = lambda request, reply=reply: reply
            messages.append(message)
            body = {"model": "gpt-4o-mini", "messages": messages}
            answer = httpx.post(f"{stub.url}/v1/chat/completions", json=body).json()
            messages.append(answer["choices"][0]["message"])


def test_a_recorded_run_keeps_its_input_and_tools(cli, stub):
    record(
        stub,
        ({"role": "user", "content": "Read a.txt"}, chat(calls=[("read_file", {"path": "a"})])),
        ({"role": "tool", "tool_call_id": "call_0", "content": "hi"}, chat("It says hi.")),
    )
    Path("tasks.csv").write_text("task,__expected\nold,\n")
    assert cli("dataset add run.yaml tasks.csv").exit_code == 0
    row = 'Read a.txt,"trajectory:tool-sequence: [""read_file""]"\n'
    assert Path("tasks.csv").read_text() == "task,__expected\nold,\n" + row


def test_a_value_of_the_recorded_run_must_be_replaced(cli, stub):
    record(stub, ({"role": "user", "content": f"Open {stub.url}/@{{x}}"}, chat("ok")))
    assert "--fill port:1=VALUE" in cli("dataset add run.yaml t.yaml").stderr
    cli("dataset add run.yaml t.yaml --fill port:1=80")
    assert held_tests(Path("t.yaml")) == [{"vars": {"input": "Open http://127.0.0.1:80/@{x}"}}]


def test_several_user_messages_need_a_choice(cli, stub):
    record(stub, *[({"role": "user", "content": text}, chat("ok")) for text in ("one", "{{two}}")])
    assert "has 2 user messages" in cli("dataset add run.yaml t.yaml").stderr
    assert "it is unchecked" in cli("dataset add run.yaml t.yaml --case one").output
    cli("dataset add run.yaml t.yaml --conversation")
    assert held_tests(Path("t.yaml")) == [
        {"vars": {"input": "one"}},
        {"vars": {"input": "one", "input_2": "{{two}}"}, "turns": ["{{input_2}}"]},
    ]


@pytest.mark.parametrize("source", ["missing.yaml", "missing.json", "other.yaml", "other.json"])
def test_a_bad_source_is_named(cli, source):
    for name in ("other.yaml", "other.json"):
        Path(name).write_text('{"a": 1}')
    refused = cli(f"dataset add {source} t.csv")
    assert (refused.exit_code, source in refused.stderr, Path("t.csv").exists()) == (1, True, False)
