"""95% intervals. Each function takes one value for each case, never one for each repeat."""

from collections.abc import Sequence
from math import comb, fsum, sqrt, ulp

from agent_testkit.results.analysis import Estimate

Z = 1.959963984540054
_SMALL_T = (12.706204736, 4.302652730, 3.182446305, 2.776445105, 2.570581836, 2.446911851)


def t_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t: tabulated where the Cornish-Fisher series is too rough."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + fsum(term / freedom**power for power, term in enumerate(terms, 1))


def _moments(values: Sequence[float]) -> tuple[float, float]:
    """The mean, and the sum of squares about it."""
    centre = fsum(values) / len(values)
    return centre, sum([(value - centre) * (value - centre) for value in values])


def mean(values: Sequence[float]) -> Estimate:
    """Student's interval. One value says nothing about the spread, so it has no ends."""
    n = len(values)
    centre, squares = _moments(values)
    if n < 2:
        return Estimate(centre, None, None, n)
    margin = t_quantile(n - 1) * sqrt(squares / (n - 1) / n)
    return Estimate(centre, centre - margin, centre + margin, n)


def level(values: Sequence[float]) -> Estimate:
    """The mean of a quantity that cannot be negative, such as tokens."""
    found = mean(values)
    if found.low is not None and found.low < 0 <= min(values):
        return Estimate(found.value, 0.0, found.high, found.n)
    return found


def share(values: Sequence[float]) -> Estimate:
    """The mean of values from 0 to 1: Wilson's interval, on the effective number of cases.

    For zeros and ones that number is the count, so this is the plain Wilson interval. It grows
    as the values vary less than coin flips would. One imagined coin flip joins the variance, so
    that a few equal values never give an interval of no width.
    """
    if min(values) < 0 or max(values) > 1:  # A custom check may score on a scale of its own.
        return mean(values)
    n = len(values)
    p, squares = _moments(values)
    coin = p * (1 - p)
    size = n * coin * (n + 1) / (squares + coin) if coin > ulp(1) and n > 1 else n
    centre = (p + Z * Z / (2 * size)) / (1 + Z * Z / size)
    margin = Z * sqrt(coin / size + Z * Z / (4 * size * size)) / (1 + Z * Z / size)
    return Estimate(p, min(p, max(0.0, centre - margin)), max(p, min(1.0, centre + margin)), n)


def share_change(differences: Sequence[float]) -> Estimate:
    """The mean paired difference of two shares: Bonett and Price's adjusted Wald interval.

    It adds one imagined change in each direction, here as large as the largest real one.
    """
    n = len(differences)
    largest = max(map(abs, differences)) or 1.0
    if largest > 1:
        return mean(differences)
    value = fsum(differences) / n
    centre, squares = _moments([*differences, largest, -largest])
    margin = Z * sqrt(squares) / (n + 2)
    low, high = max(-1.0, centre - margin), min(1.0, centre + margin)
    return Estimate(value, min(value, low), max(value, high), n)


def pass_at(k: int, passed: int, samples: int) -> float:
    """The chance that any of `k` samples passes, drawn without replacement (unbiased)."""
    return 1 - comb(samples - passed, k) / comb(samples, k)


def pass_all(k: int, passed: int, samples: int) -> float:
    """The chance that all of `k` samples pass, drawn without replacement (unbiased)."""
    return comb(passed, k) / comb(samples, k)
