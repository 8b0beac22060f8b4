"""The comparison that README.md reports, replayed from the recording."""

from pathlib import Path

from agent_testkit.evals import run_suite
from agent_testkit.evals.analysis import analyse


def test_describing_the_desks_makes_no_detectable_difference():
    results = run_suite(Path(__file__).with_name("routing.eval.yaml"))
    assert not results.counts["error"], results.verdict
    [comparison] = analyse(results).comparisons
    assert (comparison.pass_rate.before, comparison.pass_rate.after) == (12 / 24, 9 / 24)
    assert (len(comparison.improved), len(comparison.worsened)) == (1, 4)
    assert comparison.pass_rate.verdict == "no detectable difference"
