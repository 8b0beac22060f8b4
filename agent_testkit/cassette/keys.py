"""Made-up keys, so that SDKs can be set up for replay on a machine that has none."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from agent_testkit.cassette.ambient import Shared, environment
from agent_testkit.cassette.exchange import Headers
from agent_testkit.cassette.hosts import is_local

PLACEHOLDER_KEY = "agent-testkit-replay-key-0"
_VARIABLES = (
    *("OPENAI_API_KEY", "AZURE_OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"),
    *("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"),
    *("GROQ_API_KEY", "MISTRAL_API_KEY", "DEEPSEEK_API_KEY", "OPENROUTER_API_KEY", "XAI_API_KEY"),
)
_keys = Shared(
    lambda: environment({name: PLACEHOLDER_KEY for name in _VARIABLES if not os.environ.get(name)})
)
join = _keys.join


def is_made_up(url: str, headers: Headers) -> bool:
    """Whether a request would take one of our keys to a real provider."""
    if not any(PLACEHOLDER_KEY in value for _, value in headers):
        return False
    return not is_local(urlsplit(url.partition(" ")[2]).hostname or "")


@contextmanager
def placeholder_keys() -> Iterator[None]:
    """Set each provider's key variable that is unset or empty."""
    leave = join()
    try:
        yield
    finally:
        leave()
