"""Consistency and robustness."""

from types import SimpleNamespace

import pytest

from agent_testkit.evals.analysis import (
    ConsistencySpec,
    analyse,
    assert_consistent,
    assert_robust,
    gate_consistency,
    parse_consistency,
    parse_variations,
)
from agent_testkit.evals.analysis.perturb import CHANGES, perturb
from agent_testkit.evals.analysis.robustness import CHANGE_NAMES
from agent_testkit.report.analysis import describe
from tests.kit.analysis.building import results_of


def test_similarity_is_the_mean_character_ratio_of_all_pairs():
    assert assert_consistent(["abcd", "abcd", "abxy"]) == pytest.approx((1 + 0.5 + 0.5) / 3)
    assert assert_consistent(["今天天气很好", "今天天气不好"]) == pytest.approx(5 / 6)


def test_it_asks_five_times_and_shows_the_least_alike():
    answers = iter(["aaaa", "aaaa", "aaaa", "bbbb", "cccc", "unused"])
    with pytest.raises(AssertionError, match=r"5 answers is 0.300, below 0.5.*'aaaa' and 'bbbb'"):
        assert_consistent(lambda: SimpleNamespace(text=next(answers)))
    assert list(answers) == ["unused"]


@pytest.mark.parametrize(
    ("ask", "error"),
    [
        (lambda: " ", AssertionError),
        (lambda: None, TypeError),
        (object, TypeError),
        ("aaaa", TypeError),
        (["only one"], ValueError),
        ([], ValueError),
    ],
)
def test_consistency_cannot_pass_by_accident(ask, error):
    with pytest.raises(error):
        assert_consistent(ask)


@pytest.mark.parametrize(
    ("signs", "outputs", "outcomes"),
    [
        ("??", ["same", "same"], ["passed", "passed"]),
        ("+-", ["same", "same"], ["passed", "failed"]),
        ("+?", ["abc", "xyz"], ["failed", "failed"]),
        ("++!", ["same", "same", None], ["error", "error", "error"]),
    ],
)
def test_the_gate_joins_each_samples_checks(signs, outputs, outcomes):
    results = results_of(a=signs)
    for sample, output in zip(results.samples, outputs, strict=True):
        sample.output = output
    results.samples = gate_consistency(results.samples, ConsistencySpec(2))
    assert [sample.outcome for sample in results.samples] == outcomes
    shown = "over 2 answers: c0" in describe(results, analyse(results))
    assert shown == (None not in outputs)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"treshold": 1}, "Did you mean 'threshold'"),
        ({"threshold": 80}, "from 0 to 1"),
        ({"samples": 1}, "2 to 1000"),
        (5, "takes true, or a mapping"),
    ],
)
def test_bad_consistency_options(data, message):
    with pytest.raises(ValueError, match=message):
        parse_consistency(data)


@pytest.mark.parametrize("change", CHANGE_NAMES)
def test_changes_are_seeded_and_spare_what_must_be_exact(change):
    exact = ["$1,250.50", "docs/Readme.md", '"Hello there"', "ann@example.com", "`some code`"]
    text = "Please refund {} today, update {} with {} and write to {} about {} quickly.".format(
        *exact
    )
    changed = {perturb(text, change, seed) for seed in range(30)}
    assert changed == {perturb(text, change, seed) for seed in range(30)}
    assert len(changed) > 1
    assert text not in changed
    assert all(part in variation for variation in changed for part in exact)
    assert tuple(CHANGES) == CHANGE_NAMES


def test_variations_leave_the_expected_answer_alone():
    vars = {"question": "Where is the station?", "expected": "north", "n": 3}
    found = parse_variations({"rewordings": ["车站在哪里？"]}, vars, used={"question", "n"})
    assert [label for label, _ in found] == ["rewording 1", *CHANGE_NAMES]
    assert found[0][1] == {**vars, "question": "车站在哪里？"}
    assert all(varied["expected"] == "north" for _, varied in found)


def test_a_change_that_does_nothing_is_not_counted():
    found = dict(parse_variations(True, {"q": "你好，车站在哪里？"}))
    assert list(found) == ["spacing", "punctuation"]
    assert found["punctuation"]["q"].startswith("你好,车站在哪里??")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"changes": ["typo"]}, "Did you mean 'typos'"),
        ({"vars": ["qestion"]}, "Did you mean 'question'"),
        ({"rewordings": ["x"]}, "name the variable"),
        ({"rewordings": {"question": "x"}}, "list of texts"),
        ({"changes": []}, "no rewording or change alters"),
        ({"seed": "a"}, "whole number"),
    ],
)
def test_bad_robustness_options(data, message):
    with pytest.raises(ValueError, match=message):
        parse_variations(data, {"question": "Why?", "context": "Because."})


def route(text):
    return "billing" if "refund" in text.lower() else "other"


def test_assert_robust_names_what_changed_the_result():
    assert_robust(route, "I want a refund.", changes=["case", "spacing", "punctuation"])
    with pytest.raises(AssertionError, match=r"(?s)2 of 5 .*rewording 1: '我要退款'.*typos: "):
        assert_robust(route, "I want a refund.", rewordings=["我要退款"])


def test_being_wrong_every_time_is_not_robust():
    with pytest.raises(AssertionError, match="original already fails"):
        assert_robust(route, "I want my money back.", lambda answer: answer == "billing")
