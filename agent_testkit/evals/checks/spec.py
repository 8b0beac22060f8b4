"""Turn one item of an `assert` list into a check, or say what is wrong with it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from agent_testkit.evals.checks import shapes, values
from agent_testkit.evals.checks.catalog import (
    COMMON_KEYS,
    KINDS,
    LACKING_KEYS,
    LACKING_TYPES,
    POSITIVE,
    Kind,
    preparer,
)
from agent_testkit.evals.checks.terms import BadCheck, Check, Test
from agent_testkit.evals.sources import FILE

TYPES = [prefix + name for prefix in ("", "not-") for name in KINDS]
_KEYS = sorted({*COMMON_KEYS, *(key for kind in KINDS.values() for key in kind.keys)})


def parse_check(data: object, base: Path, *, literal: bool = False) -> Check:
    """`base` is the folder that `file://` starts from. A `literal` value is no file or template."""
    if not isinstance(data, Mapping):
        raise shapes.expected("a check, such as {type: contains, value: Paris}", data)
    kind = _kind(data)
    check = Check(data["type"], data, base, data.get("value"), provider=data.get("provider"))
    if check.value is None and kind.value == "required":
        raise BadCheck(f"{check.type!r} needs a 'value'", "type")
    if check.value is not None and kind.value == "none":
        raise BadCheck(f"{check.type!r} takes a 'threshold', and no 'value'", "value")
    if kind.asks:
        check.needs = ((kind.asks, check.provider),)
    check.pure = not kind.asks and check.name != "python"
    for key in data:
        if key not in ("type", "value") and data[key] is not None:
            try:
                _set_option(check, kind, key, data[key])
            except BadCheck as error:
                raise error.under(key) from None
    try:
        check.test = _prepare(check, kind, literal)
    except BadCheck as error:
        raise error.under("value" if check.value is not None else "type") from None
    return check


def _kind(data: Mapping[str, Any]) -> Kind:
    written = data.get("type")
    name = written.removeprefix("not-") if isinstance(written, str) else ""
    kind = KINDS.get(name)
    if kind is None and written is not None:
        raise unknown_type(str(written))
    for key in data:
        if key in COMMON_KEYS or (kind and key in kind.keys):
            continue
        if key in LACKING_KEYS:
            message = f"{key!r} on a check is a promptfoo feature that agent-testkit lacks"
            raise BadCheck(message, key, lacking=True)
        if key not in _KEYS:
            raise shapes.unknown("key", key, _KEYS, key)
        if kind:
            raise BadCheck(f"{written!r} does not use {key!r}", key)
    if kind is None:
        raise BadCheck("A check needs a 'type'")
    return kind


def unknown_type(written: str) -> BadCheck:
    name = written.removeprefix("not-")
    if name in LACKING_TYPES or name.startswith("promptfoo:"):
        message = f"{name!r} is a promptfoo check that agent-testkit lacks"
        return BadCheck(message, "type", lacking=True)
    return shapes.unknown("check type", written, TYPES, "type")


def _set_option(check: Check, kind: Kind, key: str, value: Any) -> None:
    match key:
        case "weight":
            check.weight = _number(key, value, *POSITIVE)
        case "threshold" if kind.thresholds:
            check.threshold = _number(key, value, *kind.thresholds)
        case "threshold":
            if not shapes.is_number(value) or not 0 < value <= 1:
                raise BadCheck(
                    f"{check.type!r} scores 0 or 1, so a threshold of {value!r} has no meaning"
                )
            check.threshold = value
        case "metric":
            check.metric = shapes.text(value)
            values.has_template(check.metric)
        case "transform":
            check.transform = values.parse_transform(value, check.base)
            check.pure &= isinstance(value, str) and not value.startswith(FILE)
        case "config" if not isinstance(value, Mapping):
            raise shapes.expected("a mapping", value)
        case "rubricPrompt":
            values.parse_rubric_prompt(value, check.base)
        case "assert":
            if not isinstance(value, list):
                raise shapes.expected("a list of checks", value)
            for index, item in enumerate(value):
                try:
                    member = parse_check(item, check.base)
                except BadCheck as error:
                    raise error.under(index) from None
                check.checks += (member,)
                check.needs += member.needs
                check.pure &= member.pure


def _number(key: str, value: Any, low: float, high: float) -> float:
    if not shapes.is_number(value):
        raise shapes.expected(f"a number for {key!r}", value)
    if not low <= value <= high:
        allowed = f"below {low:g}" if value < low else f"above {high:g}"
        raise BadCheck(f"The {key} is {value:g}, and here it cannot be {allowed}")
    return float(value)


def _prepare(check: Check, kind: Kind, literal: bool) -> Test | None:
    prepare = preparer(check.name)
    if check.name.endswith("-json") and isinstance(check.value, str):
        literal = bool(values.script_reference(check.value, check.base))
    if kind.code or literal:
        return prepare(check.value, check)
    check.value = values.with_files(check.value, check.base)
    if not values.has_template(check.value):
        return prepare(check.value, check)
    try:
        prepare(check.value, check)
    except BadCheck as error:
        # A fault within a template may be gone once it is filled in. Any other is there to stay.
        faulty = check.value if isinstance(check.value, str) else error.got
        if not (isinstance(faulty, str) and values.has_template(faulty)):
            raise
    return None


def check_schema() -> dict[str, Any]:
    """The JSON Schema of one check, for editors. It belongs at `#/$defs/check`."""
    valued = [name for name in TYPES if KINDS[name.removeprefix("not-")].value == "required"]
    return {
        "type": "object",
        "required": ["type"],
        "additionalProperties": False,
        "properties": {
            "type": {"enum": TYPES},
            "value": {"description": "What is expected. May hold {{variables}} or be a file://."},
            "threshold": {"type": "number"},
            "weight": {"type": "number", "minimum": 0, "default": 1},
            "metric": {"type": "string", "description": "A name to report the score under."},
            "transform": {"type": "string", "description": "JavaScript, or a file://."},
            "provider": {"type": ["string", "object"], "description": "The judge or embeddings."},
            "rubricPrompt": {"type": ["string", "array"]},
            "config": {"type": "object", "description": "Given to code as context.config."},
            "assert": {"type": "array", "minItems": 1, "items": {"$ref": "#/$defs/check"}},
        },
        "if": {"properties": {"type": {"enum": valued}}},
        "then": {"required": ["value"]},
    }
