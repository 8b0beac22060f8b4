"""The contents of a cassette file. docs/cassette-format.md describes each field."""

from datetime import date
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta

from agent_testkit.cassette.traffic.exchange import Ending, Usage
from agent_testkit.wire.framing import Framing

VERSION = 1


class Stored(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class StoredRequest(Stored):
    continues: int | None = None
    keeps: Annotated[int, Meta(ge=0)] | None = None
    url: str | None = None
    query: dict[str, Any] | None = None
    headers: dict[str, str] | None = None
    json: Any = UNSET
    without: list[str] = []
    messages: list[dict[str, Any] | str] = []
    form: dict[str, Any] | None = None
    parts: list[dict[str, str]] | None = None
    text: str | None = None
    base64: str | None = None


class EventRun(Stored):
    """Events that differ only where `each` says `@{piece}`. `pieces` has a line for each mark."""

    each: str
    pieces: Annotated[list[str], Meta(min_length=1)]
    split_at: Annotated[str, Meta(min_length=1)] = "|"


class StoredStream(Stored, kw_only=True):
    framing: Framing
    end: str = ""
    events: list[str | EventRun]
    rest: str = ""


class StoredResponse(Stored):
    status: Annotated[int, Meta(ge=0, le=999)] = 200
    reason: str | None = None
    headers: dict[str, str | list[str]] = {}
    all_headers: bool = False
    style: str = ""
    json: Any = UNSET
    text: str | None = None
    base64: str | None = None
    stream: StoredStream | None = None
    ended: Ending | None = None
    error: str | None = None


class StoredSecret(Stored):
    fingerprint: str | None = None
    length: Annotated[int, Meta(ge=1, le=1_000_000)] | None = None


class StoredCall(Stored, kw_only=True):
    call: int
    branch: str | None = None
    after: list[int] = []
    parallel: bool = False
    in_teardown: bool = False
    logs_in: bool = False
    request: StoredRequest
    response: StoredResponse
    secrets: dict[str, StoredSecret] = {}
    usage: Usage | None = None
    # Required and last, so that a file cut short inside a call does not load.
    seconds: Annotated[float, Meta(ge=0)]


class Readings(Stored, kw_only=True):
    branch: str = ""
    function: str
    times: Annotated[list[Annotated[str, Meta(pattern=r"^\d{4}-\S+( x\d+)?$")]], Meta(min_length=1)]


class StoredClock(Stored):
    zone: str
    readings: list[Readings] = []


class Document(Stored, kw_only=True):
    cassette: int
    recorded: date
    clock: StoredClock | None = None
    calls: list[StoredCall]
