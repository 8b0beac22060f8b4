"""Stop what the client hooks do not see, through Python's audit events."""

import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

from agent_testkit.cassette.intercept import routing
from agent_testkit.cassette.traffic.hosts import is_allowed, is_local
from agent_testkit.cassette.values import origins

if TYPE_CHECKING:
    from agent_testkit.cassette.session import Cassette

_ADVICE = "If this service is meant to stay live, name it in the setting allow_hosts."


def _guarding() -> Cassette | None:
    job = None if routing.passing.get() else routing.current_job()
    return job.cassette if job and not job.cassette.closed else None


def _on_connect(sock: socket.socket, address: Any) -> None:
    __tracebackhide__ = True
    if sock.family not in (socket.AF_INET, socket.AF_INET6) or not address:
        return
    host, port = str(address[0]), address[1]
    if is_local(host) or not (cassette := _guarding()):
        return
    if not _is_allowed_address(host, port, cassette.settings.allow_hosts):
        cassette.escape(f"A connection to {host}:{port} would leave this machine. {_ADVICE}")


def _is_allowed_address(host: str, port: int, allowed: tuple[str, ...]) -> bool:
    """A socket is given an address, while the user allows a name."""
    if is_allowed(host, port, allowed):
        return True
    for name in tuple(_looked_up):
        if is_allowed(name, port, allowed):
            with routing.let_through(), suppress(OSError):
                if any(found[4][0] == host for found in socket.getaddrinfo(name, port)):
                    return True
    return False


_looked_up: set[str] = set()


def _on_lookup(name: str | bytes | None, port: Any = None, *_: Any) -> None:
    __tracebackhide__ = True
    host = name.decode() if isinstance(name, bytes) else name or ""
    if is_local(host) or not (cassette := _guarding()) or host == socket.gethostname():
        return
    with suppress(ValueError):
        ip_address(host)
        return  # Nothing is looked up; the connection is checked when it comes.
    if is_allowed(host, None, (entry.partition(":")[0] for entry in cassette.settings.allow_hosts)):
        _looked_up.add(host)
    else:
        cassette.escape(f"A look-up of {host} would leave this machine. {_ADVICE}")


def _on_http(connection: Any, *_: Any) -> None:
    __tracebackhide__ = True
    cassette = _guarding()
    if cassette and not is_allowed(connection.host, connection.port, cassette.settings.allow_hosts):
        cassette.escape(
            f"A request to {connection.host}:{connection.port} was made with http.client itself, "
            f"which is not recorded. Use httpx, requests, urllib3, urllib or aiohttp. {_ADVICE}"
        )


def _on_temp(path: str) -> None:
    origins.note_temp_name(path, sys._getframe(2).f_locals.get("name"))


_HANDLERS: dict[str, Callable[..., None]] = {
    "socket.connect": _on_connect,
    "socket.sendto": _on_connect,
    "socket.sendmsg": _on_connect,
    "socket.getaddrinfo": _on_lookup,
    "socket.gethostbyname": _on_lookup,
    "http.client.connect": _on_http,
    "http.client.send": _on_http,
    "tempfile.mkdtemp": _on_temp,
    "tempfile.mkstemp": _on_temp,
}


def audit(event: str, args: tuple[Any, ...]) -> None:
    if event in _HANDLERS:
        __tracebackhide__ = True
        _HANDLERS[event](*args)
