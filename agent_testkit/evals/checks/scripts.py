"""Users' own code, in Python or JavaScript, as a check or a transform."""

import re
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any

from agent_testkit.evals.checks import shapes, values
from agent_testkit.evals.checks.grading import reaches
from agent_testkit.evals.checks.terms import (
    BadCheck,
    Check,
    CheckError,
    Finding,
    Graders,
    Subject,
    Test,
    Transform,
    as_text,
    shorten,
)
from agent_testkit.evals.sources import FILE
from agent_testkit.evals.templates import render
from agent_testkit.results.evals import CheckResult

Function = Callable[[Any, dict[str, Any]], Awaitable[Any]]
LACKING_CONTEXT = ("logProbs", "provider", "providerResponse", "trace")
_PLACEHOLDER = re.compile(r"\{\{\s*[^\W\d][^{}]*\}\}")
_RESULT_KEYS = ("pass", "score", "reason", "componentResults", "namedScores")
_SPELLINGS = {
    "pass_": "pass",
    "component_results": "componentResults",
    "named_scores": "namedScores",
}


def _function(code: Any, base: Path, python: bool, default_name: str) -> Function:
    if python:
        from agent_testkit.evals.checks import python_code as language
    else:
        from agent_testkit.evals.checks import javascript as language  # type: ignore[no-redef]

    if python and callable(code):
        return language.from_callable(code)
    code = shapes.text(code)
    if reference := values.script_reference(code, base):
        path, name = reference
        if path.suffix == ".ts":
            raise BadCheck("TypeScript is lacking: compile it to JavaScript", lacking=True)
        if (path.suffix == ".py") != python:
            raise BadCheck(f"{path.name} is not a {'Python' if python else 'JavaScript'} file")
        return language.from_file(path, name or (default_name if python else None))
    if code.startswith(FILE):
        raise shapes.expected("a .py or .js file", code)
    if not values.has_template(_PLACEHOLDER.findall(code)):
        return language.from_code(code)
    language.from_code(_PLACEHOLDER.sub("x", code))  # Refuses bad syntax before any model call.

    async def filled_in(output: Any, context: dict[str, Any]) -> Any:
        filled = _PLACEHOLDER.sub(lambda found: _inert(found[0], context["vars"]), code)
        return await language.from_code(filled)(output, context)

    return filled_in


def _inert(placeholder: str, variables: Mapping[str, Any]) -> str:
    """A variable's value, escaped so that it can be a number or part of a string, and no code."""
    dumped = re.search(r"\|\s*dump\s*\}\}", placeholder)
    unsafe = r"['`$/]" if dumped else r"[^\w.\-\x80-\U0010ffff]|[\u2028\u2029]"
    return re.sub(unsafe, lambda found: f"\\u{ord(found[0]):04x}", render(placeholder, variables))


def _context(subject: Subject, config: Any = None) -> dict[str, Any]:
    calls = [call for run in subject.runs for call in run.tool_calls]
    return {
        "vars": subject.vars,
        "prompt": subject.prompt,
        "config": config or {},
        "metadata": subject.metadata,
        "test": {"vars": subject.vars, "metadata": subject.metadata},
        "toolCalls": [
            {"name": c.name, "args": c.args, "result": as_text(c.result, str), "error": c.error}
            for c in calls
        ],
    }


def transform(code: Any, base: Path) -> Transform:
    reference = values.script_reference(code, base)
    python = callable(code) or bool(reference and reference[0].suffix == ".py")
    function = _function(code, base, python, "get_transform")

    async def apply(subject: Subject) -> Any:
        try:
            output = await function(subject.output, _context(subject))
        except CheckError as error:
            raise CheckError(f"In the transform: {error}") from None
        except AssertionError as error:
            raise CheckError(f"In the transform: AssertionError: {error}") from None
        if output is None:
            raise CheckError("The transform returned nothing")
        return output

    return apply


def script(value: Any, check: Check) -> Test:
    function = _function(value, check.base, check.name == "python", "get_assert")

    async def test(subject: Subject, graders: Graders) -> Finding:
        try:
            returned = await function(subject.output, _context(subject, check.spec.get("config")))
        except AssertionError as error:
            return Finding(False, str(error) or "An assert statement failed")
        return _finding(returned, check.threshold)

    return test


def _finding(returned: Any, threshold: float | None) -> Finding:
    """Only true, false, a number or a result is a verdict. Other things are not truthy or falsy."""
    if getattr(returned, "ndim", None) == 0:
        returned = returned.item()  # A NumPy scalar.
    if isinstance(returned, bool):
        return Finding(returned, f"The code returned {str(returned).lower()}")
    given = returned if isinstance(returned, Mapping) else {"score": returned}
    result = {_SPELLINGS.get(key, key): item for key, item in given.items() if item is not None}
    passed, score = result.get("pass"), result.get("score")
    valid = isinstance(passed, bool | None) and (score is None or shapes.is_number(score))
    # Without 'pass' the score decides, which must not happen because 'pass' was misspelt.
    if not valid or (passed is None and (score is None or result.keys() - {*_RESULT_KEYS})):
        raise CheckError(
            f"The code returned {shorten(repr(returned), 200)}. Return true, false, a number, "
            "or a mapping with 'pass', 'score' and 'reason'."
        )
    holds = score > 0 if passed is None and score is not None else bool(passed)
    reason = f"The code returned {'the score ' + format(score, 'g') if passed is None else given}"
    if threshold is not None and score is not None:
        holds = passed is not False and reaches(score, threshold)
        reason += f"; the threshold is {threshold:g}"
    return Finding(holds, str(result.get("reason") or reason), score, parts=_parts(result))


def _parts(result: Mapping[str, Any]) -> list[CheckResult]:
    named = result.get("namedScores", {})
    pieces = [*((None, item) for item in result.get("componentResults", [])), *named.items()]
    parts = []
    for metric, piece in pieces:
        found = _finding(piece, None)
        part = CheckResult("component", "passed" if found.holds else "failed", metric=metric)
        part.score = float(found.holds) if found.score is None else found.score
        part.reason, part.label, part.parts = found.reason, metric or "", list(found.parts)
        parts.append(part)
    return parts
