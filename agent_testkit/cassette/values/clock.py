"""Record the clock readings that the user's code takes, and replay them in the recorded zone.

Libraries see the real time, so logs, checkpoints and signed requests are untouched. A frozen clock
would never end a wait, and a ticking one would never give the same text twice.
"""

import os
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from types import FrameType
from typing import Literal

import agent_testkit
from agent_testkit.cassette.ambient import environment
from agent_testkit.cassette.intercept import routing
from agent_testkit.cassette.storage.schema import Readings, StoredClock
from agent_testkit.cassette.values.binding import real_path
from agent_testkit.cassette.values.branches import closeness

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
# A function that reads this often is polling. Its further readings share a value for a while.
_POLLING_AFTER = 200
_POLLING_STEP = 20_000
_STANDARD_LIBRARY = sysconfig.get_path("stdlib") + os.sep
_KIT = os.path.dirname(agent_testkit.__file__) + os.sep
# What these read goes into prompts: a template's `partial(now=datetime.now)`, a memory's dates.
_LIKE_THE_USER = ("langchain_core.prompts", "langgraph.store.memory")
# These read the clock on behalf of their caller.
_GO_BETWEENS = (
    *("datetime", "_pydatetime", "email.utils", "dataclasses", "attr", "pydantic"),
    *("arrow", "pendulum", "whenever", "dateutil", "humanize", "django.utils.timezone"),
)


@dataclass(slots=True)
class _Log:
    """Microseconds since 1970, each with how many readings in a row gave it."""

    recorded: list[list[int]] = field(default_factory=list)
    taken: list[list[int]] = field(default_factory=list)
    position: int = 0
    served: int = 0
    ahead: int | None = None
    """How far the latest replayed reading was from the real time."""

    def replay(self) -> int | None:
        if self.position >= len(self.recorded):
            return None
        value, count = self.recorded[self.position]
        self.served += 1
        if self.served >= count:
            self.position, self.served = self.position + 1, 0
        return value

    def note(self, value: int, exact: bool) -> int:
        taken = self.taken
        near = not exact and len(taken) >= _POLLING_AFTER and value - taken[-1][0] < _POLLING_STEP
        if taken and (near or value == taken[-1][0]):
            taken[-1][1] += 1
        else:
            taken.append([value, 1])
        return taken[-1][0]


class Clock:
    """The readings of one cassette, kept apart by branch and by the function that took them."""

    def __init__(self, stored: StoredClock | None) -> None:
        self.zone = stored.zone if stored else None
        self._recorded = {
            (readings.branch, readings.function): list(map(_parse, readings.times))
            for readings in (stored.readings if stored else ())
        }
        self._logs: dict[tuple[str, str], _Log] = {}
        self._claimed: set[tuple[str, str]] = set()
        self._ahead: int | None = None

    def read(self, branch: str, function: str, now: int) -> int:
        log = self._logs.get((branch, function))
        if log is None:
            log = self._logs.setdefault((branch, function), _Log(self._claim(branch, function)))
        if (value := log.replay()) is not None:
            self._ahead = log.ahead = value - now
            return log.note(value, exact=True)
        # With the readings used up, time ticks on from the last one, so that every wait ends.
        if self._ahead is None:
            first = min((times[0][0] for times in self._recorded.values()), default=now)
            self._ahead = first - now
        return log.note(now + (self._ahead if log.ahead is None else log.ahead), exact=False)

    def _claim(self, branch: str, function: str) -> list[list[int]]:
        """Its own readings; or else those left by a move to another branch, or by a new name."""
        key = branch, function
        if key not in self._recorded:
            free = [
                (other[1] == function, closeness(branch, other[0]), -index, other)
                for index, other in enumerate(self._recorded)
                if other not in self._claimed
                and (other[1] == function or closeness(branch, other[0])[0])
            ]
            key = max(free)[-1] if free else key
        self._claimed.add(key)
        return self._recorded.get(key, [])

    def stored(self) -> StoredClock:
        """The zone counts even with no reading: it shapes how any time stamp is written out."""
        logs = sorted(self._logs.copy().items(), key=lambda item: item[0][0])
        readings = [
            Readings(branch=branch, function=function, times=[_format(*run) for run in log.taken])
            for (branch, function), log in logs
            if log.taken
        ]
        return StoredClock(self.zone or local_zone(), readings)


def _format(value: int, count: int) -> str:
    moment = (_EPOCH + value * _MICROSECOND).isoformat().replace("+00:00", "Z")
    return moment if count == 1 else f"{moment} x{count}"


def _parse(text: str) -> list[int]:
    moment, _, count = text.partition(" x")
    return [(datetime.fromisoformat(moment) - _EPOCH) // _MICROSECOND, int(count or 1)]


def local_zone() -> str:
    name = os.environ.get("TZ") or real_path("/etc/localtime")
    if "zoneinfo/" in name or "/" not in name[:2]:
        return name.rpartition("zoneinfo/")[2]
    west = -time.localtime(0).tm_gmtoff if not time.daylight else -time.localtime().tm_gmtoff
    return f"<{time.strftime('%Z')}>{'-' * (west < 0)}{abs(west) // 3600}:{abs(west) // 60 % 60:02}"


@contextmanager
def in_zone(zone: str) -> Iterator[None]:
    set_zone = getattr(time, "tzset", lambda: None)  # Windows cannot change it.
    try:
        with environment({"TZ": zone}):
            set_zone()
            yield
    finally:
        set_zone()


@lru_cache(maxsize=4096)
def _owner(
    file: str, module: str, user_packages: tuple[str, ...]
) -> Literal["user", "library", "go-between"]:
    def within(packages: tuple[str, ...]) -> bool:
        return any(f"{module}.".startswith(f"{package}.") for package in packages)

    if within(user_packages + _LIKE_THE_USER):
        return "user"
    if within(_GO_BETWEENS):
        return "go-between"
    installed = "site-packages" in file or "dist-packages" in file
    return (
        "library" if installed or file.startswith((_STANDARD_LIBRARY, _KIT, "<frozen")) else "user"
    )


@contextmanager
def intercepted() -> Iterator[None]:
    """Send the readings of the user's code to its cassette's clock, unless they froze time."""
    import time_machine

    frozen = sys.modules["datetime"].datetime is not datetime or datetime.__name__ != "datetime"
    if frozen or time_machine.escape_hatch.is_travelling():
        yield
        return
    from _time_machine import original_time_ns  # type: ignore[import-not-found]

    def time_ns() -> int:
        now: int = original_time_ns()
        job = routing.own_job()
        if job is None or job.cassette.closed:
            return now
        cassette = job.cassette
        frame: FrameType | None = sys._getframe(1)
        while frame:
            code, module = frame.f_code, frame.f_globals.get("__name__") or ""
            owner = _owner(code.co_filename, module, cassette.settings.user_packages)
            if owner == "user":
                branch = cassette.branch(job)
                return 1000 * cassette.clock.read(branch, code.co_qualname, now // 1000)
            frame = frame.f_back if owner == "go-between" else None
        return now

    with time_machine.travel(0) as traveller:
        # Not a public hook, which is why the version of time-machine is bounded.
        traveller.time_ns = time_ns  # type: ignore[method-assign]
        yield
