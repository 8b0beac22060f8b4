"""`is-json` and `contains-json`, with a JSON Schema or a pydantic model."""

import json
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import yaml_rs

from agent_testkit.evals.checks import shapes, values
from agent_testkit.evals.checks.json_text import find_json, parse_json
from agent_testkit.evals.checks.terms import (
    BadCheck,
    Check,
    CheckError,
    Finding,
    Graders,
    Subject,
    Test,
    as_text,
    shorten,
)
from agent_testkit.evals.checks.text import composed

Faults = Callable[[Any], list[str]]
_ANNOTATIONS = """
    $anchor $comment $defs $dynamicAnchor $id $schema contentEncoding contentMediaType contentSchema
    default definitions deprecated description discriminator else example examples maxContains
    minContains readOnly then title writeOnly
""".split()  # noqa: SIM905


def is_json(value: Any, check: Check) -> Test:
    faults, _ = _schema(value, check)

    def test(subject: Subject, graders: Graders) -> Finding:
        try:
            data = parse_json(composed(subject.text))
        except ValueError as error:
            fenced = subject.text.lstrip().startswith("```")
            hint = ". It is in a code fence, which 'contains-json' allows" if fenced else ""
            return Finding(False, f"The output is not JSON: {error}{hint}")
        return _finding(faults(data), value)

    return test


def contains_json(value: Any, check: Check) -> Test:
    faults, schema = _schema(value, check)
    # Brackets in prose, such as a citation [1], are JSON too. They count only when asked for.
    array = schema.get("type") == "array" or "items" in schema

    def test(subject: Subject, graders: Graders) -> Finding:
        fewest = None
        for data, _, _ in find_json(composed(subject.text), "[" if array else "{"):
            found = faults(data)
            if fewest is None or len(found) < len(fewest):
                fewest = found
            if not fewest:
                break
        if fewest is None:
            return Finding(False, f"The output has no JSON {'array' if array else 'object'}")
        return _finding(fewest, value)

    return test


def _finding(faults: list[str], schema: Any) -> Finding:
    if not faults:
        return Finding(True, f"The output has valid JSON{' that fits the schema' * bool(schema)}")
    more = f"; and {len(faults) - 5} more" if len(faults) > 5 else ""
    return Finding(False, f"The JSON does not fit the schema: {'; '.join(faults[:5])}{more}")


def _schema(value: Any, check: Check) -> tuple[Faults, Mapping[str, Any]]:
    if value is None:
        return lambda data: [], {}
    if reference := values.script_reference(value, check.base):
        from agent_testkit.evals.checks.python_code import load

        value = load(reference[0], reference[1] or "Output")
    if isinstance(value, str):
        try:
            value = yaml_rs.loads(value, parse_datetime=False)
        except ValueError as error:
            raise BadCheck(f"The schema is neither JSON nor YAML: {error}") from None
    if isinstance(value, Mapping):
        try:
            text = as_text(value)
        except CheckError as error:  # To YAML, an unfilled `{{schema}}` is a mapping as a key.
            raise BadCheck(f"The schema is not JSON. {error}") from None
        return _json_schema(composed(text)), value
    if isinstance(value, type) and hasattr(value, "model_validate_json"):
        return _model(value)
    raise shapes.expected("a JSON Schema, or a pydantic model as file://models.py:Name", value)


@lru_cache(maxsize=256)
def _model(model: Any) -> tuple[Faults, Mapping[str, Any]]:
    from pydantic import ValidationError

    def faults(data: Any) -> list[str]:
        try:
            model.model_validate_json(json.dumps(data))
        except ValidationError as error:
            return [_fault(fault["loc"], fault["msg"]) for fault in error.errors()]
        return []

    return faults, model.model_json_schema()


@lru_cache(maxsize=256)
def _json_schema(text: str) -> Faults:
    from jsonschema import Draft202012Validator, SchemaError, validators
    from referencing import Registry
    from referencing.jsonschema import specification_with

    from agent_testkit.evals.checks.formats import FORMATS

    schema = json.loads(text)
    dialect = validators.validator_for(schema, default=Draft202012Validator)
    try:
        dialect.check_schema(schema)
    except SchemaError as error:
        raise BadCheck(f"Not a JSON Schema: {_fault(error.path, error.message)}") from None
    # JSON Schema skips a keyword that it does not know, so a misspelt one would let anything by.
    keywords = sorted({*dialect.VALIDATORS, *_ANNOTATIONS})
    parts_of = specification_with(dialect.META_SCHEMA["$schema"]).subresources_of
    pending = [schema]
    for part in pending:
        if isinstance(part, dict):
            for key in part:
                if key not in keywords and not key.startswith("x-"):
                    raise shapes.unknown("JSON Schema keyword", key, keywords)
            if "format" in part and part["format"] not in FORMATS.checkers:
                raise shapes.unknown("JSON Schema format", part["format"], sorted(FORMATS.checkers))
            pending += parts_of(part)
    # The empty registry keeps a $ref from being fetched over the network.
    validator = dialect(schema, format_checker=FORMATS, registry=Registry())
    return lambda data: [_fault(e.absolute_path, e.message) for e in validator.iter_errors(data)]


def _fault(path: Any, message: str) -> str:
    place = ".".join(map(str, path))
    return f"{place}{': ' * bool(place)}{shorten(message, 200)}"
