"""Which hosts are this machine, and which the user allows."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache
from ipaddress import ip_address


@lru_cache(maxsize=256)
def is_local(host: str) -> bool:
    try:
        address = ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host in ("", "localhost") or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_allowed(host: str, port: int | None, allowed: Iterable[str]) -> bool:
    """An entry is `host` or `host:port`, and may hold `*`."""
    names = (host.lower(), f"{host.lower()}:{port}")
    return any(fnmatchcase(name, entry.lower()) for entry in allowed for name in names)
