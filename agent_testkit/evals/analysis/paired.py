"""The paired test, the allowance for many comparisons, and the verdict."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import erfc, exp, fsum, gcd, lgamma, log, sqrt

from agent_testkit.results.analysis import Difference, Estimate, Verdict

ALPHA = 0.05
EXACT_UP_TO = 60
_STEPS = 2520  # Divisible by 1 to 10, so shares of up to ten repeats are weighed exactly.

Pairs = Sequence[tuple[float, float]]


def sign_flip_p(differences: Sequence[float]) -> float:
    """The two-sided p-value of the permutation test that swaps the two sides of each case.

    On single pass/fail results this is McNemar's exact test. It is exact too for up to
    `EXACT_UP_TO` changed cases of any size, and a normal approximation beyond.
    """
    changed = [difference for difference in differences if difference]
    if not changed:
        return 1.0
    scale = _STEPS / max(map(abs, changed))
    signed = [weight for difference in changed if (weight := round(difference * scale))]
    step = gcd(*signed)
    weights = [abs(weight) // step for weight in signed]
    total, lead = sum(weights), abs(sum(signed)) // step
    smaller_side = (total - lead) // 2
    if total == len(weights):
        tail = _binomial_tail(smaller_side, total)
    elif len(weights) <= EXACT_UP_TO:
        tail = _subset_tail(smaller_side, weights)
    else:
        tail = erfc((lead - 1) / sqrt(2 * sum(weight * weight for weight in weights))) / 2
    return min(1.0, 2 * tail)


def _binomial_tail(k: int, n: int) -> float:
    """The chance of at most `k` heads in `n` tosses of a fair coin."""
    whole = lgamma(n + 1) - n * log(2)
    return fsum(exp(whole - lgamma(i + 1) - lgamma(n - i + 1)) for i in range(k + 1))


def _subset_tail(limit: int, weights: Sequence[int]) -> float:
    """The share of the subsets of `weights` that sum to at most `limit`.

    The counts for each sum are the digits of one integer in base 2**64, so a weight costs one
    shift and one addition. The remainder by the base less one is the sum of the digits.
    """
    counts, mask = 1, (1 << 64 * (limit + 1)) - 1
    for weight in sorted(weights):
        counts = (counts + (counts << 64 * weight)) & mask
    return counts % (2**64 - 1) / (1 << len(weights))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjustment: the chance of any false verdict in the family stays within `ALPHA`."""
    adjusted, highest = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        highest = max(highest, (len(p_values) - rank) * p_values[index])
        adjusted[index] = min(1.0, highest)
    return adjusted


def compare(
    family: Sequence[Pairs],
    interval: Callable[[Sequence[float]], Estimate],
    *,
    more_is_better: bool = True,
) -> list[Difference]:
    """Judge comparisons that are read together. Each is a (before, after) pair for every case."""
    changes = [[round(after - before, 12) for before, after in pairs] for pairs in family]
    p_values = [sign_flip_p(differences) for differences in changes]
    found = []
    for pairs, differences, p, adjusted in zip(
        family, changes, p_values, holm(p_values), strict=True
    ):
        effect = _in_step_with_test(interval(differences), p)
        verdict: Verdict = "no detectable difference"
        if adjusted < ALPHA:
            verdict = "better" if (effect.value > 0) == more_is_better else "worse"
        before, after = (fsum([pair[side] for pair in pairs]) / len(pairs) for side in (0, 1))
        found.append(Difference(before, after, effect, p, adjusted, verdict))
    return found


def _in_step_with_test(effect: Estimate, p: float) -> Estimate:
    """The test is exact and the interval is not, so the test decides whether it spans zero."""
    if effect.low is None or effect.high is None:
        return effect
    if p >= ALPHA:
        return replace(effect, low=min(effect.low, 0.0), high=max(effect.high, 0.0))
    if effect.value > 0:
        return replace(effect, low=max(effect.low, 0.0))
    return replace(effect, high=min(effect.high, 0.0))
