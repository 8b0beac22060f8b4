"""Arrays and objects that meet a JSON Schema."""

from collections.abc import Iterator
from itertools import combinations, cycle, islice
from typing import Any, Protocol

from hypothesis import strategies as st

from agent_testkit.fuzz.domain import Domain, in_turn
from agent_testkit.fuzz.scalars import Schema

_MOST_DRAWN = 5
_LONG = 1200  # Past Python's recursion limit, and the 999 variables of an older SQLite.
_SWITCH = 8  # A field with no more cases than this, such as an enum, selects a branch of the tool.


class Child(Protocol):
    def __call__(self, part: Any, name: str = "") -> Domain | None: ...


def arrays(schema: Schema, child: Child) -> Domain | None:
    head, tail = schema.get("prefixItems", []), schema.get("items", schema.get("contains", True))
    most = schema.get("maxItems")
    parts = [child(part) for part in head[:most]]
    fixed = [part for part in parts if part]
    least = max(0, schema.get("minItems", 0) - len(fixed))
    item = None if most == len(fixed) else child(tail)
    if len(fixed) < len(parts) or (least and not item):
        return None
    room = 0 if not item else max(_LONG, least) if most is None else most - len(fixed)
    if room < least:
        return None

    rest: st.SearchStrategy[list[Any]] = st.builds(list)
    if item:
        rest = st.lists(
            item.strategy,
            min_size=least,
            max_size=min(room, least + _MOST_DRAWN),
            unique_by=repr if schema.get("uniqueItems") else None,
        )
    start = st.tuples(*(part.strategy for part in fixed))

    def cases() -> Iterator[list[Any]]:
        values = item.cases() if item else []
        first = [part.cases()[0] for part in fixed]
        usual = list(islice(cycle(values), min(room, max(least, 1))))
        yield first + usual
        small = [value for value in values if len(repr(value)) < 200]
        shapes = [
            [],
            values[:1] * 2,
            values[:2],
            values[1::-1],
            small,
            small[:1] * min(room, _LONG),
        ]
        yield from (first + shape for shape in shapes if least <= len(shape) <= room)
        for index, part in enumerate(fixed):
            for value in part.cases()[1:]:
                yield [*first[:index], value, *first[index + 1 :], *usual]
        yield from ([*first, value, *usual[1:]] for value in values[1:])

    return Domain(st.builds(lambda a, b: [*a, *b], start, rest) if fixed else rest, cases)


def objects(schema: Schema, child: Child) -> Domain | None:
    needed = schema.get("required", [])
    described = schema.get("properties", {})
    parts = {name: child(described.get(name, True), name) for name in [*described, *needed]}
    if not all(parts[name] for name in needed):
        return None
    fields = {name: part for name, part in parts.items() if part}
    entries = _entries(schema, child)

    strategy: st.SearchStrategy[dict[str, Any]] = st.fixed_dictionaries(
        {name: part.strategy for name, part in fields.items() if name in needed},
        optional={name: part.strategy for name, part in fields.items() if name not in needed},
    )
    if entries:
        entry = st.one_of([st.tuples(key.strategy, value.strategy) for key, value in entries])
        least = max(0, schema.get("minProperties", 0) - len(needed))
        extra = st.lists(entry, min_size=least, max_size=least + _MOST_DRAWN)
        strategy = st.builds(
            lambda named, pairs: named | {k: v for k, v in pairs if k not in described},
            strategy,
            extra,
        )

    def cases() -> Iterator[dict[str, Any]]:
        usual = {name: part.cases()[0] for name, part in fields.items()}
        base = {name: usual[name] for name in fields if name in needed}
        changes = {
            name: [{name: value} for value in part.cases()[name in needed :]]
            for name, part in fields.items()
        }
        extras: list[list[dict[str, Any]]] = []
        for key, value in entries:
            keys, values = [k for k in key.cases() if k not in described], value.cases()
            extras += [[{k: values[0]} for k in keys], [{k: v} for k in keys[:1] for v in values]]
        if extras and extras[0]:
            yield base | extras[0][0]
        yield base
        if usual != base:
            yield usual
        yield from (base | change for change in in_turn([*changes.values(), *extras]))
        pairs = [sorted(pair, key=len) for pair in combinations(changes.values(), 2)]
        yield from in_turn(_crossed(base, few, many) for few, many in pairs if len(few) <= _SWITCH)

    return Domain(strategy, cases)


def _crossed(base: dict[str, Any], few: list[Any], many: list[Any]) -> Iterator[dict[str, Any]]:
    return (base | switch | change for change in many for switch in few)


def _entries(schema: Schema, child: Child) -> list[tuple[Domain, Domain]]:
    """The keys and values of a mapping. An object with named fields gets no others unasked."""
    rules = [
        ({"pattern": key}, value) for key, value in schema.get("patternProperties", {}).items()
    ]
    if not rules and ("additionalProperties" in schema or "properties" not in schema):
        rules = [({}, schema.get("additionalProperties", True))]
    names = schema.get("propertyNames", {})
    found = [
        (child({"type": "string", **names, **key}, "key"), child(value))
        for key, value in rules
        if value is not False
    ]
    return [(key, value) for key, value in found if key and value]
