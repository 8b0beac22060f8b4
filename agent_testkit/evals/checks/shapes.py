"""Read the parts of a check's value, and refuse those of the wrong shape."""

import csv
import json
import math
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeGuard

from agent_testkit.evals.checks.terms import BadCheck, as_text, shorten
from agent_testkit.evals.sources import likely

Key = str | int


def unknown(what: str, word: object, known: Collection[str], *path: Key) -> BadCheck:
    choices = ", ".join(name for name in known if not name.startswith("not-"))
    advice = likely(word, known) or f" Choose from: {choices}."
    return BadCheck(f"Unknown {what} {word!r}.{advice}", *path, got=word)


def expected(what: str, value: Any, *path: Key) -> BadCheck:
    name = next((f" for {key!r}" for key in reversed(path) if isinstance(key, str)), "")
    return BadCheck(f"Expected {what}{name}, but got {shorten(repr(value))}", *path, got=value)


def is_number(value: Any) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value)


def mapping(value: Any, keys: Collection[str], *path: Key) -> Mapping[str, Any]:
    if not isinstance(value, Mapping):
        raise expected(f"a mapping with keys from {', '.join(keys)}", value, *path)
    for key in value:
        if key not in keys:
            raise unknown("key", key, keys, *path, key)
    return value


def choice(value: Mapping[str, Any], key: str, *options: str) -> str:
    """The option that `key` names, or else the first."""
    chosen: str = value.get(key, options[0])
    if chosen not in options:
        raise unknown(key, chosen, options, key)
    return chosen


def flag(value: Mapping[str, Any], key: str) -> bool:
    chosen = value.get(key, False)
    if not isinstance(chosen, bool):
        raise expected("true or false", chosen, key)
    return chosen


def scalar(value: Any, *path: Key) -> str:
    """A text, number or date as text, which may be empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return as_text(value).removesuffix(".0")
    if hasattr(value, "isoformat"):
        return str(value)
    raise expected("text", value, *path)


def text(value: Any, *path: Key) -> str:
    written = scalar(value, *path)
    if not written:
        raise BadCheck("The value is empty, so it would check nothing", *path)
    return written


def texts(value: Any, *path: Key) -> list[str]:
    """One text, or a list of them."""
    if not isinstance(value, list | tuple):
        return [text(value, *path)]
    if not value:
        raise BadCheck("The list is empty, so it would check nothing", *path)
    return [text(item, *path, index) for index, item in enumerate(value)]


def listed(value: Any, *path: Key) -> list[str]:
    """A list, its JSON, or items between commas. An item with a comma is in double quotes."""
    if isinstance(value, str) and re.fullmatch(r"\s*\[[^\[\]]*[,\"'][^\[\]]*\]\s*", value):
        try:
            value = json.loads(value)
        except ValueError:
            raise expected('a, b or ["a", "b"]', value, *path) from None
    if isinstance(value, str):
        rows = csv.reader(value.splitlines(), skipinitialspace=True)
        value = [item.strip() for row in rows for item in row if item.strip()]
    return texts(value, *path)


def count(value: Any, *path: Key) -> int:
    """A whole number. Templates and table cells give it as text."""
    if isinstance(value, str) and value.strip().isdecimal():
        return int(value)
    if not is_number(value) or value < 0 or value != int(value):
        raise expected("a whole number", value, *path)
    return int(value)


@dataclass(frozen=True, slots=True)
class Bounds:
    low: int = 0
    high: int | None = None

    def __contains__(self, number: int) -> bool:
        return number >= self.low and (self.high is None or number <= self.high)

    def __str__(self) -> str:
        if self.high is None:
            return f"at least {self.low}"
        if self.low == self.high:
            return f"exactly {self.low}"
        return f"{self.low} to {self.high}" if self.low else f"at most {self.high}"


def bounds(value: Mapping[str, Any], default: Bounds | None = None) -> Bounds:
    """The `min` and `max` of a mapping, both inclusive."""
    if default and "min" not in value and "max" not in value:
        return default
    low = count(value.get("min", 0), "min")
    high = count(value["max"], "max") if "max" in value else None
    if high is None and not low:
        raise BadCheck("Give a 'min' above 0 or a 'max': without one, any count would pass", "min")
    if high is not None and low > high:
        raise BadCheck(f"'min' is {low}, which is above the 'max' of {high}", "max")
    return Bounds(low, high)


def counted(value: Any) -> Any:
    """A bare number means exactly that many."""
    return value if isinstance(value, Mapping) else dict.fromkeys(("min", "max"), count(value))
