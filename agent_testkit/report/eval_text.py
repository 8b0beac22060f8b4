"""Why a sample did not pass, as plain text for a terminal or a test report."""

import re
from collections.abc import Iterator

from agent_testkit.results.evals import CheckResult, Sample, as_text

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str, limit: int) -> str:
    """The start of a text, with no character that a terminal would obey."""
    cut = text if len(text) <= limit else f"{text[:limit]}..."
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], cut)


def sample_name(sample: Sample) -> str:
    repeat = f", repeat {sample.repeat + 1}" if sample.repeat else ""
    return harmless(f"{sample.prompt}, {sample.provider}{repeat}", 200)


def explain(sample: Sample, limit: int = 2000) -> str:
    """The outcome, the prompt, the output, and each check that did not pass."""
    lines = [f"{sample.outcome.upper()} with {sample_name(sample)}"]
    if sample.rendered is not None:
        lines.append(_field("prompt", as_text(sample.rendered), limit))
    if sample.output is not None:
        lines.append(_field("output", sample.text, limit))
    if sample.reason:
        lines.append(_field("reason", sample.reason, max(limit, 4000 * sample.mismatch)))
    for check in sample.checks:
        if check.outcome != "passed":
            lines += _details(check, limit)
    return "\n".join(lines)


def _field(name: str, text: str, limit: int) -> str:
    return f"  {name}: " + harmless(text, limit).replace("\n", "\n    ")


def _details(check: CheckResult, limit: int) -> Iterator[str]:
    if check.outcome == "error" and check.raw is not None:
        yield _field("the judge replied", check.raw, limit)
    for part in check.parts:
        name = harmless(part.label or part.type, 80)
        yield _field(f"{name} ({part.outcome})", part.reason, limit)
