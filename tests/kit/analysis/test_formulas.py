"""The formulas against SciPy, or against counting where SciPy has none."""

from itertools import combinations
from random import Random

import numpy as np
import pytest
from scipy import stats

from agent_testkit.evals.analysis import intervals
from agent_testkit.evals.analysis.paired import compare, holm, sign_flip_p
from agent_testkit.evals.analysis.ratings import kappa


def test_t_quantile():
    for freedom in [*range(1, 200), 1000, 100_000]:
        assert intervals.t_quantile(freedom) == pytest.approx(stats.t.ppf(0.975, freedom), rel=1e-4)


@pytest.mark.parametrize("n", [1, 2, 7, 40, 1000])
def test_a_pass_rate_has_wilsons_interval(n):
    for k in {0, 1, n // 2, n - 1, n}:
        found = intervals.share([1.0] * k + [0.0] * (n - k))
        expected = stats.binomtest(k, n).proportion_ci(method="wilson")
        assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-9)


@pytest.mark.parametrize("n", [2, 5, 30, 500])
def test_a_mean_has_students_interval(n):
    random = Random(n)
    values = [random.gauss(1e6, 20) for _ in range(n)]
    found = intervals.mean(values)
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-3)


def test_edges_of_intervals():
    assert intervals.mean([3.0]).low is None
    assert intervals.level([1.0, 100.0]).low == 0
    same = intervals.share([0.8] * 5)
    assert same.low < 0.7
    assert same.high > 0.85
    assert intervals.share([2.0, 4.0, 9.0]) == intervals.mean([2.0, 4.0, 9.0])


@pytest.mark.parametrize(("up", "down"), [(1, 0), (5, 0), (6, 0), (4, 4), (3, 12), (5200, 5000)])
def test_single_results_get_mcnemars_exact_test(up, down):
    p = sign_flip_p([1.0] * up + [-1.0] * down + [0.0] * 9)
    assert p == pytest.approx(stats.binomtest(up, up + down).pvalue, rel=1e-8)


def permutation_p(differences, **options):
    return stats.permutation_test(
        (np.array(differences),), np.sum, permutation_type="samples", vectorized=True, **options
    ).pvalue


@pytest.mark.parametrize("repeats", [2, 3, 7, 10])
def test_repeats_get_the_exact_permutation_test(repeats):
    random = Random(repeats)
    for _ in range(10):
        counts = [random.randint(-repeats // 2, repeats) for _ in range(11)]
        expected = permutation_p([float(count) for count in counts], n_resamples=np.inf)
        assert sign_flip_p([count / repeats for count in counts]) == pytest.approx(expected)


@pytest.mark.parametrize("n", [12, 60, 61, 300])
def test_continuous_differences_match_the_permutation_test(n):
    random = Random(n)
    differences = [random.gauss(1.7 / n**0.5, 1) for _ in range(n)]
    expected = permutation_p(differences, n_resamples=40_000, rng=0)
    assert sign_flip_p(differences) == pytest.approx(expected, abs=0.01)


def test_paired_interval_is_bonett_and_prices():
    up, down, n = 12, 3, 50
    found = intervals.share_change([1.0] * up + [-1.0] * down + [0.0] * (n - up - down))
    a, b = (up + 1) / (n + 2), (down + 1) / (n + 2)
    margin = stats.norm.ppf(0.975) * ((a + b - (a - b) ** 2) / (n + 2)) ** 0.5
    assert (found.value, found.low, found.high) == pytest.approx(
        (0.18, a - b - margin, a - b + margin)
    )


def test_interval_and_verdict_never_disagree():
    for up in range(14):
        for down in range(14):
            pairs = [(0, 1)] * up + [(1, 0)] * down + [(1, 1)]
            [found] = compare([pairs], intervals.share_change)
            low, high = found.effect.low, found.effect.high
            assert low <= found.effect.value <= high
            assert {"better": low >= 0, "worse": high <= 0}.get(found.verdict, low <= 0 <= high)


def test_holm():
    assert holm([0.01, 0.04, 0.03, 0.005, 0.9]) == pytest.approx([0.04, 0.09, 0.09, 0.025, 0.9])


def test_pass_at_k_and_pass_all_k_by_counting():
    for passed in range(7):
        for k in range(1, 7):
            draws = list(combinations([True] * passed + [False] * (6 - passed), k))
            assert intervals.pass_at(k, passed, 6) == pytest.approx(np.mean([*map(any, draws)]))
            assert intervals.pass_all(k, passed, 6) == pytest.approx(np.mean([*map(all, draws)]))


def test_kappa():
    table = {(True, True): 20, (True, False): 5, (False, True): 10, (False, False): 15}
    assert kappa(table) == pytest.approx((0.7 - 0.5) / (1 - 0.5))
    assert kappa({(True, True): 9, (True, False): 1}) == 0
    assert kappa({(True, True): 9}) is None
