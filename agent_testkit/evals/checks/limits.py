"""`latency` and `cost`. A figure that is not known is an error, and never counts as 0."""

from typing import Any

from agent_testkit.evals.checks.terms import (
    BadCheck,
    Check,
    CheckError,
    Finding,
    Graders,
    Subject,
    Test,
)


def _limit(check: Check, unit: str) -> float:
    if check.threshold is None:
        raise BadCheck(f"{check.type!r} needs a 'threshold', in {unit}")
    return check.threshold


def latency(value: Any, check: Check) -> Test:
    limit = _limit(check, "milliseconds")

    def test(subject: Subject, graders: Graders) -> Finding:
        if subject.seconds is None:
            raise CheckError("The time that the call took is not known")
        took = round(subject.seconds * 1000, 3)
        return Finding(took <= limit, f"The call took {took:g} ms; the limit is {limit:g} ms")

    return test


def cost(value: Any, check: Check) -> Test:
    limit = _limit(check, "US dollars")

    def test(subject: Subject, graders: Graders) -> Finding:
        if subject.cost is None:
            raise CheckError("The cost is not known: there is no price or usage for this model")
        reason = f"The call cost ${subject.cost:.6g}; the limit is ${limit:g}"
        return Finding(subject.cost <= limit, reason)

    return test
