"""Ask the same thing several times, and measure how alike the answers are."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from agent_testkit.evals.analysis.answers import answer_text
from agent_testkit.evals.analysis.columns import Column
from agent_testkit.evals.analysis.options import read_options
from agent_testkit.results.analysis import Consistency
from agent_testkit.results.evals import CheckResult, Outcome, Sample

MAX_SAMPLES = 1000
CONSISTENCY_SCHEMA: dict[str, Any] = {
    "description": "Ask several times, and require alike answers.",
    "type": ["boolean", "object"],
    "additionalProperties": False,
    "properties": {
        "samples": {"type": "integer", "minimum": 2, "maximum": MAX_SAMPLES, "default": 5},
        "threshold": {"type": "number", "minimum": 0, "maximum": 1, "default": 0.5},
    },
}


@dataclass(frozen=True)
class ConsistencySpec:
    samples: int = 5
    threshold: float = 0.5

    def __post_init__(self) -> None:
        if type(self.samples) is not int or not 2 <= self.samples <= MAX_SAMPLES:
            raise ValueError(f"consistency needs 2 to {MAX_SAMPLES} samples, not {self.samples!r}")
        if type(self.threshold) not in (int, float) or not 0 <= self.threshold <= 1:
            raise ValueError(f"a consistency threshold is from 0 to 1, not {self.threshold!r}")


def parse_consistency(data: object) -> ConsistencySpec | None:
    """Read a test's `consistency` key."""
    options = read_options("consistency", data, CONSISTENCY_SCHEMA)
    return None if options is None else ConsistencySpec(**options)


def _check(texts: Sequence[str], threshold: float) -> CheckResult:
    """A blank answer is like no other, so a model that says nothing is not consistent."""
    from rapidfuzz.distance.Indel import normalized_similarity

    pairs = [
        (normalized_similarity(a, b) if a.strip() and b.strip() else 0.0, a, b)
        for a, b in combinations(texts, 2)
    ]
    similarity = round(sum(pair[0] for pair in pairs) / len(pairs), 12)
    reason = f"The mean similarity of {len(texts)} answers is {similarity:.3f}"
    outcome: Outcome = "passed"
    if similarity < threshold:
        _, a, b = min(pairs)
        outcome = "failed"
        reason += f", below {threshold:g}. Least alike: {a[:200]!r} and {b[:200]!r}"
    return CheckResult("consistency", outcome, similarity, reason, label=str(threshold))


def gate_consistency(samples: Sequence[Sample], spec: ConsistencySpec) -> list[Sample]:
    """The repeats of one case, each with the verdict on all of them added to its checks."""
    texts = [sample.text for sample in samples if sample.output is not None]
    if len(texts) < max(len(samples), spec.samples):
        reason = f"Consistency is unknown: only {len(texts)} of the samples gave an answer"
        check = CheckResult("consistency", "error", None, reason, label=str(spec.threshold))
    else:
        check = _check(texts, spec.threshold)
    return [_with_check(sample, check) for sample in samples]


def _with_check(sample: Sample, check: CheckResult) -> Sample:
    sample = replace(sample, checks=[*sample.checks, check])
    if sample.outcome == "unchecked" or (sample.outcome == "passed" and check.outcome != "passed"):
        sample.outcome, sample.score, sample.reason = check.outcome, check.score, check.reason
    return sample


def consistency_in(column: Column, places: Mapping[str, int]) -> Iterator[Consistency]:
    for case, samples in column.cells.items():
        for check in samples[0].checks if len(samples) > 1 else ():
            if check.type == "consistency" and check.score is not None:
                verdict = (check.score, float(check.label), check.outcome == "passed")
                yield Consistency(column.index, places[case], len(samples), *verdict)


def assert_consistent(
    ask: Callable[[], object] | Iterable[object], *, samples: int = 5, threshold: float = 0.5
) -> float:
    """Call `ask` several times, and fail unless the answers are alike. Returns their similarity.

    In place of `ask`, give the answers that you have gathered, as an async test does.

        assert_consistent(lambda: model.invoke("Name the capital of Peru."), threshold=0.8)
    """
    __tracebackhide__ = True
    if isinstance(ask, str):
        raise TypeError("Give a function that asks, or a list of answers, not one text")
    spec = ConsistencySpec(samples, threshold)
    texts = [answer_text(a) for a in ((ask() for _ in range(samples)) if callable(ask) else ask)]
    check = _check(texts, replace(spec, samples=len(texts)).threshold)
    if check.outcome != "passed":
        raise AssertionError(check.reason)
    return check.score or 0.0
