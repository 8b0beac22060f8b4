"""Turn a JSON Schema into the values that it allows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any
from urllib.parse import unquote

from hypothesis import strategies as st
from jsonschema import Draft7Validator, Draft202012Validator, validators
from pydantic_core import SchemaValidator

from agent_testkit.fuzz import hostile, scalars
from agent_testkit.fuzz.containers import arrays, objects
from agent_testkit.fuzz.domain import Domain, SchemaError, either, leaf
from agent_testkit.fuzz.formats import formatted
from agent_testkit.fuzz.scalars import Schema, Valid
from agent_testkit.scripted.schemas import modern

LIMITS = "x-limits"  # A position in the list of pydantic's own constraints.
_DEPTH = 3
_CHECKED_AFTERWARDS = {
    *("not", "if", "contains", "dependentRequired", "dependentSchemas", "dependencies"),
    *("minProperties", "maxProperties", "unevaluatedProperties", "uniqueItems"),
}
_TYPE_BY_KEYWORD = {
    **dict.fromkeys(["properties", "required", "additionalProperties"], "object"),
    **dict.fromkeys(["items", "prefixItems"], "array"),
    **dict.fromkeys(["pattern", "format", "minLength", "maxLength"], "string"),
    **dict.fromkeys(["minimum", "maximum", "multipleOf"], "number"),
}
_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator, {"dependencies": Draft7Validator.VALIDATORS["dependencies"]}
)


class Arguments:
    """The arguments that a tool's schema allows, with `fields` taking over from the schema."""

    def __init__(
        self,
        schema: Schema,
        fields: Mapping[str, st.SearchStrategy[Any]],
        limits: Sequence[Any] = (),
    ) -> None:
        schema = modern(schema)
        self._root, self._limits = schema, limits
        self._validator = _Validator(schema)
        self._loops = cache(self._reaches_itself)
        self._follow = cache(self._followed)
        self._deepest = _DEPTH
        self.has_paths = False
        top = self._flat({"type": "object", "properties": {}, **schema}, "")
        self.names = list(top.get("properties", {}))
        self._given = {name: leaf(fields[name], [], name) for name in self.names if name in fields}
        self._blocked = ""
        domain = self._domain(top, "", 0)
        if domain is None:  # Perhaps a long loop of definitions, each of which needs the next.
            self._deepest += len(set(_references(schema)))
            self._follow.cache_clear()
            domain = self._domain(top, "", 0)
        if domain is None:
            raise SchemaError(self._blocked, "it allows no finite value")
        self.domain = domain

    def valid(self, arguments: Any) -> bool:
        return bool(self._validator.is_valid(arguments))

    def _target(self, reference: str, field: str) -> Any:
        node: Any = self._root
        try:
            start, *steps = unquote(reference).split("/")
            for step in {"#": steps}[start]:
                key = step.replace("~1", "/").replace("~0", "~")
                node = node[int(key) if isinstance(node, list) else key]
        except LookupError, ValueError:
            raise SchemaError(field, f"its $ref {reference!r} is not in the schema") from None
        return node

    def _reaches_itself(self, reference: str) -> bool:
        seen: set[str] = set()
        waiting = [reference]
        while waiting:
            found = set(_references(self._target(waiting.pop(), reference))) - seen
            seen |= found
            waiting += found
        return reference in seen

    def _flat(self, schema: Any, field: str) -> Schema:
        """The schema with `$ref` and `allOf` folded in."""
        if not isinstance(schema, Mapping):
            return {}
        parts = [self._target(schema["$ref"], field)] if "$ref" in schema else []
        flat = {key: value for key, value in schema.items() if key not in ("$ref", "allOf")}
        for part in [*parts, *schema.get("allOf", [])]:
            flat = _merged(self._flat(part, field), flat)
        return flat

    def _followed(self, reference: str, name: str, depth: int) -> Domain | None:
        return self._domain(self._target(reference, name), name, depth)

    def _domain(self, schema: Any, field: str, depth: int) -> Domain | None:
        """None if nothing fits, as at the bottom of a recursive model."""
        if field in self._given:
            return self._given[field]
        schema = {} if schema is True else schema
        if schema is False or schema.get("not") in ({}, True):  # Zod's way to say `undefined`.
            return None
        for reference in _references([schema.get("allOf"), {"$ref": schema.get("$ref")}]):
            self._target(reference, field)
            depth += self._loops(reference)
        if depth > self._deepest:
            return None
        if "$ref" in schema and schema.keys() <= {"$ref", "description", "title", "default"}:
            # A shared definition is built once for each name, not once for each way to reach it.
            return self._follow(schema["$ref"], "." + field.rpartition(".")[2], depth)
        valid = self._validator.evolve(schema=schema).is_valid
        domain = self._choices(self._flat(schema, field), field, depth, valid)
        tangled = schema.keys() & {*_CHECKED_AFTERWARDS, "oneOf", "allOf", "$ref"}
        if domain and tangled and (field or not self._given):
            return domain.where(valid, field)
        return domain

    def _choices(self, schema: Schema, field: str, depth: int, valid: Valid) -> Domain | None:
        if "const" in schema or "enum" in schema:
            values = list(filter(valid, schema.get("enum", [schema.get("const")])))
            return leaf(st.nothing(), values, field) if values else None
        if keyword := next((key for key in ("anyOf", "oneOf") if key in schema), None):
            rest = {k: v for k, v in schema.items() if k not in (keyword, "discriminator")}
            options = [
                self._domain(_merged(rest, option), field, depth)
                for option in schema[keyword]
                if option is not False
            ]
        else:
            options = [self._typed(kind, schema, field, depth, valid) for kind in _types(schema)]
        possible = [option for option in options if option]
        return either(possible) if len(possible) > 1 else next(iter(possible), None)

    def _typed(
        self, kind: str, schema: Schema, field: str, depth: int, valid: Valid
    ) -> Domain | None:
        def child(part: Any, name: str = "") -> Domain | None:
            path = f"{field}.{name}" if field and name else name or field
            domain = self._domain(part, path, depth)
            self._blocked = self._blocked if domain else path
            return domain

        match kind:
            case "null":
                return leaf(st.nothing(), [None], field)
            case "boolean":
                return leaf(st.nothing(), [False, True], field)
            case "integer" | "number":
                return scalars.numbers(schema, field, valid, whole=kind == "integer")
            case "string" if "contentSchema" in schema:
                content = child(schema["contentSchema"])
                return content and scalars.encoded(content)
            case "string":
                return self._strings(schema, field, valid)
            case "array":
                return arrays(schema if "type" in schema else {"items": _SCALAR, **schema}, child)
            case "object":
                loose = {} if "type" in schema else {"additionalProperties": _SCALAR}
                return objects({**loose, **schema}, child)
        raise SchemaError(field, f"{kind!r} is not a JSON Schema type")

    def _strings(self, schema: Schema, field: str, valid: Valid) -> Domain:
        limits = self._limits[schema[LIMITS]] if LIMITS in schema else {}
        if values := formatted(schema.get("format", ""), limits):
            domain = leaf(*values, field)
            if schema.keys() & {"pattern", "minLength", "maxLength"}:
                domain = domain.where(valid, field)
        else:
            self.has_paths |= scalars.string_kind(schema, field) is hostile.PATH
            domain = scalars.strings(schema, field, valid)
        if not limits:
            return domain
        return domain.where(SchemaValidator({**limits, "strict": False}).isinstance_python, field)


_SCALAR = {"type": ["string", "number", "boolean", "null"]}


def _types(schema: Schema) -> Iterable[str]:
    stated = schema.get("type") or {_TYPE_BY_KEYWORD[k]: 0 for k in schema if k in _TYPE_BY_KEYWORD}
    return [stated] if isinstance(stated, str) else stated or [*_SCALAR["type"], "array", "object"]


def _merged(first: Schema, second: Any) -> dict[str, Any]:
    second = {} if second is True else second
    merged = {**first, **second}
    if "properties" in first and "properties" in second:
        ours, theirs = first["properties"], second["properties"]
        both = {name: {"allOf": [ours[name], theirs[name]]} for name in ours if name in theirs}
        merged["properties"] = {**ours, **theirs, **both}
    if "required" in first and "required" in second:
        merged["required"] = list(dict.fromkeys([*first["required"], *second["required"]]))
    return merged


def _references(node: Any) -> Iterator[str]:
    if isinstance(node, Mapping):
        if isinstance(node.get("$ref"), str):
            yield node["$ref"]
        node = list(node.values())
    if isinstance(node, list):
        for item in node:
            yield from _references(item)
