"""Validate arguments against a tool's schema, in the dialects that real tools are written in."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker, ValidationError, validators
from jsonschema.protocols import Validator
from pydantic_core import SchemaValidator

from agent_testkit.scripted.tools import BoundTool

# The formats whose check does not depend on which optional packages are installed.
_FORMATS = FormatChecker(["date", "uuid", "ipv4", "ipv6"])
_CLOCK_TYPES = {"date-time": "datetime", "time": "time", "duration": "timedelta"}
_NAMED_PARTS = ("properties", "patternProperties", "$defs", "definitions")
_PARTS = ("items", "prefixItems", "additionalProperties", "anyOf", "oneOf")


@lru_cache(maxsize=512)
def validator(tool: BoundTool) -> Validator:
    checker: Validator = _ToolValidator(_closed(modern(tool.parameters)), format_checker=_FORMATS)
    return checker


def modern(schema: Any) -> Any:
    """The schema with older spellings, as from OpenAPI and Zod, in those of draft 2020-12."""
    if isinstance(schema, list):
        return [modern(part) for part in schema]
    if not isinstance(schema, Mapping):
        return schema
    new = {key: value for key, value in schema.items() if key != "$schema"}
    for key in new.keys() & _NAMED_PARTS:
        new[key] = {name: modern(part) for name, part in new[key].items()}
    for key in new.keys() & {*_PARTS, "allOf"}:
        new[key] = modern(new[key])
    if isinstance(new.get("items"), list):
        new["prefixItems"], new["items"] = new["items"], new.pop("additionalItems", True)
    for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(new.get(flag), bool) and new.pop(flag) and bound in new:
            new[flag] = new.pop(bound)
    if new.get("nullable") is True and isinstance(new.get("type"), str):
        new["type"] = [new["type"], "null"]
    return new


def _closed(schema: Any) -> Any:
    """Refuse undeclared keys, which tools ignore, so that a misspelt argument cannot pass."""
    if isinstance(schema, list):
        return [_closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    closed = dict(schema)
    if "properties" in schema:
        closed["properties"] = {key: _closed(sub) for key, sub in schema["properties"].items()}
        if schema.keys() & {"allOf", "anyOf", "oneOf", "$ref", "if"}:
            return {"unevaluatedProperties": False, **closed}
        closed.setdefault("additionalProperties", False)
    return closed | {key: _closed(schema[key]) for key in schema.keys() & _PARTS}


def _pattern(checker: Any, pattern: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    import regex  # Unlike `re`, it reads what pydantic and JavaScript do, such as \p{L}.

    with suppress(regex.error):
        if isinstance(value, str) and not regex.search(pattern, value):
            yield ValidationError(f"{value!r} does not match {pattern!r}")


def _multiple_of(checker: Any, step: float, value: Any, schema: Any) -> Iterator[ValidationError]:
    """In decimal, as it is written: 19.99 is a multiple of 0.01, though not as a float."""
    if checker.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield ValidationError(f"{value!r} is not a multiple of {step}")


def _format(checker: Any, name: str, value: Any, schema: Any) -> Iterator[ValidationError]:
    if name not in _CLOCK_TYPES or not isinstance(value, str):
        yield from Draft202012Validator.VALIDATORS["format"](checker, name, value, schema)
    elif not SchemaValidator({"type": _CLOCK_TYPES[name]}).isinstance_python(value):
        yield ValidationError(f"{value!r} is not a {name!r}")


_ToolValidator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator, {"pattern": _pattern, "multipleOf": _multiple_of, "format": _format}
)
