"""The check in an `__expected` cell of a table: `type(threshold): value`, or the output itself."""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from agent_testkit.evals.checks import shapes, values
from agent_testkit.evals.checks.catalog import KINDS, LACKING_TYPES
from agent_testkit.evals.checks.spec import TYPES, parse_check, unknown_type
from agent_testkit.evals.checks.terms import BadCheck, Check

_ALIASES = {"fn": "javascript", "eval": "javascript", "grade": "llm-rubric"}
_WORDS = [*TYPES, "grade"]
_CELL = re.compile(
    r"(?P<type>similar:(?:cosine|dot|euclidean)\b|not-similar:(?:cosine|dot|euclidean)\b"
    r"|[a-zA-Z][\w -]{0,39}?(?:(?<=trajectory):[\w-]+)?)"
    r"\s*(?:\((?P<threshold>[^()]*)\))?\s*(?:(?P<colon>[:：])(?P<value>.*))?",
    re.DOTALL | re.ASCII,
)
_SIMILAR_THRESHOLD = 0.8
_AS_OUTPUT = " If the cell is the expected output itself, start it with 'equals:'."


def parse_expected(cell: str, base: Path) -> Check | None:
    """A blank cell has no check. A cell that names no type, or nearly none, is an `equals`."""
    cell = cell.strip()
    if not cell:
        return None
    if script := values.script_reference(cell, base):
        language = "python" if script[0].suffix == ".py" else "javascript"
        return parse_check({"type": language, "value": cell}, base)
    found = _CELL.fullmatch(cell)
    if not found:
        return parse_check({"type": "equals", "value": cell}, base)
    written = found["type"]
    name = written.removeprefix("not-")
    kind = written.removesuffix(name) + _ALIASES.get(name, name) if found["colon"] else written
    if kind.removeprefix("not-") in KINDS and found["colon"] != "：":
        return parse_check(_spec(kind, found["threshold"], (found["value"] or "").strip()), base)
    if name in LACKING_TYPES:
        raise BadCheck(f"{unknown_type(written)}.{_AS_OUTPUT}", lacking=True)
    if kind.removeprefix("not-") in KINDS:
        raise BadCheck(f"Write {written + ':'!r} with an ASCII colon.{_AS_OUTPUT}")
    if _is_misspelt_type(written, bare=not (found["colon"] or found["threshold"])):
        raise BadCheck(f"{shapes.unknown('check type', written, _WORDS)}{_AS_OUTPUT}")
    return parse_check({"type": "equals", "value": cell}, base)


@lru_cache(maxsize=1024)
def _is_misspelt_type(written: str, bare: bool) -> bool:
    if bare and not re.match(r"(?i)(not.?)?(is.?j|contains)", written):
        return False  # Only the JSON checks stand without a value, so this is an answer.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    slips = 1 if len(written) < 8 else 2
    best = process.extractOne(written.lower(), _WORDS, scorer=OSA.distance, score_cutoff=slips)
    if best and (len(best[0]) > 4 or sorted(best[0]) == sorted(written.lower())):
        return True  # A short name is one slip from many words: "Host:" is no "cost:".
    return not bare and bool(re.match(r"(not|is|i?contains)-|trajectory:", written))


def _spec(kind: str, threshold: str | None, value: str) -> dict[str, Any]:
    name = kind.removeprefix("not-")
    spec: dict[str, Any] = {"type": kind}
    if KINDS[name].value == "none" and value and not threshold:
        threshold, value = value, ""
    if threshold:
        try:
            spec["threshold"] = float(threshold)
        except ValueError:
            raise shapes.expected("a number", threshold, "threshold") from None
    elif KINDS[name].asks == "embed":
        spec["threshold"] = _SIMILAR_THRESHOLD
    if value:
        spec["value"] = _data(value) if _takes_data(name, value) else value
    elif KINDS[name].value == "required":
        raise BadCheck(f"{kind!r} needs a value, as in '{kind}: ...'.{_AS_OUTPUT}")
    return spec


def _takes_data(name: str, value: str) -> bool:
    if name.endswith(("-all", "-any")):
        return value.startswith('["')
    structured = name in ("word-count", "list", "rubric") or re.search("-json|trajectory:", name)
    return bool(structured) and value[0] in "[{" and not value.startswith("{{")


def _data(value: str) -> Any:
    try:
        return json.loads(value)
    except ValueError as error:
        raise BadCheck(f"The value starts as JSON, but is not: {error}") from None
