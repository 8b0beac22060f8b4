"""Made-up keys, so that SDKs can be set up for replay on a machine that has none."""

import functools
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

from agent_testkit.cassette.ambient import Shared, environment
from agent_testkit.cassette.traffic.exchange import Headers
from agent_testkit.cassette.traffic.hosts import is_local

PLACEHOLDER_KEY = "agent-testkit-replay-key-0"
_VARIABLES = (
    *("OPENAI_API_KEY", "AZURE_OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GOOGLE_API_KEY"),
    *("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"),
    *(
        f"{provider.upper()}_API_KEY"
        for provider in (
            "groq",
            "mistral",
            "deepseek",
            "openrouter",
            "xai",
            "together",
            "fireworks",
        )
        if find_spec(f"langchain_{provider}".replace("mistral", "mistralai"))
    ),
)


@contextmanager
def _filled_in() -> Iterator[None]:
    missing = [name for name in _VARIABLES if not os.environ.get(name)]
    for name in missing:
        os.environ[name] = PLACEHOLDER_KEY
    try:
        yield
    finally:
        for name in missing:
            if os.environ.get(name) == PLACEHOLDER_KEY:
                del os.environ[name]


_keys = Shared(_filled_in)
join = _keys.join


def is_made_up(url: str, headers: Headers) -> bool:
    """Whether a request would take one of our keys to a real provider."""
    if not any(PLACEHOLDER_KEY in value for _, value in headers):
        return False
    return not is_local(urlsplit(url.partition(" ")[2]).hostname or "")


def real_keys_only() -> AbstractContextManager[None]:
    return environment(
        {name: None for name in _VARIABLES if os.environ.get(name) == PLACEHOLDER_KEY}
    )


def make_way_for_dotenv(dotenv: Any) -> None:
    """`load_dotenv` leaves a variable that is set alone, and ours would shut the real key out."""
    load = dotenv.DotEnv.set_as_environment_variables

    @functools.wraps(load)
    def loading(self: Any) -> Any:
        ours = [name for name in _VARIABLES if os.environ.get(name) == PLACEHOLDER_KEY]
        for name in ours:
            del os.environ[name]
        try:
            return load(self)
        finally:
            os.environ.update({name: os.environ.get(name) or PLACEHOLDER_KEY for name in ours})

    dotenv.DotEnv.set_as_environment_variables = loading


@contextmanager
def placeholder_keys() -> Iterator[None]:
    """Set each provider's key variable that is unset or empty."""
    leave = join()
    try:
        yield
    finally:
        leave()
