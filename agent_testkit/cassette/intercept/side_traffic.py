"""Requests that libraries make for themselves, once per process or in the background.

They never enter a cassette: which test they would land in is a matter of chance.
"""

import re
from functools import lru_cache
from typing import Literal

from agent_testkit.cassette.traffic.exchange import Headers, Reply

Kind = Literal["tracing", "login", "tokenizer", "hub"]
TOKENIZER_FOLDER = "tokenizers"
_KINDS: dict[Kind, re.Pattern[str]] = {
    "tracing": re.compile(
        r"https://(?:[^/]*\.posthog\.com/(?:batch|capture|(?:i/v0/)?e)\b"
        r"|[^/]*\.ingest\.sentry\.io/|api\.openai\.com/v1/traces/ingest)"
    ),
    "login": re.compile(r"https://oauth2\.googleapis\.com/token"),
    "tokenizer": re.compile(r"[^?]*/(?:encodings/[^/]+\.tiktoken|gpt-2/encodings/[^?]+)$"),
    "hub": re.compile(r"https://huggingface\.co/(?:.+/resolve/|api/(?:models|resolve-cache)/)"),
}
# Any service may have these paths, so the sender has to be a tracer as well.
_UPLOAD = re.compile(
    r"[^?]*/(?:v1/(?:traces|metrics|logs)|api/public/ingestion|api/\d+/envelope/|info"
    r"|runs(?:/batch|/multipart|/[0-9a-f-]{36})?)$"
)
_TRACERS = re.compile(
    r"\botel|opentelemetry|langsmith-py|langfuse|logfire|sentry[.]|protobuf", re.I
)
_JSON = [("content-type", "application/json")]
_TOKEN = b'{"access_token": "agent-testkit-replay-token", "expires_in": 3600}'


@lru_cache(maxsize=256)
def _by_url(url: str) -> tuple[Kind | None, bool]:
    kind = next((kind for kind, pattern in _KINDS.items() if pattern.match(url)), None)
    return kind, _UPLOAD.match(url) is not None


def kind_of(url: str, headers: Headers) -> Kind | None:
    kind, may_be_upload = _by_url(url)
    if kind or not may_be_upload:
        return kind
    told = ("user-agent", "content-type")
    marks = (value if name.lower() in told else name for name, value in headers)
    return "tracing" if any(map(_TRACERS.search, marks)) else None


def offline_reply(kind: Kind) -> Reply:
    """What replay answers in place of the service."""
    if kind == "hub":  # Its client then turns to the local cache.
        return Reply(ended="refused")
    return Reply(200, list(_JSON), _TOKEN if kind == "login" else b"{}")
