import subprocess
import sys

import pytest

from agent_testkit.evals.analysis import analyse
from agent_testkit.report.analysis import describe
from agent_testkit.results.analysis import Flaky, Flip
from tests.kit.analysis.building import results_of


def text_of(results):
    return describe(results, analyse(results))


def test_repeats_are_not_more_cases():
    once = analyse(results_of(a="- - - +", b="+ + + +"))
    often = analyse(results_of(a=" ".join(sign * 20 for sign in "---+"), b=("+" * 20 + " ") * 4))
    assert often.columns[0].pass_rate == once.columns[0].pass_rate
    assert often.comparisons[0].pass_rate == once.comparisons[0].pass_rate
    assert often.comparisons[0].pass_rate.verdict == "no detectable difference"


def test_errors_and_unchecked_samples_do_not_pass():
    [column] = analyse(results_of(a="+ ! ? -")).columns
    assert (column.pass_rate.value, column.score.value, column.errors) == (0.25, 0.25, 1)


def test_reliability_and_flaky_cases():
    results = results_of(a="+++ +-- --- ++!")
    [column] = analyse(results).columns
    found = [(r.k, r.pass_at_k.value, r.pass_all_k.value) for r in column.reliability]
    assert found == [(1, 0.5, 0.5), pytest.approx((2, 2 / 3, 1 / 3)), (3, 0.75, 0.25)]
    assert column.flaky == [Flaky(1, 1, 3), Flaky(3, 2, 3)]
    for part in ("pass@3     75.0% [", "pass^3     25.0% [", "flaky, passed 1 of 3: c1"):
        assert part in text_of(results)


def test_verdict_effect_and_flips():
    results = results_of(old="- " * 9 + "+ +", new="+ " * 9 + "- +")
    [found] = analyse(results).comparisons
    assert (found.pass_rate.verdict, found.pass_rate.p_value) == (
        "better",
        pytest.approx(22 / 1024),
    )
    assert found.pass_rate.effect.value == pytest.approx(8 / 11)
    assert (len(found.improved), found.worsened) == (9, [Flip(9, 1, 0)])
    for part in ("new against old: better", "18.2% -> 90.9%, change +72.7% [+", "worsened: c9"):
        assert part in text_of(results)
    results.prompts.reverse()
    assert "old against new: worse" in text_of(results)


def test_more_columns_raise_the_bar():
    two = {"a": "- " * 6, "b": "+ " * 6}
    assert analyse(results_of(**two)).comparisons[0].pass_rate.verdict == "better"
    three = analyse(results_of(**two, c="+ - " * 3)).comparisons
    assert [(c.a, c.b) for c in three] == [(0, 1), (0, 2), (1, 2)]
    assert three[0].pass_rate.adjusted_p == pytest.approx(3 / 32)
    assert three[0].pass_rate.verdict == "no detectable difference"


def test_many_columns_are_each_compared_with_the_first():
    found = analyse(results_of(**{f"p{n}": "+ -" for n in range(12)})).comparisons
    assert [(c.a, c.b) for c in found] == [(0, n) for n in range(1, 12)]


def test_only_shared_cases_are_paired():
    [found] = analyse(results_of(a="- -", b="- - + + + + + + +")).comparisons
    assert (found.pass_rate.effect.n, found.pass_rate.after) == (2, 0)


def test_an_outage_is_pointed_out():
    assert "7 errors counted as not passed" in text_of(results_of(a="! " * 7, b="+ " * 7))


def test_means_of_tokens_and_named_metrics():
    results = results_of(a="++ +", every={"input_tokens": 10, "metrics": {"tone": 0.5}})
    results.samples[2].output_tokens = 20
    [column] = analyse(results).columns
    assert (column.tokens.value, column.tokens.n, column.cost) == (20, 2, None)
    assert column.metrics["tone"].low < 0.5 < column.metrics["tone"].high


def test_variations_are_reported_and_add_no_evidence():
    results = results_of(a="+ + -")
    for case, label in zip(results.cases[1:], ("case", "typos"), strict=True):
        case.variant_of, case.variant = "c0", label
    assert analyse(results).columns[0].pass_rate.n == 1
    assert "1 of 2 variations changed the result\n  typos, passing 100% -> 0%: c0" in text_of(
        results
    )


def test_nothing_is_claimed_of_no_results_or_unchecked_ones():
    assert text_of(results_of()) == text_of(results_of(a="? ?", b="? ?")) == ""


def test_a_label_cannot_drive_the_terminal():
    results = results_of(a="+-")
    results.cases[0].description = "\x1b[2Jtwo\nlines {0}"
    assert "flaky, passed 1 of 2:  [2Jtwo lines {0}" in text_of(results)


def test_nothing_heavy_is_imported():
    code = "import sys, agent_testkit.evals.analysis; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "scipy", "pydantic", "rich", "rapidfuzz", "langchain_core"} & set(loaded)
