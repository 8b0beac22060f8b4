"""One open cassette: it answers requests, and judges the run when it closes."""

import os
import re
import threading
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from types import TracebackType
from typing import NoReturn, Self
from urllib.parse import urlsplit

from agent_testkit.cassette import budget, keys
from agent_testkit.cassette.ambient import Shared
from agent_testkit.cassette.errors import CassetteMismatch, RecordingStopped
from agent_testkit.cassette.intercept import routing
from agent_testkit.cassette.intercept.calls import Playback, Tap
from agent_testkit.cassette.observers import ServedCall, observers
from agent_testkit.cassette.replay.matching import Recording
from agent_testkit.cassette.storage import store
from agent_testkit.cassette.storage.recorded import RecordedCall
from agent_testkit.cassette.storage.saving import Saver
from agent_testkit.cassette.traffic.exchange import (
    Exchange,
    Headers,
    Lane,
    Reply,
    Request,
    is_transient,
)
from agent_testkit.cassette.traffic.reading import RequestReader
from agent_testkit.cassette.values import clock
from agent_testkit.cassette.values.binding import RESERVED, Binder, Changing
from agent_testkit.cassette.values.branches import branch_name
from agent_testkit.cassette.values.secrets import Secrets
from agent_testkit.settings import Project, SettingsError

_EMBEDDING = re.compile(r"(?i)://[^/]*/.*(?:embed|:predict$)")
_clock = Shared(clock.intercepted)
_zone = Shared(clock.in_zone)
close_listeners: list[Callable[[Cassette], None]] = []
failure_listeners: list[Callable[[Cassette], None]] = []


class Cassette:
    """Records or replays the HTTP traffic of a `with` block. `use_cassette` makes one."""

    def __init__(
        self,
        path: Path,
        project: Project,
        *,
        bind: Mapping[str, object],
        folders: str | None,
        patterns: Mapping[str, str],
        rerecord: str,
        branch_of: Callable[[], str | None],
    ) -> None:
        self.path = path
        self.settings = settings = project.settings
        if taken := RESERVED.intersection(settings.bind_patterns):
            raise SettingsError(f"The name {min(taken)!r} is reserved. Bind under another one.")
        self.replaying = False
        self.closed = False
        self.in_teardown = False
        """Set by a test runner once the test's body is over."""
        self.cut_short = False
        """Set by a test runner when its one test ends early, which a fixture is not told."""
        self.saw_failure = False
        """Likewise when any test fails while it is open."""
        self.exchanges: list[Exchange] = []
        self.failure: CassetteMismatch | None = None
        self.recording: Recording | None = None
        self.project = project
        self._rerecord = rerecord
        self._branch_of = branch_of
        self._changing = Changing(
            Secrets(settings.secret_patterns),
            str(project.root),
            {**patterns, **settings.bind_patterns},
            folders,
        )
        self.bind(**bind)
        self._reader = RequestReader(self._changing)
        self._sources: list[Recording] = []
        self._taps: set[Tap] = set()
        self._live_calls = 0
        self._lock = threading.RLock()
        self.saver = Saver(path, self._changing, settings.keep_retries)

    def bind(self, **values: object) -> None:
        """Treat each value as incidental: `cassette.bind(order=order.id)`, before it is sent."""
        for name, value in values.items():
            if name in RESERVED or not re.fullmatch("[a-z][a-z_]*", name):
                raise SettingsError(f"Cannot bind under {name!r}: use another name, of a-z and _.")
            if self._changing.named.setdefault(name, str(value)) != str(value):
                raise SettingsError(f"{name!r} is bound already. Give each value its own name.")

    def allow(self, service: str) -> None:
        """Add a host, `host:port` or URL to `allow_hosts`, such as a server on a random port."""
        entry = urlsplit(service).netloc if "://" in service else service
        self.settings = self.settings.updated({"allow_hosts": [entry]}, "cassette.allow")
        self.project = Project(self.project.root, self.settings)

    @property
    def requests(self) -> list[dict[str, object]]:
        """What this run sent, whole: `url`, `query`, `headers` and `body`."""
        return [exchange.request.whole() for exchange in self.exchanges]

    @property
    def recorded_requests(self) -> list[dict[str, object]]:
        """The same for the file, with its placeholders."""
        return [call.request.whole() for call in self.recording.calls] if self.recording else []

    @property
    def was_served(self) -> bool:
        """False if a run may have failed only for want of a key or of the service."""
        last = self.exchanges[-1].reply if self.exchanges else None
        refused = not last or last.status in (401, 403) or is_transient(last.status, last.ended)
        return self.replaying or not refused

    def __enter__(self) -> Self:
        mode = self.settings.record_mode
        if mode in ("none", "once", "new_episodes"):
            self.recording = self._load(self.path)
            self.replaying = mode == "none" or (mode == "once" and self.recording is not None)
            unfinished = None if self.replaying else self._load(store.unfinished_path(self.path))
            self._sources = [source for source in (unfinished, self.recording) if source]
        calls = self.recording.calls if self.recording else ()
        self.follows_lanes = not self.replaying or any(call.entry.parallel for call in calls)
        self.clock = clock.Clock(self._sources[0].document.clock if self._sources else None)
        self._leave = [_clock.join()]
        if self.clock.zone and self.clock.zone != clock.local_zone():
            self._leave.append(_zone.join(self.clock.zone))
        if self.replaying:
            self._leave.append(keys.join())
        self.thread = threading.get_ident()
        self._process = os.getpid()
        self.outer = routing.job.get()
        self._job = routing.Job(self, lane=Lane())
        routing.job.set(self._job)
        routing.open_jobs.append(self._job)
        return self

    def _load(self, path: Path) -> Recording | None:
        try:
            return Recording(path, self._changing, self.settings.ignore_fields)
        except FileNotFoundError:
            return None

    def branch(self, job: routing.Job) -> str:
        """A name for the running branch of work that is the same on every run."""
        return branch_name(self._branch_of(), job.name)

    def answer(
        self, job: routing.Job, method: str, url: str, headers: Headers, body: bytes
    ) -> Playback | Tap:
        __tracebackhide__ = True
        if os.getpid() != self._process:
            self._fail(CassetteMismatch(f"A child process cannot use {self._shown}. Use threads."))
        with self._lock:
            request = self._reader.read(method, url, headers, body)
            exchange = Exchange(
                request, Reply(), branch=self.branch(job), in_teardown=self.in_teardown
            )
            playback = self._replay(exchange)
            if playback is None:
                self._permit_live(request, headers)
            if not self.replaying:
                # Now, because a fixture may have unset its variables by the time of saving.
                self._changing.secrets.add_environment()
            if self.follows_lanes:
                exchange.start(job.running_lane())
            self.exchanges.append(exchange)
            if playback is None:
                self._taps.add(tap := Tap(exchange, self._on_live_end))
                return tap
        _tell_observers(exchange)
        return playback

    def _replay(self, exchange: Exchange) -> Playback | None:
        # Each source gives up its copy, or a repeated request would get the same answer twice.
        taken = [
            (source, source.take(exchange.request, exchange.branch, self.replaying))
            for source in self._sources
        ]
        for source, call in taken:
            if call and (self.replaying or _is_reusable(call)):
                entry, reply = call.entry, source.reply(call)
                exchange.seconds, exchange.usage, exchange.live = entry.seconds, entry.usage, False
                call.made_as, exchange.was_in_order = (
                    exchange,
                    bool(entry.after and not entry.parallel),
                )
                if not self.replaying:  # It may have to be written again.
                    exchange.reply, exchange.from_file = reply, source is self.recording
                elif exchange.request.wire and is_transient(reply.status, None):
                    reply.headers.append(("retry-after-ms", "1"))
                return Playback(reply, entry.seconds, partial(self._overrun, entry.call))
        return None

    def _overrun(self, number: int) -> NoReturn:
        __tracebackhide__ = True
        self.mismatch(
            f"The reply to call {number} was read further than it was recorded: then, the caller "
            "stopped early. Only the mode `rewrite` fetches the rest."
        )

    def _permit_live(self, request: Request, headers: Headers) -> None:
        __tracebackhide__ = True
        if self.replaying:
            from agent_testkit.cassette.replay import explain

            if self.recording:
                why = explain.why_no_match(request, self.recording)
            else:
                why = explain.why_no_file(self.path, request, Binder(self._changing))
            self.mismatch(f"Request {len(self.exchanges) + 1} is not in {self._shown}.\n{why}")
        if request.wire:
            refusal = budget.refusal(request, self._live_calls, self.settings)
            if refusal is None and keys.is_made_up(request.url, headers):
                refusal = "A live call needs a real key, and the environment has none."
            if refusal:
                self._fail(RecordingStopped(refusal))
            self._live_calls += 1
        elif made_up := [value for source in self._sources for value in source.stand_ins.values()]:
            sent = str([headers, request.whole()])
            if any(value in sent for value in made_up):
                refusal = "A live call would carry a token that replay made up."
                self._fail(RecordingStopped(f"{refusal} Record in the mode `rewrite`."))

    def _on_live_end(self, tap: Tap) -> None:
        exchange = tap.exchange
        exchange.measure()
        budget.charge(exchange, self.settings)
        with self._lock:
            self._taps.discard(tap)
        if self.saver.is_due():
            self.checkpoint()
        _tell_observers(exchange)

    def checkpoint(self) -> None:
        """Put the finished live calls aside now, so that not even a kill loses them."""
        with self._lock:
            if self.settings.record_mode != "off" and not self.closed:
                waiting = {tap.exchange for tap in self._taps}
                done = [exchange for exchange in self.exchanges if exchange not in waiting]
                self.saver.keep_unfinished(done, self.clock)

    @property
    def _shown(self) -> str:
        inside = self.path.is_relative_to(os.getcwd())
        return os.path.relpath(self.path) if inside else str(self.path)

    def mismatch(self, problem: str) -> NoReturn:
        __tracebackhide__ = True
        self._fail(
            CassetteMismatch(f"{problem}\nIf this is intended, record again: {self._rerecord}")
        )

    def escape(self, problem: str) -> None:
        """Traffic that cannot be recorded: an error on replay, so a warning while recording."""
        __tracebackhide__ = True
        if self.replaying:
            self._fail(CassetteMismatch(f"Blocked during replay of {self._shown}. {problem}"))
        if self.settings.record_mode != "off":
            warnings.warn(
                f"Not captured in {self._shown}, so replay will fail. {problem}", stacklevel=4
            )

    def _fail(self, error: CassetteMismatch) -> NoReturn:
        __tracebackhide__ = True
        self.failure = self.failure or error
        for listener in failure_listeners:
            listener(self)
        raise error

    def verify(self) -> None:
        """Raise the first mismatch, even if it was swallowed, or name the calls never made."""
        __tracebackhide__ = True
        if self.failure:
            raise self.failure
        calls = self.recording.calls if self.recording and self.replaying else []
        if missed := [c for c in calls if not c.used and (self.closed or not c.entry.in_teardown)]:
            from agent_testkit.cassette.replay import explain

            self.mismatch(f"In {self._shown}, {explain.never_made(missed)}")
        ordered = self.recording if self.replaying and self.follows_lanes else None
        if ordered and (early := ordered.overtaking(self.exchanges)):
            self.mismatch(
                f"In {self._shown}, call {early.entry.call} ({early.request.url}) was recorded "
                f"after call {early.after[-1].entry.call}, and this run made it first."
            )
        if self.closed and self.recording and (wrong := self.recording.wrong_guesses()):
            self.mismatch(
                f"Where {self._shown} has a secret, this run sent {wrong[0][:4] + '...'!r}, which "
                "is none: it is in no credential and in no secret environment variable."
            )

    def close(self) -> None:
        """Stop answering."""
        with self._lock:
            self.closed = True
        routing.open_jobs.remove(self._job)
        routing.job.set(self.outer)
        for leave in reversed(self._leave):
            leave()
        for tap in list(self._taps):
            tap.end("closed" if tap.exchange.reply.status else "cancelled")
        for listener in close_listeners:
            listener(self)

    def save(self, succeeded: bool) -> None:
        """After closing: a recording replaces the file only if the run `succeeded`."""
        if self.replaying or self.settings.record_mode == "off":
            return
        if succeeded and not self.failure:
            self.saver.replace(self.exchanges, self.clock, self.recording)
        else:
            self.saver.keep_unfinished(self.exchanges, self.clock)

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        __tracebackhide__ = True
        self.close()
        succeeded = error is None and not self.cut_short
        self.save(succeeded and not self.saw_failure)
        hides_failure = (
            self.failure and error is not self.failure and not isinstance(error, KeyboardInterrupt)
        )
        if succeeded or hides_failure:
            self.verify()


def _is_reusable(call: RecordedCall) -> bool:
    """While recording, an outage, a wrong key or a model's refusal to serve must not stick.

    Nor can a login be replayed, since the live calls that follow need a real token or cookie.
    """
    response = call.entry.response
    refused = response.status >= 400 if call.request.wire else response.status in (401, 403)
    return not (refused or call.entry.logs_in or is_transient(response.status, response.ended))


def _tell_observers(exchange: Exchange) -> None:
    if (usage := exchange.usage) and (listening := observers.get()):
        served = ServedCall(
            usage.model,
            usage.input,
            usage.output,
            usage.cached,
            exchange.seconds,
            not exchange.live,
            embedding=_EMBEDDING.search(exchange.request.url) is not None,
        )
        for observer in listening:
            observer(served)
