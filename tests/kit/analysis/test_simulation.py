"""Seeded simulation: intervals cover about 95%, and equal prompts rarely get a winner."""

from random import Random

import pytest

from agent_testkit.evals.analysis import analyse, intervals
from agent_testkit.evals.analysis.paired import compare
from tests.kit.analysis.building import results_of

TRIALS = 2000


def rate(random, chance, repeats):
    return sum(random.random() < chance for _ in range(repeats)) / repeats


def coverage(estimate, truth):
    random = Random(0)
    found = (estimate(random) for _ in range(TRIALS))
    return sum(interval.low <= truth <= interval.high for interval in found) / TRIALS


@pytest.mark.parametrize("cases", [10, 30, 100])
@pytest.mark.parametrize("repeats", [1, 5])
@pytest.mark.parametrize(("a", "b"), [(0.5, 0.5), (1.4, 0.6), (9, 1)])
def test_pass_rate_coverage(cases, repeats, a, b):
    def estimate(random):
        return intervals.share(
            [rate(random, random.betavariate(a, b), repeats) for _ in range(cases)]
        )

    assert 0.92 <= coverage(estimate, a / (a + b)) <= 0.985


@pytest.mark.parametrize("cases", [20, 100])
def test_coverage_of_a_skewed_mean(cases):
    def estimate(random):
        return intervals.level([random.gammavariate(4, 50) for _ in range(cases)])

    assert 0.93 <= coverage(estimate, 200) <= 0.965


@pytest.mark.parametrize("cases", [15, 80])
@pytest.mark.parametrize("repeats", [1, 4])
@pytest.mark.parametrize("gain", [0, 0.2])
def test_effect_coverage(cases, repeats, gain):
    def estimate(random):
        chances = [random.uniform(0, 0.8) for _ in range(cases)]
        pairs = [(rate(random, p, repeats), rate(random, p + gain, repeats)) for p in chances]
        return compare([pairs], intervals.share_change)[0].effect

    assert 0.93 <= coverage(estimate, gain) <= 0.99


def winners(cases, repeats, gains, trials):
    random, found = Random(1), 0
    for _ in range(trials):
        chances = [random.betavariate(1, 1) for _ in range(cases)]
        prompts = {
            f"p{number}": " ".join(
                "".join("+" if random.random() < p + gain else "-" for _ in range(repeats))
                for p in chances
            )
            for number, gain in enumerate(gains)
        }
        comparisons = analyse(results_of(**prompts)).comparisons
        found += any(c.pass_rate.verdict != "no detectable difference" for c in comparisons)
    return found / trials


@pytest.mark.parametrize(("cases", "repeats", "prompts"), [(20, 1, 2), (12, 5, 2), (50, 1, 4)])
def test_a_prompt_rarely_beats_itself(cases, repeats, prompts):
    assert winners(cases, repeats, [0] * prompts, trials=1000) <= 0.05


def test_a_real_gain_is_found():
    assert winners(100, 1, [0, 0.25], trials=200) >= 0.9
