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


def is_allowed(host: str, port: int | None, allowed: Iterable[str], exactly: bool = False) -> bool:
    """An entry is `host` or `host:port`, and may hold `*`.

    A model must be named `exactly`, or allowing a local service would let a local model through.
    """
    host = host.lower()
    names = [f"{host}:{port}"] if exactly and is_local(host) else [host, f"{host}:{port}"]
    fits = str.__eq__ if exactly else fnmatchcase
    return any(fits(name, entry.lower()) for entry in allowed for name in names)
