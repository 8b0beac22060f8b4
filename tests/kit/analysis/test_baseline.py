import json

import pytest
from typer.testing import CliRunner

from agent_testkit.cli import build
from agent_testkit.evals.analysis import Gate, analyse
from agent_testkit.results.evals import CheckResult
from tests.kit.analysis.building import results_of


def failures(old, new, *reasons, **options):
    return Gate.parse(reasons, **options).failures(analyse(new, old))


def test_one_regression_fails_case_but_not_quality():
    old, new = results_of(a="+ + -"), results_of(a="+ ! +")
    [column] = analyse(new, old).baseline.columns
    assert ([f.case for f in column.regressions], [f.case for f in column.fixes]) == ([1], [2])
    assert failures(old, new) == failures(old, new, "quality") == []
    assert (
        failures(old, new, "case")
        == failures(old, new, "any")
        == ["a on model: 1 of the cases regressed"]
    )


def test_a_detectable_drop_fails_quality():
    old, new = results_of(a="+ " * 8), results_of(a="- " * 6 + "+ +")
    assert failures(old, new, "quality") == ["a on model: quality fell from 1 to 0.25"]
    assert failures(new, old, "any") == []


@pytest.mark.parametrize(
    ("measure", "field"), [("tokens", "input_tokens"), ("cost", "cost"), ("latency", "seconds")]
)
def test_a_rise_beyond_the_tolerance_fails(measure, field):
    old, slightly, much = (results_of(a="+ " * 8, every={field: n}) for n in (100, 110, 111))
    assert failures(old, slightly, measure) == failures(much, old, measure) == []
    assert failures(old, much, measure) == [f"a on model: {measure} rose from 100 to 111"]
    assert failures(old, much, measure, tolerance=0.2) == []
    assert analyse(old, much).baseline.columns[0].changes[measure].verdict == "better"


def test_in_a_small_suite_tokens_fail_and_latency_is_noise():
    old, new = (results_of(a="+ +", every={"input_tokens": n, "seconds": n}) for n in (1, 2))
    assert failures(old, new, "any") == ["a on model: tokens rose from 1 to 2"]


def test_what_cannot_be_compared_does_not_pass():
    old, other = results_of(a="+ +"), results_of(a="+")
    assert "cost cannot be compared" in failures(old, old, "cost")[0]
    other.cases[0].id = other.samples[0].case = "another"
    assert "Nothing was compared" in failures(old, other, "case")[0]
    unclear = failures(results_of(a="+", b="+"), results_of(a="+", c="-", d="-"), "case")
    assert "Cannot tell which of ['c', 'd'] replaced ['b']" in unclear[0]


@pytest.mark.parametrize(
    ("new", "pairs"),
    [
        (results_of(b="+", a="+"), [("b", "b"), ("a", "a")]),
        (results_of(edited="+", b="+"), [("a", "edited"), ("b", "b")]),
        (results_of("other model", b="+", a="+"), [("b", "b"), ("a", "a")]),
        (results_of(added="+", a="+", b="+"), [("a", "a"), ("b", "b")]),
    ],
)
def test_columns_find_their_counterparts(new, pairs):
    columns = analyse(new, results_of(a="+", b="+")).baseline.columns
    assert [(column.baseline_label, column.label) for column in columns] == pairs


def test_a_variation_can_regress():
    old, new = results_of(a="+ +"), results_of(a="+ -")
    old.cases[1].variant_of = new.cases[1].variant_of = "c0"
    assert failures(old, new, "case")


@pytest.fixture
def compare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    results_of(a="+ + - +").save("old.json")
    results_of(a="+ - +").save("new.json")
    return lambda line: CliRunner().invoke(build(), ["compare", *line.split()])


def test_compare_lists_changes_and_fails_when_asked(compare):
    listed = compare("old.json new.json")
    assert listed.exit_code == 0
    for part in ("regressed: c1", "fixed: c2", "Left out: 0 new cases and 1 removed"):
        assert part in listed.output
    assert compare("old.json new.json --fail-on case").exit_code == 100
    assert compare("old.json old.json --fail-on any").exit_code == 0
    assert json.loads(compare("old.json --json").stdout)["columns"][0]["pass_rate"]["value"] == 0.75


def test_an_interrupted_run_does_not_pass(compare):
    results = results_of(a="+")
    results.interrupted = True
    results.save("cut.json")
    assert compare("old.json cut.json --fail-on any").exit_code == 100


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("missing.json", "missing.json: No such file"),
        ("old.json --fail-on case", "needs two files"),
        ("old.json new.json old.json", "one results file, or two"),
        ("old.json new.json --fail-on speed", "not 'speed'"),
        ("old.json new.json --tolerance 10", "0.1 is 10%"),
        ("old.json --ratings new.json", "not a ratings file"),
    ],
)
def test_compare_refuses(compare, line, message):
    refused = compare(line)
    assert (refused.exit_code, message in refused.stderr) == (1, True)


def save_ratings(path, ratings, version=1):
    rows = [
        {"case": f"c{n}", "prompt": "a", "provider": "model", "repeat": 0, "output": f"answer {n}"}
        | {"rating": rating}
        for n, rating in enumerate(ratings)
    ]
    data = {"format": "agent-testkit-ratings", "version": version, "ratings": rows}
    path.write_text(json.dumps(data), encoding="utf-8-sig")


def test_the_judge_is_compared_with_ratings(compare, tmp_path):
    results = results_of(a="- - - - - - - -")
    verdicts = ["passed", "passed", "passed", "failed", "error", "passed"]
    for sample, outcome in zip(results.samples, verdicts, strict=False):
        judge = CheckResult("llm-rubric", outcome, reason="Polite.", raw="{}")
        sample.checks = [CheckResult("assert-set", "failed", parts=[judge])]
    results.samples[5].output = "changed since it was rated"
    results.save("judged.json")
    save_ratings(tmp_path / "r.json", ["pass", "pass", "fail", "fail", "pass", "fail", "pass"])
    output = compare("judged.json --ratings r.json").output
    assert "Judge agreement: 75.0% [30.1%, 95.4%] over 4 cases, kappa 0.50" in output
    assert "only the judge passed c2: Polite." in output
    assert "2 ratings with no verdict" in output
    assert "1 rating of outputs that have changed" in output


def test_bad_ratings_are_refused(compare, tmp_path):
    save_ratings(tmp_path / "r.json", ["pass"], version=2)
    assert "Upgrade agent-testkit" in compare("old.json --ratings r.json").stderr
    save_ratings(tmp_path / "r.json", ["pass", "maybe"])
    assert "ratings.1.rating" in compare("old.json --ratings r.json").stderr
