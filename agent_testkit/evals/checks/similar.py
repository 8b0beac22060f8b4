"""The `similar` check: the cosine of two embeddings."""

import math
from collections.abc import Sequence
from typing import Any

from agent_testkit.evals.checks import shapes
from agent_testkit.evals.checks.grading import reaches
from agent_testkit.evals.checks.terms import (
    Check,
    CheckError,
    Finding,
    Graders,
    Subject,
    Test,
    shorten,
)

_THRESHOLD = 0.75


def _cosine(first: Sequence[float], second: Sequence[float]) -> float:
    if len(first) != len(second):
        raise CheckError(f"The embeddings have {len(first)} and {len(second)} dimensions")
    lengths = math.hypot(*first) * math.hypot(*second)
    if not 0 < lengths < math.inf:
        raise CheckError("An embedding is empty, all zeros or not finite")
    return math.fsum(a * b for a, b in zip(first, second, strict=True)) / lengths


def similar(value: Any, check: Check) -> Test:
    wanted = shapes.texts(value)
    threshold = _THRESHOLD if check.threshold is None else check.threshold

    async def test(subject: Subject, graders: Graders) -> Finding:
        if graders.embed is None:
            raise CheckError("No embedding model was given: pass embeddings=")
        if not subject.text.strip():
            return Finding(False, "The output is empty")
        output, *others = await graders.embed(check.provider, [subject.text, *wanted])
        if len(others) != len(wanted):
            raise CheckError(f"Got {len(others) + 1} embeddings for {len(wanted) + 1} texts")
        score, text = max(zip((_cosine(output, other) for other in others), wanted, strict=True))
        reason = f"The similarity to {shorten(text)!r} is {score:.3f}"
        return Finding(
            reaches(score, threshold), f"{reason}; the threshold is {threshold:g}", score
        )

    return test
