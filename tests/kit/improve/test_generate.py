from itertools import combinations, product
from pathlib import Path

import pytest

from agent_testkit.evals.improve.datasets import held_tests
from agent_testkit.evals.improve.pairwise import cover_pairs
from tests.kit.stub import Reply, chat


@pytest.mark.parametrize(
    ("sizes", "most"),
    [
        ([4], 4),
        ([2, 3], 6),
        ([3, 3, 3], 9),
        ([5, 1, 4, 2], 20),
        ([3] * 4, 10),
        ([2] * 10, 9),
        ([10] * 6, 140),
    ],
)
def test_few_rows_cover_every_pair(sizes, most):
    factors = {f"f{n}": [str(level) for level in range(size)] for n, size in enumerate(sizes)}
    rows = cover_pairs(factors)
    assert rows == cover_pairs(factors)
    assert max(sizes) <= len(rows) <= most
    for a, b in combinations(factors, 2):
        assert {(row[a], row[b]) for row in rows} == set(product(factors[a], factors[b]))


def test_a_vast_design_is_refused():
    with pytest.raises(ValueError, match="the limit is 50,000"):
        cover_pairs({name: ["level"] * 1000 for name in "abc"})


@pytest.fixture
def generate(cli, stub):
    stub.respond = lambda request: chat(f"Message {len(stub.seen)}")
    Path("f.yaml").write_text(f"""
write: a message to a bank
variable: message
factors: {{persona: [calm, angry], task: [refund, loan], clear: [true, false]}}
maxConcurrency: 1
provider: {{id: "openai:gpt-4o-mini", config: {{apiBaseUrl: "{stub.url}/v1", apiKey: made-up}}}}
""")
    return lambda rest, mode="new_episodes": cli(
        f"dataset generate f.yaml {rest} --record-mode {mode}"
    )


def test_rows_are_written_marked_and_replayed(generate, stub):
    assert "Added 4 cases" in generate("a.csv").output
    tests = held_tests(Path("a.csv"))
    for number, (test, request) in enumerate(zip(tests, stub.seen, strict=True), 1):
        assert test["vars"]["message"] == f"Message {number}"
        assert test["metadata"] == {"written_by": "model openai:gpt-4o-mini"}
        assert f"- persona: {test['vars']['persona']}" in request.json["messages"][0]["content"]
    assert generate("b.csv", "none").exit_code == 0
    assert (Path("b.csv").read_text(), len(stub.seen)) == (Path("a.csv").read_text(), 4)


def test_a_second_run_keeps_a_readers_edits(generate):
    generate("a.yaml")
    edited = Path("a.yaml").read_text().replace("Message 2", "Better")
    Path("a.yaml").write_text(edited)
    assert "Added 0 cases" in generate("a.yaml").output
    assert Path("a.yaml").read_text() == edited


def test_no_call_is_made_for_a_plan_or_an_unfit_table(generate, stub):
    assert "persona: calm, task: refund" in generate("a.csv --plan").output
    Path("a.csv").write_text("message\nold\n")
    assert "--add-columns" in generate("a.csv").stderr
    assert "agent-testkit dataset generate f.yaml b.csv" in generate("b.csv", "none").stderr
    assert stub.seen == []


def test_a_failed_call_writes_nothing_and_loses_no_other(generate, stub):
    stub.respond = lambda request: Reply({}, 400) if len(stub.seen) == 2 else chat("Same")
    assert (generate("a.csv").exit_code, Path("a.csv").exists()) == (1, False)
    assert "In 3 of them, the model repeated" in generate("a.csv").output
    assert len(stub.seen) == 5


def test_an_answer_that_is_cut_short_is_no_row(generate, stub):
    cut = chat("Dear b")
    cut.body["choices"][0]["finish_reason"] = "length"
    stub.respond = lambda request: cut
    assert "Raise max_tokens" in generate("a.csv").stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("write: x\nfactor: {a: [b]}", "f.yaml:2: unknown key 'factor'"),
        ("write: x\nfactors:\n  a: b, c", "f.yaml:3: the factor 'a' needs a list"),
        ("write: x\nfactors: {input: [b]}", "cannot name a factor"),
        ("write: x\nfactors: {a: [b]}", "name the model that writes"),
    ],
)
def test_bad_factors(cli, text, message):
    Path("f.yaml").write_text(text)
    assert message in cli("dataset generate f.yaml a.csv").stderr
