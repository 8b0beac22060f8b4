from itertools import permutations
from unittest.mock import ANY

import pytest
from dirty_equals import IsStr
from hypothesis import given, settings
from hypothesis import strategies as st

from agent_testkit import Run, call
from agent_testkit.tracing import ToolCall
from agent_testkit.tracing.matching import pair
from agent_testkit.tracing.order import precedes
from agent_testkit.tracing.trajectory import Expected, in_sequence, mismatch


def turns(*groups):
    """Each group is the calls of one turn, or a string of one-letter names."""
    return in_sequence(
        [ToolCall(getattr(c, "name", c), getattr(c, "args", {}), status="ok") for c in group]
        for group in groups
    )


@pytest.mark.parametrize(
    ("actual", "verdicts"),
    [
        # Expecting A, B, A: by default, with allow_extra, unordered, and with both.
        ("A B A", "YYYY"),
        ("A A B", "--YY"),
        ("A B C A", "-Y-Y"),
        ("A B A A", "-Y-Y"),
        ("B A C A", "---Y"),
        ("A B", "----"),
        ("BA A", "YYYY"),
        ("AA B", "--YY"),
    ],
)
def test_truth_table(actual, verdicts):
    steps = turns(*actual.split())
    options = [(True, False), (True, True), (False, False), (False, True)]
    problems = [mismatch("ABA", steps, ordered=o, allow_extra=extra) for o, extra in options]
    assert "".join("-" if problem else "Y" for problem in problems) == verdicts


@pytest.mark.parametrize("ordered", [True, False])
def test_a_loose_expectation_leaves_the_call_that_a_strict_one_needs(ordered):
    steps = turns([call("read", path="a"), call("read", path="b")])
    assert mismatch(["read", call("read", path="a")], steps, ordered=ordered) is None


@pytest.mark.parametrize(
    ("expected", "fits"),
    [
        (call("read", path=ANY), True),
        (call("read", path=IsStr(regex=r".*\.txt")), True),
        (call("read", path=IsStr(regex=r".*\.md")), False),
        (call("read", absent=ANY), False),
        (call("read", absent=None), False),
        (Expected("read", {"path": "a.txt"}, exact=True), False),
        (IsStr(regex="re.*"), True),
    ],
)
def test_only_named_arguments_are_compared(expected, fits):
    assert (mismatch([expected], turns([call("read", path="a.txt", limit=1)])) is None) == fits


level = st.tuples(st.integers(0, 2), st.sampled_from("xy"))
positions = st.lists(st.lists(level, min_size=1, max_size=3).map(tuple), max_size=6).map(sorted)


@settings(max_examples=400)
@given(positions, st.lists(st.sets(st.integers(0, 5), min_size=2), max_size=4), st.booleans())
def test_agrees_with_trying_every_pairing(positions, fitting, ordered):
    def valid(steps):
        backwards = any(
            precedes(positions[later], positions[step])
            for index, step in enumerate(steps)
            for later in steps[index:]
        )
        return all(map(set.__contains__, fitting, steps, strict=True)) and not (
            ordered and backwards
        )

    found = pair(len(fitting), positions, lambda e, step: step in fitting[e], ordered=ordered).pairs
    possible = any(map(valid, permutations(range(len(positions)), len(fitting))))
    assert (len(found) == len(fitting)) == possible
    assert len(set(found.values())) == len(found)


def branches(count):
    return [
        ToolCall(name, position=((0, f"{lane:03}"), (turn, "")))
        for lane in range(count)
        for turn, name in enumerate("ab")
    ]


def test_many_like_branches_match_in_any_valid_interleaving():
    assert mismatch("a" * 30 + "b" * 30, branches(30)) is None
    assert mismatch("ab" * 30, branches(30)) is None


def test_a_search_that_is_too_wide_fails_and_says_so():
    assert "too many orders" in mismatch("a" * 15 + "b" * 16 + "a" * 15 + "b" * 14, branches(30))


def test_a_failure_shows_both_trajectories_and_marks_the_difference():
    run = Run(tool_calls=turns([call("list")], [call("read", path="b.txt"), call("time")]))
    with pytest.raises(AssertionError) as failure:
        run.assert_tools("list", call("read", path="a.txt"), "time")
    assert str(failure.value).splitlines() == [
        "The tool calls differ. Step 2: expected read(path='a.txt'), "
        "but path was 'b.txt', not 'a.txt'.",
        "Expected (in order, no others):",
        "    1. list",
        "  > 2. read(path='a.txt')",
        "    3. time",
        "Actual (the same number means in parallel):",
        "    1. list",
        "  > 2. read(path='b.txt')",
        "    2. time",
    ]


@pytest.mark.parametrize(
    ("expected", "actual", "headline"),
    [
        ("AA", "A", "Step 2: expected A, but it happened only 1 time."),
        ("AA", "A A A", "A was not expected."),
        ("AB", "B A", "Step 2: expected B, but it came earlier."),
        ("AB", "A C", "Step 2: expected B, but got C."),
        ("A", "", "Step 1: expected A, but it did not happen."),
        ("", "A", "A was not expected."),
        ([call("A", x=1)], "A", "Step 1: expected A(x=1), but x was not given."),
    ],
)
def test_headlines(expected, actual, headline):
    assert mismatch(expected, turns(*actual.split())).splitlines()[0] == headline


def test_a_difference_deep_in_a_long_value_or_run_is_shown_briefly():
    def calls(word):
        return [*[call("a")] * 500, call("w", text=f"{'x' * 5000}{word}{'x' * 5000}"), call("a")]

    problem = mismatch(calls("yes"), turns(*([each] for each in calls("no"))))
    assert "xnox" in problem
    assert "xyesx" in problem
    assert len(problem) < 1500


def test_assert_no_tools():
    run = Run(tool_calls=turns([call("read", path="a")]))
    run.assert_no_tools("write", call("read", path="b"))
    for banned in [(), ("read",), ("write", call("read", path="a"))]:
        with pytest.raises(AssertionError, match="should not have been called"):
            run.assert_no_tools(*banned)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda run: run.assert_no_tools(["read"]),
        lambda run: run.assert_no_tools(None),
        lambda run: run.assert_no_tools(name for name in ["read"]),
        lambda run: run.assert_no_tools(print),
        lambda run: run.assert_tools(allow_extra=True),
        lambda run: run.assert_budget(),
    ],
)
def test_an_assertion_that_could_never_fail_is_refused(misuse):
    with pytest.raises(TypeError):
        misuse(Run(tool_calls=turns([call("read")])))
