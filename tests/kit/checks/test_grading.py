import pytest

from tests.kit.checks.running import graded, outcome

HOLDS = {"type": "contains", "value": "world"}
FAILS = {"type": "equals", "value": "Hello world"}
CRASHES = {"type": "python", "value": "1 / 0"}


def grade(*specs, **options):
    return graded(specs, "Goodbye world", **options)


def test_without_a_threshold_every_check_must_pass():
    assert grade(HOLDS, HOLDS).outcome == "passed"
    failed = grade({**HOLDS, "weight": 99}, FAILS)
    assert (failed.outcome, failed.score) == ("failed", 0.99)
    assert failed.reason == "equals: The output is 'Goodbye world', not 'Hello world'"


@pytest.mark.parametrize(("threshold", "expected"), [(1 / 3, "passed"), (0.5, "failed")])
def test_with_a_threshold_the_weighted_mean_decides(threshold, expected):
    assert grade({**FAILS, "weight": 2}, HOLDS, threshold=threshold).outcome == expected


@pytest.mark.parametrize("threshold", [None, 0])
def test_a_case_with_nothing_to_fail_is_unchecked(threshold):
    assert grade(threshold=threshold).outcome == "unchecked"
    assert grade({**HOLDS, "weight": 0}, threshold=threshold).outcome == "unchecked"


@pytest.mark.parametrize("threshold", [None, 0])
def test_an_error_is_not_outvoted_and_the_other_checks_still_run(threshold):
    result = grade(CRASHES, HOLDS, threshold=threshold)
    assert (result.outcome, result.score) == ("error", None)
    assert [check.outcome for check in result.checks] == ["error", "passed"]


def test_a_weight_of_zero_only_measures():
    result = grade(HOLDS, {**FAILS, "weight": 0, "metric": "exact"})
    assert (result.outcome, result.score, result.metrics) == ("passed", 1, {"exact": 0})


def test_a_metric_is_the_weighted_mean_of_its_checks():
    specs = {**HOLDS, "metric": "{{m}}", "weight": 3}, {**FAILS, "metric": "tone"}
    assert grade(*specs, vars={"m": "tone"}).metrics == {"tone": 0.75}


def test_a_negated_check_that_fails_earns_less():
    assert grade({"type": "not-python", "value": "0.75"}).score == 0.25
    assert grade({"type": "not-contains", "value": "world"}, threshold=0.1).outcome == "failed"


@pytest.mark.parametrize(
    ("members", "threshold", "expected"),
    [([HOLDS, FAILS], None, "failed"), ([HOLDS, FAILS], 0.5, "passed"), ([CRASHES], 0, "error")],
)
def test_a_set_combines_as_a_case_does(members, threshold, expected):
    keys = {"assert": members, "threshold": threshold}
    assert outcome("Goodbye world", "assert-set", **keys) == expected
