"""Numbers and strings that meet a JSON Schema."""

import json
import math
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

from hypothesis import strategies as st

from agent_testkit.fuzz import hostile
from agent_testkit.fuzz.domain import Domain, SchemaError, leaf

Schema = Mapping[str, Any]
Valid = Callable[[Any], bool]
_FORMAT_KINDS = {
    **dict.fromkeys(["path", "file-path", "directory-path"], hostile.PATH),
    **dict.fromkeys(["uri", "url", "iri", "uri-reference", "multi-host-uri"], hostile.URL),
}
_LONGEST_CASE = 100_000


def numbers(schema: Schema, field: str, valid: Valid, *, whole: bool) -> Domain:
    low = max((schema[k] for k in ("minimum", "exclusiveMinimum") if k in schema), default=None)
    high = min((schema[k] for k in ("maximum", "exclusiveMaximum") if k in schema), default=None)
    if low is not None and high is not None and low > high:
        raise SchemaError(field, f"its minimum {low} is above its maximum {high}")
    if {"pid", "pids", "pgid"} & set(hostile.words(field.rpartition(".")[2])):
        return leaf(st.nothing(), filter(valid, [hostile.NO_SUCH_PROCESS]), field)

    step = Fraction(str(schema.get("multipleOf", 1)))
    step = Fraction(step.numerator) if whole else step
    first = None if low is None else math.ceil(Fraction(str(low)) / step)
    last = None if high is None else math.floor(Fraction(str(high)) / step)

    def times(count: int) -> float:
        return int(count * step) if step.denominator == 1 else float(count * step)

    random: st.SearchStrategy[float]
    if not whole and "multipleOf" not in schema:
        random = st.floats(low, high, allow_nan=False, allow_infinity=False)
    elif first is not None and last is not None and first > last:
        raise SchemaError(field, f"no multiple of {step} lies between {low} and {high}")
    else:
        random = st.integers(first, last).map(times)
    ends = [end + by for end in (first, last) if end is not None for by in (0, 1, -1)]
    cases = [times(count) for count in (1, *ends, *hostile.INTEGERS, *hostile.HUGE_INTEGERS)]
    if not whole:
        cases += [end for end in (low, high) if end is not None]
        cases += hostile.FRACTIONS[: -2 if "multipleOf" in schema else None]
    needs_check = {"exclusiveMinimum", "exclusiveMaximum", "multipleOf"} & schema.keys()
    return leaf(random.filter(valid) if needs_check else random, filter(valid, cases), field)


def string_kind(schema: Schema, field: str) -> hostile.Kind:
    return _FORMAT_KINDS.get(schema.get("format", "")) or hostile.kind_of(field.rpartition(".")[2])


def strings(schema: Schema, field: str, valid: Valid) -> Domain:
    shortest, longest = schema.get("minLength", 0), schema.get("maxLength")
    if longest is not None and shortest > longest:
        raise SchemaError(field, f"its minLength {shortest} is above its maxLength {longest}")
    kind = string_kind(schema, field)
    cases = list(kind.values)
    random: st.SearchStrategy[str] = st.nothing()
    if not kind.closed:
        sizes = [size for size in (shortest, longest) if size and size <= _LONGEST_CASE]
        cases += [*hostile.TEXT, *(letter * size for size in sizes for letter in "a 日")]
        padding = "a" * max(0, shortest - 20)  # Hypothesis cannot draw very long strings.
        rest = None if longest is None else longest - len(padding)
        random = hostile.random_text(shortest - len(padding), rest).map(padding.__add__)
    if "pattern" not in schema:
        return leaf(random, filter(valid, cases), field)

    pattern = schema["pattern"]
    try:
        re.compile(pattern)
    except re.error as error:
        raise SchemaError(field, f"Python cannot read the pattern {pattern!r} ({error})") from None

    def matches(text: str) -> bool:
        # Only Python lets `$` match before a final line break.
        return not text.endswith("\n") and valid(text)

    if kind is hostile.URL or not kind.closed:
        letters = st.characters(codec="utf-8")
        drawn = [st.from_regex(pattern, fullmatch=full, alphabet=letters) for full in (True, False)]
        random = st.one_of(drawn).filter(
            lambda text: matches(text) and hostile.harmless(text, pattern)
        )
    # A pattern such as (a+)+$ would hang here, on the very values that are meant to hang the tool.
    quick = (case for case in cases if len(case) < 24 or (case in kind.values and len(case) < 64))
    return leaf(random, filter(matches, quick), field)


def encoded(content: Domain) -> Domain:
    """Strings that hold JSON."""
    return Domain(content.strategy.map(json.dumps), lambda: map(json.dumps, content.cases()))
