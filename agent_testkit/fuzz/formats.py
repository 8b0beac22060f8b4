"""Strings in a JSON Schema format: dates, durations, decimals, UUIDs and addresses."""

import base64
from collections.abc import Callable, Mapping
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal
from typing import Any

from hypothesis import strategies as st
from pydantic_core import to_jsonable_python

from agent_testkit.fuzz.hostile import HOST

Limits = Mapping[str, Any]  # A pydantic core schema, which knows bounds that JSON Schema omits.
Values = tuple[st.SearchStrategy[Any], list[Any]]

_DATES = ["2024-05-17", "2024-02-29", "2023-12-31", "2024-01-31", "2023-01-01", "2024-12-30"]
_DATES += ["1969-12-31", "2099-06-15", "0001-01-01", "9999-12-31"]
_ZONES = [UTC, timezone(timedelta(hours=14)), timezone(-timedelta(hours=9, minutes=30))]


def _bounds(limits: Limits, low: Any, high: Any) -> tuple[Any, Any]:
    return limits.get("ge", limits.get("gt", low)), limits.get("le", limits.get("lt", high))


def _dates(limits: Limits) -> Values:
    bounds = _bounds(limits, date.min, date.max)
    return st.dates(*bounds), [*_DATES, *bounds]


def _zones(limits: Limits) -> st.SearchStrategy[timezone | None]:
    # RFC 3339 requires an offset. Pydantic does not, and models often leave it out.
    return st.sampled_from([*_ZONES, None] if limits else _ZONES)


def _datetimes(limits: Limits) -> Values:
    bounds = _bounds(limits, datetime.min, datetime.max)
    low, high = (bound.replace(tzinfo=None) for bound in bounds)
    cases = [f"{day}T10:30:00Z" for day in _DATES]
    cases += ["9999-12-31T23:59:59.999999-12:00", "0001-01-01T00:00:00+14:00"]
    cases += ["2024-05-17T10:30:00", "2024-03-31T02:30:00", *bounds] if limits else []
    return st.datetimes(low, high, timezones=_zones(limits)), cases


def _times(limits: Limits) -> Values:
    cases = ["10:30:00Z", "00:00:00+14:00", "23:59:59.999999Z"]
    cases += ["10:30:00", *_bounds(limits, time.min, time.max)] if limits else []
    return st.times(timezones=_zones(limits)), cases


def _durations(limits: Limits) -> Values:
    longest = timedelta(days=999_999)
    low, high = _bounds(limits, -longest if limits else timedelta(0), longest)
    cases = ["PT1H", "PT0S", "P1D", *(["-PT1S", "PT0.000001S"] if limits else []), low, high]
    return st.timedeltas(low, high), cases


def _decimals(limits: Limits) -> Values:
    places, digits = limits.get("decimal_places"), limits.get("max_digits")
    places = 0 if digits and places is None else places
    widest = Decimal(10) ** (digits - (places or 0)) if digits else None
    low, high = _bounds(limits, widest and -widest, widest)
    random = st.decimals(low, high, places=places, allow_nan=False, allow_infinity=False)
    if step := limits.get("multiple_of"):
        random = st.integers(-1000, 1000).map(
            lambda count: (low or 0) // step * step + count * step
        )
    cases = ["1.50", 1, 0.1, "0", "-0.01", "0.005", "1E+30", "1E-30", "9" * 40, low, high]
    return random, [case for case in cases if case is not None]


def _uuids(limits: Limits, version: int = 4) -> Values:
    def stamped(text: str) -> str:
        return f"{text[:14]}{version}{text[15:]}"

    usual = stamped("123e4567-e89b-42d3-a456-426614174000")
    return st.uuids(version=4).map(str).map(stamped), [usual, usual.upper()]


def _base64(limits: Limits) -> Values:
    random = st.binary().map(lambda data: base64.b64encode(data).decode())
    return random, ["ZXhhbXBsZQ==", "", "AP8A"]


def _only(*cases: str) -> Callable[[Limits], Values]:
    return lambda limits: (st.nothing(), list(cases))


_FORMATS: dict[str, Callable[[Limits], Values]] = {
    "date": _dates,
    "date-time": _datetimes,
    "time": _times,
    "duration": _durations,
    "decimal": _decimals,
    "uuid": lambda limits: _uuids(limits, limits.get("version") or 4),
    "base64": _base64,
    "byte": _base64,
    "email": _only(f"user@{HOST}", f"o'a.b+c@{HOST}", "user@example.com"),
    "hostname": _only(HOST, f"a-1.b.{HOST}"),
    "ipv4": _only("192.0.2.1", "192.0.2.255"),
    "ipv6": _only("2001:db8::1", "2001:0db8:0:0:0:0:0:ffff"),
    "ipvanyaddress": _only("192.0.2.1", "2001:db8::1"),
    "ipv4network": _only("192.0.2.0/24", "192.0.2.1/32"),
    "ipv6network": _only("2001:db8::/120", "2001:db8::/32"),
    "ipvanynetwork": _only("192.0.2.0/24", "2001:db8::/32"),
    "regex": _only("sample", "", ".*", "(a)|(b)", "^$", "(.*)*x\\b!"),
    "json-pointer": _only("/fuzz/0", "", "/fuzz~1a"),
}


def formatted(name: str, limits: Limits) -> Values | None:
    """A strategy and edge cases for a format, or None if it is not one of these."""
    make = _FORMATS.get("uuid" if name.startswith("uuid") else name)
    if make is None:
        return None
    random, cases = make(limits)
    return random.map(to_jsonable_python), to_jsonable_python(cases)
