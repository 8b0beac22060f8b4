"""Read the small option tables of a suite: `true`, or a mapping with known keys."""

from collections.abc import Collection
from typing import Any


def refuse_unknown(kind: str, words: Collection[Any], known: Collection[str]) -> None:
    for word in words:
        if not isinstance(word, str) or word not in known:
            from difflib import get_close_matches

            near = get_close_matches(str(word), known, n=1)
            hint = f"Did you mean {near[0]!r}?" if near else f"Use one of: {', '.join(known)}."
            raise ValueError(f"Unknown {kind} {word!r}. {hint}")


def read_options(name: str, data: object, schema: dict[str, Any]) -> dict[str, Any] | None:
    """The options under the key `name`, or None if it is switched off."""
    if data is None or data is False:
        return None
    if data is True:
        return {}
    known = schema["properties"]
    if not isinstance(data, dict):
        raise ValueError(f"{name} takes true, or a mapping of {', '.join(known)}, not {data!r}")
    refuse_unknown(f"{name} key", data, known)
    return data
