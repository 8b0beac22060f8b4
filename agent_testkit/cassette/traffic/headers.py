"""Which headers are matched, which are credentials, and which say nothing lasting."""

import re
from functools import lru_cache
from typing import Literal

from agent_testkit.cassette.traffic.exchange import Headers

# Every other request header is matched: one that we do not know may well change the answer.
_INCIDENTAL = re.compile(
    r"host|connection|keep-alive|expect|te|date|accept-encoding|transfer-encoding"
    r"|content-(length|encoding|md5)|traceparent|tracestate|baggage|b3|newrelic"
    r"|x-(stainless|b3|datadog|amz-checksum|amz-sdk|ms-client|fern)-.*|amz-sdk-.*"
    r"|x-(goog-api-client|server-timeout|amz-date|ms-date|amz-content-sha256|amz-trailer)"
    r"|.*(user-?agent|request-?id|correlation|idempotency|-trace|trace-|nonce|timestamp).*"
)
_CREDENTIAL = re.compile(
    r".*(auth(?!or\b)|token(?!s|-count)|secret|cookie|signature|passw|credential|jwt).*"
    r"|(?!.*(routing|partition|shard|cache|sort|row|object|message|lookup)-?key).*key(?!word).*"
)
_IDENTITY = re.compile(r".*(session|organi[sz]ation|account|(openai|user)-project|workspace-id).*")
# What the transport adds, or what a changed body would make wrong.
_OF_THE_WIRE = re.compile(
    r"content-(length|encoding|md5)|transfer-encoding|x-amz-(crc32|checksum-.*)"
)
_READ_BY_SDKS = re.compile(
    r"content-type|location|x-should-retry|x-amzn-(errortype|bedrock-(content-type|.*-token-count))"
)
_VOLATILE = re.compile(
    r"connection|keep-alive|date|age|expires|server|server-timing|via|vary|alt-svc|nel|report-to"
    r"|(cf|access-control|cross-origin|x-envoy|x-cache|x-amz-cf|x-amz-id)(-.*)?"
    r"|.*(request-?id|trace|-policy|-options|-security|-protection|-time|served-by).*|.*-ms"
)


@lru_cache(maxsize=1024)
def role(name: str) -> Literal["incidental", "credential", "identity", "matched"]:
    """What a request header is to us."""
    name = name.lower()
    if _INCIDENTAL.fullmatch(name):
        return "incidental"
    if _CREDENTIAL.fullmatch(name):
        return "credential"
    return "identity" if _IDENTITY.fullmatch(name) else "matched"


def decoded(headers: Headers) -> Headers:
    """The headers of a live response, for its body once the content encoding is undone."""
    headers = [(name.lower(), value) for name, value in headers]
    if not any(name == "content-encoding" for name, _ in headers):
        return [(name, value) for name, value in headers if name != "transfer-encoding"]
    return [(name, value) for name, value in headers if not _OF_THE_WIRE.fullmatch(name)]


def lasting(headers: Headers, from_model: bool, has_body: bool) -> Headers:
    """The response headers worth storing."""
    if from_model:
        return [(name, value) for name, value in headers if _READ_BY_SDKS.fullmatch(name)]
    return [
        (name, value)
        for name, value in headers
        if not (
            _VOLATILE.fullmatch(name)
            or name == "set-cookie"
            or (has_body and _OF_THE_WIRE.fullmatch(name))
        )
    ]


def is_passed_on(name: str, value: str, text: str) -> bool:
    """Whether a header such as a date or a request id stands in `text`, and not by chance."""
    return name != "set-cookie" and len(value) >= 12 and value in text
