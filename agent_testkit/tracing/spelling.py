"""Catch a misspelt tool name where it would let a negative assertion pass."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import OSA

from agent_testkit.tracing.steps import ModelCall


def misspelling(names: Iterable[object], model_calls: Iterable[ModelCall]) -> str | None:
    """Says so if a name is one slip from a bound tool's. Any other tool may be banned too."""
    bound = {name: _letters(name) for call in model_calls for name in call.tools}
    for name in names:
        if isinstance(name, str) and name not in bound:
            given = _letters(name)
            for tool, letters in bound.items():
                # The first letter tells get_user from set_user.
                if given[:1] == letters[:1] and OSA.distance(given, letters) <= (len(given) > 4):
                    return f"No tool is named {name!r}. Did you mean {tool!r}?"
    return None


def _letters(name: str) -> str:
    return re.sub(r"[-_ ]", "", name).lower()
