"""A JSON Schema's `format`. Left alone, jsonschema skips one that it has no library for."""

import re
from collections.abc import Callable
from datetime import datetime, time, timedelta

from jsonschema import Draft202012Validator, FormatChecker
from pydantic import AnyUrl, TypeAdapter

_OURS: dict[str, Callable[[str], object]] = {
    "date-time": lambda text: datetime.fromisoformat(text).tzinfo,
    "time": lambda text: ":" in text and time.fromisoformat(text).isoformat(),
    "duration": lambda text: text[:1] == "P" and [TypeAdapter(timedelta).validate_python(text)],
    "email": re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+").fullmatch,
    "hostname": re.compile(r"(?!-)[\w-]{1,63}(\.[\w-]{1,63})*\.?", re.ASCII).fullmatch,
    **dict.fromkeys(("uri", "url"), lambda text: not re.search(r"\s", text) and AnyUrl(text)),
    # OpenAPI's, which describe and set no rule for a text.
    **dict.fromkeys(("int32", "int64", "float", "double", "binary", "password"), lambda text: True),
}


def _for_texts(holds: Callable[[str], object]) -> Callable[[object], bool]:
    return lambda value: not isinstance(value, str) or bool(holds(value))


FORMATS = FormatChecker(())
FORMATS.checkers.update(Draft202012Validator.FORMAT_CHECKER.checkers)
for _name, _holds in _OURS.items():
    FORMATS.checks(_name, raises=ValueError)(_for_texts(_holds))
