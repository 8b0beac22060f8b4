"""Read JSON strictly, find it in prose, and compare it."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NoReturn

from agent_testkit.evals.checks.terms import CheckError

MAX_FALSE_STARTS = 2000
_STARTS = {"{": r'\{\s*["}]', "[": r'\[\s*(?:[\[\]{"\d-]|true|false|null)'}


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")


_DECODER = json.JSONDecoder(parse_constant=_refuse)


def parse_json(text: str) -> Any:
    return _DECODER.decode(text)


def find_json(
    text: str, opener: str = "{", decoder: json.JSONDecoder = _DECODER
) -> Iterator[tuple[Any, int, int]]:
    """Each outermost object (or array) in the text, with its start and end.

    A whole piece of a broken object does not count, or a reply cut short would seem complete.
    """
    starts = re.compile(_STARTS[opener])
    position = false_starts = 0
    while found := starts.search(text, position):
        try:
            data, position = decoder.raw_decode(text, found.start())
        except ValueError as error:
            position = max(getattr(error, "pos", 0), found.start() + 1)
            false_starts += 1
            if false_starts > MAX_FALSE_STARTS:
                raise CheckError(
                    f"The text has over {MAX_FALSE_STARTS} broken bits of JSON"
                ) from None
        else:
            yield data, found.start(), position


def same(actual: Any, wanted: Any, partial: bool = False) -> bool:
    """Equality in which true is not 1. With `partial`, objects may have further keys."""
    if isinstance(actual, Mapping) and isinstance(wanted, Mapping):
        keys = wanted.keys() <= actual.keys() if partial else wanted.keys() == actual.keys()
        return keys and all(same(actual[key], wanted[key], partial) for key in wanted)
    if isinstance(actual, list) and isinstance(wanted, list):
        pairs = zip(actual, wanted, strict=False)
        return len(actual) == len(wanted) and all(same(a, b, partial) for a, b in pairs)
    if {type(actual), type(wanted)} in ({bool, int}, {bool, float}):
        return False
    return bool(wanted == actual)
