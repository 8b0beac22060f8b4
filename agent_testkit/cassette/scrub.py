"""Remove secrets from data that is stored or shown outside a cassette."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from agent_testkit.cassette.values.secrets import REDACTED, Secrets, seen_lately
from agent_testkit.cassette.values.spans import find_all, map_text, splice
from agent_testkit.settings import current_project


def scrubber() -> Callable[[Any], Any]:
    """A `scrub` that reads the environment once, for use on many pieces of data."""
    secrets = Secrets(current_project().settings.secret_patterns)
    secrets.add_environment()
    for value in tuple(seen_lately):
        secrets.add(value)

    @lru_cache(maxsize=4096)
    def clean(text: str) -> str:
        spans = find_all(text, (secrets.spans, secrets.account_spans))
        return splice(text, ((start, end, REDACTED) for start, end, _, _ in spans))

    return lambda data: map_text(data, clean)


def scrub(data: Any) -> Any:
    """Text or JSON-like data, without what a cassette would refuse to store."""
    return scrubber()(data)
