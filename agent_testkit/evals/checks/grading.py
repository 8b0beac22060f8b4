"""Run a case's checks, and combine them into one of four outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from agent_testkit.evals.checks import values
from agent_testkit.evals.checks.catalog import preparer
from agent_testkit.evals.checks.terms import (
    BadCheck,
    Check,
    CheckError,
    Finding,
    Graders,
    Subject,
    Test,
    label,
)
from agent_testkit.results.evals import CheckResult, Outcome

_NO_GRADERS = Graders()


@dataclass(slots=True)
class Grade:
    """`score` is the weighted mean of the checks, and None for an error or an unchecked case."""

    outcome: Outcome
    score: float | None = None
    reason: str = ""
    checks: list[CheckResult] = field(default_factory=list)
    metrics: dict[str, float] = field(default_factory=dict)


def reaches(score: float, threshold: float) -> bool:
    """Whether a score is at least a threshold, whatever rounding a mean has met."""
    return score >= threshold - 1e-12


async def grade(
    checks: Sequence[Check],
    subject: Subject,
    graders: Graders | None = None,
    threshold: float | None = None,
) -> Grade:
    """With a `threshold` the mean score decides, and without one every check must pass."""
    results = [await run_check(check, subject, graders or _NO_GRADERS) for check in checks]
    outcome, score, reason = _combine(results, threshold)
    return Grade(outcome, score, reason, results, _metrics(results))


async def run_check(check: Check, subject: Subject, graders: Graders) -> CheckResult:
    """This is the only place where `not-` is applied, and an error never gets that far."""
    result = CheckResult(check.type, "error", None, "", check.label, check.weight, check.metric)
    try:
        if check.metric and "{{" in check.metric:
            result.metric = str(values.render(check.metric, subject.vars))
        test = check.test
        if test is None:
            value = values.render(check.value, subject.vars)
            result.label = label(check.type, value)
            test = preparer(check.name)(value, check)
        if check.transform:
            subject = replace(subject, output=await check.transform(subject))
        found = test(subject, graders)
        if not isinstance(found, Finding):
            found = await found
    except CheckError as error:
        result.reason, result.raw = str(error), error.raw
        return result
    except Exception as error:
        named = "" if isinstance(error, BadCheck) else f"{type(error).__name__}: "
        result.reason = f"{named}{error}"
        return result
    negated = check.type.startswith("not-")
    score = float(found.holds) if found.score is None else min(max(found.score, 0.0), 1.0)
    result.outcome = "failed" if found.holds == negated else "passed"
    score = 1 - score if negated else score
    # A score on a scale of the user's own may be above 1 and yet fail. That earns no full marks.
    result.score = 0.0 if score == 1 and result.outcome == "failed" else score
    result.reason, result.raw, result.parts = found.reason, found.raw, list(found.parts)
    return result


def _combine(
    results: list[CheckResult], threshold: float | None
) -> tuple[Outcome, float | None, str]:
    total = earned = 0.0
    failed = []
    for result in results:
        if result.score is None:
            return "error", None, f"{result.type}: {result.reason}"
        total += result.weight
        earned += result.weight * result.score
        if result.weight and result.outcome != "passed":
            failed.append(f"{result.type}: {result.reason}")
    if not total:
        return "unchecked", None, "Every check has weight 0" if results else "No checks"
    score = earned / total
    if threshold is None:
        return "failed" if failed else "passed", score, "\n".join(failed)
    if reaches(score, threshold):
        return "passed", score, ""
    shortfall = f"The score {score:.3g} is below the threshold {threshold:g}"
    return "failed", score, "\n".join([shortfall, *failed])


def _metrics(results: Sequence[CheckResult]) -> dict[str, float]:
    """The mean score under each metric's name, weighted unless all its weights are 0."""
    groups: dict[str, list[tuple[float, float]]] = {}
    pending = list(results)
    for result in pending:
        pending += result.parts
        if result.metric and result.score is not None:
            groups.setdefault(result.metric, []).append((result.score, result.weight))
    return {name: _mean(group) for name, group in groups.items()}


def _mean(scores: list[tuple[float, float]]) -> float:
    total = sum(weight for _, weight in scores)
    if not total:
        return sum(score for score, _ in scores) / len(scores)
    return sum(score * weight for score, weight in scores) / total


def assert_set(value: Any, check: Check) -> Test:
    if not any(member.weight for member in check.checks):
        raise BadCheck("An 'assert-set' needs an 'assert' list with a check of weight above 0")

    async def test(subject: Subject, graders: Graders) -> Finding:
        group = await grade(check.checks, subject, graders, check.threshold)
        if group.outcome == "error":
            raw = next(result.raw for result in group.checks if result.outcome == "error")
            raise CheckError(group.reason, raw)
        reason = group.reason or "The set's checks are met"
        return Finding(group.outcome == "passed", reason, group.score, parts=group.checks)

    return test
