"""Stop writes, processes and connections before they happen, with Python's audit hooks."""

import _interpreters
import os
import socket
import subprocess  # noqa: F401  It must bind the real fork_exec before a guard stands in for it.
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit
from weakref import WeakKeyDictionary

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND

# Event: what it does, whether it follows a final symlink, and where its (path, dir_fd) pairs are.
_CHANGES: dict[str, tuple[str, bool, list[tuple[int, int | None]]]] = {
    "os.remove": ("delete", False, [(0, 1)]),
    "os.rmdir": ("delete", False, [(0, 1)]),
    "shutil.rmtree": ("delete", False, [(0, 1)]),
    "os.rename": ("rename", False, [(0, 2), (1, 3)]),
    "os.link": ("link", True, [(0, 2), (1, 3)]),
    "os.symlink": ("create", False, [(1, 2)]),
    "os.mkdir": ("create", False, [(0, 2)]),
    "os.truncate": ("write", True, [(0, None)]),
    "os.chmod": ("change", True, [(0, 2)]),
    "os.chown": ("change", True, [(0, 3)]),
    "os.utime": ("change", True, [(0, 3)]),
    "os.chflags": ("change", True, [(0, None)]),
    "os.setxattr": ("change", True, [(0, None)]),
    "os.removexattr": ("change", True, [(0, None)]),
}
_PROGRAMS = {"subprocess.Popen", "os.posix_spawn", "os.exec", "os.startfile"}
_PROCESSES = {"os.system", "os.fork", "os.forkpty", "os.spawn"}
_LOOKUPS = {"socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"}
_SENDS = {"socket.connect", "socket.sendto", "socket.sendmsg"}
_WATCHED = {
    *(*_CHANGES, *_PROGRAMS, *_PROCESSES, *_LOOKUPS, *_SENDS),
    *("open", "sqlite3.connect", "socket.bind", "socket.getnameinfo", "os.kill", "os.killpg"),
}

_armed: list[Guard] = []
_stragglers: WeakKeyDictionary[threading.Thread, Guard] = WeakKeyDictionary()


class Blocked(BaseException):
    """A side effect was stopped. No `Exception`, so that retries and handlers let it pass."""


class Guard:
    """While armed, it watches every thread. `blocked` lists what it stopped, swallowed or not."""

    def __init__(
        self, folders: Iterable[str], hosts: Iterable[str] = (), programs: Iterable[str] = ()
    ) -> None:
        self._folders = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
        self._programs = set(programs)
        self._hosts = {address for host in hosts for address in _addresses(host)}
        self.blocked: list[Blocked] = []
        self._stand_ins = [
            (os, name, self._checking(name))
            for name in ("open", "mkfifo", "mknod")
            if hasattr(os, name)
        ]
        # Another interpreter would run without our hook, and its start tells the hook nothing.
        self._stand_ins.append((_interpreters, "create", self._refusing("another interpreter")))
        if os.name == "posix":  # multiprocessing starts processes through this, unaudited.
            no_fork = self._refusing("a process with multiprocessing")
            self._stand_ins.append((sys.modules["_posixsubprocess"], "fork_exec", no_fork))
        _install()

    @contextmanager
    def armed(self) -> Iterator[None]:
        self.blocked = []
        swaps = [*self._stand_ins, (sys, "dont_write_bytecode", True)]
        before = [(owner, name, getattr(owner, name)) for owner, name, _ in swaps]
        for swap in swaps:
            setattr(*swap)
        _armed.append(self)
        try:
            yield
        finally:
            _armed.remove(self)
            for swap in before:
                setattr(*swap)

    def keep_watching(self, thread: threading.Thread) -> None:
        """Guard a thread that outlived its example until it ends."""
        _stragglers[thread] = self

    def inspect(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "open":
            if args[2] & _WRITING and not isinstance(args[0], int):
                self._change("write", args[0])
        elif event in _CHANGES:
            verb, follow, places = _CHANGES[event]
            for path, folder in places:
                self._change(verb, args[path], None if folder is None else args[folder], follow)
        elif event == "sqlite3.connect":
            if database := _database_file(os.fsdecode(args[0])):
                self._change("open for writing the database", database)
        elif event in _PROGRAMS:
            program = os.fsdecode(args[0] or args[1])
            if not {program, os.path.basename(program)} & self._programs or event == "os.exec":
                self._stop(f"start the process {program!r}", "programs")
        elif event in _PROCESSES:
            self._stop(f"start a process with {event}")
        elif event.startswith("os.kill"):
            if args[1]:  # Signal 0 only asks whether the process exists.
                self._stop(f"send a signal to process {args[0]}")
        else:
            self._network(event, args)

    def _network(self, event: str, args: tuple[Any, ...]) -> None:
        if event == "socket.bind":
            if isinstance(args[1], str) and args[1]:
                self._change("create", args[1], follow=False)
        elif event in _SENDS:
            address = args[1]
            host, port = address[:2] if isinstance(address, tuple) else (address, None)
            if address is not None and not {(host, port), (host, None)} & self._hosts:
                self._stop(f"connect to {host}" + (f":{port}" if port else ""), "hosts")
        else:
            name = args[0][0] if isinstance(args[0], tuple) else args[0]
            if name is not None and os.fsdecode(name) not in {host for host, _ in self._hosts}:
                self._stop(f"connect to {os.fsdecode(name)}", "hosts")

    def _change(self, verb: str, path: Any, folder: int | None = None, follow: bool = True) -> None:
        name = _path_of(path) if isinstance(path, int) else os.fsdecode(path)
        if folder is not None and folder >= 0:
            name = os.path.join(_path_of(folder), name)
        if not name or "\0" in name:  # The system refuses these itself.
            return
        parent, last = os.path.split(name)
        if follow or last in ("", ".", ".."):
            real = os.path.realpath(name)
        else:
            real = os.path.join(os.path.realpath(parent), last)
        no_change = (verb == "write" and real == os.devnull) or (
            verb == "create" and os.path.lexists(real)
        )
        if not no_change and not os.path.join(real, "").startswith(self._folders):
            self._stop(f"{verb} {real[:300]}, outside the writable folders", "writable")

    def _stop(self, action: str, option: str = "") -> None:
        error = Blocked(
            action + (f". If that is meant, list it in {option}=[...]" if option else "")
        )
        self.blocked.append(error)
        raise error

    def _refusing(self, what: str) -> Callable[..., None]:
        return lambda *args, **options: self._stop(f"start {what}")

    def _checking(self, name: str) -> Callable[..., Any]:
        """`os.open` does not tell the hook its `dir_fd`, and the other two tell it nothing."""
        original = getattr(os, name)

        def checked(path: Any, *args: Any, dir_fd: int | None = None, **options: Any) -> Any:
            if name != "open":
                self._change("create", path, dir_fd, follow=False)
            elif dir_fd is not None and (args[0] if args else options["flags"]) & _WRITING:
                path, dir_fd = os.path.join(_path_of(dir_fd), os.fsdecode(path)), None
            return original(path, *args, dir_fd=dir_fd, **options)

        if original in os.supports_dir_fd:
            os.supports_dir_fd.add(checked)
        return checked


@cache
def _install() -> None:
    """An audit hook cannot be removed, so there is one, and it is idle until a guard is armed."""

    def hook(event: str, args: tuple[Any, ...]) -> None:
        if event in _WATCHED and (_armed or _stragglers):
            guard = _stragglers.get(threading.current_thread()) or next(reversed(_armed), None)
            if guard:
                guard.inspect(event, args)

    sys.addaudithook(hook)


def _path_of(descriptor: int) -> str:
    if sys.platform == "darwin":
        import fcntl

        return os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(1024)).rstrip(b"\0"))
    return os.readlink(f"/proc/self/fd/{descriptor}")


def _database_file(name: str) -> str | None:
    if name.startswith("file:"):
        parts = urlsplit(name)
        if parse_qs(parts.query).get("mode") in (["ro"], ["memory"]):
            return None
        name = unquote(parts.path)
    return None if name == ":memory:" else name


def _addresses(allowed: str) -> Iterator[tuple[str, int | None]]:
    """A host with or without a port, and the addresses that it resolves to; or a socket file."""
    if os.path.isabs(allowed):
        yield allowed, None
        return
    parts = urlsplit(f"//{allowed}")
    if not parts.hostname or parts.path:
        raise ValueError(f"hosts takes 'name', 'name:port' or a socket's path, not {allowed!r}.")
    yield parts.hostname, parts.port
    with suppress(socket.gaierror):
        for *_, address in socket.getaddrinfo(parts.hostname, None):
            yield str(address[0]), parts.port
