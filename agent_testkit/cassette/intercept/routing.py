"""Which cassette a piece of work belongs to.

Tasks, threads and pool jobs are tagged by whoever starts or submits them,
so a test's stragglers stay out of the next cassette while pools can be reused.
"""

import functools
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from agent_testkit.cassette.observers import observers
from agent_testkit.cassette.traffic.exchange import Lane

if TYPE_CHECKING:
    from agent_testkit.cassette.session import Cassette


@dataclass(slots=True, eq=False)
class Job:
    """A cassette's own block, or one task, thread or pool job that it set off."""

    cassette: Cassette
    name: str = ""
    lane: Lane | None = None
    children: dict[object, int] = field(default_factory=dict)

    def running_lane(self) -> Lane | None:
        """Several tasks and threads may share a job. A lane is only one of them."""
        if not self.cassette.follows_lanes:
            return None
        asyncio = sys.modules.get("asyncio")
        if task := asyncio and asyncio._get_running_loop() and asyncio.current_task():
            return _lanes.setdefault(task, Lane())
        if self.lane and (_thread.running or self.cassette.thread == threading.get_ident()):
            return self.lane
        return _lanes.setdefault(threading.current_thread(), Lane())

    def child(self, source: object) -> Job:
        number = self.children[source] = self.children.get(source, 0) + 1
        return Job(self.cassette, f"{self.name}/{number}", Lane(self.running_lane()))


job: ContextVar[Job | None] = ContextVar("job", default=None)
passing: ContextVar[bool] = ContextVar("passing", default=False)
"""True inside a request that was let through, so that the layers below leave it alone."""
open_jobs: list[Job] = []
_lanes: WeakKeyDictionary[object, Lane] = WeakKeyDictionary()


class _Thread(threading.local):
    running: tuple[Job | None, Job | None] | None = None
    """The submitter's job and this thread's. A pool may run its work in the submitter's context."""


_thread = _Thread()


def own_job() -> Job | None:
    """The job that this code was started under."""
    mine = job.get()
    if (running := _thread.running) and running[0] is mine:
        mine = running[1]
    # A test runner may run a test in a context that it made before the cassette opened.
    stale = open_jobs and (mine is None or mine.cassette.closed)
    if stale and (only := _only_open()) and only.cassette.thread == threading.get_ident():
        return only
    return mine


def current_job() -> Job | None:
    """As `own_job`, but work from before any cassette, such as a server, joins the open one."""
    return own_job() or _only_open()


def _only_open() -> Job | None:
    """The innermost cassette's job, unless several are open side by side."""
    jobs = open_jobs[:]
    nested = all(
        inner.cassette.outer and inner.cassette.outer.cassette is outer.cassette
        for outer, inner in pairwise(jobs)
    )
    return jobs[-1] if jobs and nested else None


@contextmanager
def let_through() -> Iterator[None]:
    token = passing.set(True)
    try:
        yield
    finally:
        passing.reset(token)


def _carrying(work: Callable[..., Any], source: object, passes: bool) -> Callable[..., Any]:
    parent = own_job()
    # What a live request sets off does not happen on replay, so it must not take a number.
    child = parent.child(source) if parent and not passing.get() else parent
    inherited, listening = job.get(), observers.get()

    def carried(*args: Any, **kwargs: Any) -> Any:
        tokens = job.set(child), observers.set(listening), passing.set(passes)
        _thread.running = inherited, child
        try:
            return work(*args, **kwargs)
        finally:
            _thread.running = None
            job.reset(tokens[0])
            observers.reset(tokens[1])
            passing.reset(tokens[2])

    return carried


def tag_threads() -> None:
    start = threading.Thread.start
    submit: Callable[..., Future[Any]] = ThreadPoolExecutor.submit

    @functools.wraps(start)
    def tagged_start(self: threading.Thread) -> None:
        target = getattr(self, "_target", None) or type(self)
        # A pool's worker outlives the job that caused it; each of its jobs has a tag.
        if own_job() and getattr(target, "__module__", "") != ThreadPoolExecutor.__module__:
            source = getattr(target, "__qualname__", "")
            self.run = _carrying(self.run, source, False)  # type: ignore[method-assign]
        start(self)

    @functools.wraps(submit)
    def tagged_submit(
        self: ThreadPoolExecutor, work: Callable[..., Any], /, *args: Any, **kwargs: Any
    ) -> Future[Any]:
        if own_job() or passing.get():
            source = self.__dict__.setdefault("_cassette_source", object())
            work = _carrying(work, source, passing.get())
        return submit(self, work, *args, **kwargs)

    threading.Thread.start = tagged_start  # type: ignore[method-assign]
    ThreadPoolExecutor.submit = tagged_submit  # type: ignore[method-assign,assignment]


def tag_tasks(base_events: Any) -> None:
    """A task inherits its cassette anyway. This gives each one a name among its siblings."""
    create = base_events.BaseEventLoop.create_task

    @functools.wraps(create)
    def create_task(self: Any, coroutine: Any, **options: Any) -> Any:
        parent = None if passing.get() else own_job()
        if parent and options.get("context") is None:
            options["context"] = context = copy_context()
            context.run(job.set, parent.child(getattr(coroutine, "__qualname__", "")))
        task = create(self, coroutine, **options)
        if parent and (lane := parent.running_lane()):
            _lanes[task] = Lane(lane)
        return task

    base_events.BaseEventLoop.create_task = create_task
