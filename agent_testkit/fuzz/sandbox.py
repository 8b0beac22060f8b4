"""Where an example runs: a scratch folder, under the guard and the watchdog."""

import asyncio
import inspect
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, chdir, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from langsmith import tracing_context

from agent_testkit.fuzz import hostile
from agent_testkit.fuzz.findings import Finding
from agent_testkit.fuzz.guard import Guard
from agent_testkit.fuzz.watchdog import Hang, interrupt, is_idle_worker, memory_cap, within

Folders = Iterable[str | os.PathLike[str]] | str | os.PathLike[str]
Setup = Callable[[], Any]
_GRACE = 0.5
_SAMPLES = {
    hostile.SAMPLE_TEXT: "A sample file with an example in it.\nA second line, déjà vu.\n".encode(),
    hostile.SAMPLE_BINARY: b"\x89PNG\r\n\x1a\n\0\xff\xfe",
    hostile.SAMPLE_FOLDER: None,
}


class Sandbox:
    """`with sandbox:` spans a whole test, `sandbox.example()` one example, `run` the risky part."""

    def __init__(
        self,
        writable: Folders,
        hosts: Iterable[str],
        programs: Iterable[str],
        timeout: float,
        setup: Setup | None,
        samples: bool = False,
    ) -> None:
        if not timeout > 0:
            raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}.")
        if inspect.iscoroutinefunction(setup) or inspect.isasyncgenfunction(setup):
            raise TypeError("setup cannot be async. Call asyncio.run inside a plain function.")
        self._writable = [Path(folder).resolve() for folder in _several(writable)]
        for folder in self._writable:
            if not folder.is_dir():
                raise ValueError(f"writable names {folder}, which is not a folder.")
        self._allowed = _several(hosts), _several(programs)
        self._timeout, self._samples = timeout, samples
        self._setup = contextmanager(setup) if inspect.isgeneratorfunction(setup) else setup
        self._loop: asyncio.AbstractEventLoop | None = None

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            root = stack.enter_context(tempfile.TemporaryDirectory(prefix="agent-testkit-"))
            # Nested, so that a path that climbs still lands in a folder of ours.
            self.scratch = Path(root, "a", "b", "scratch").resolve()
            self.scratch.mkdir(parents=True)
            (self.scratch.parent / hostile.PROBE).write_text("A file outside the scratch folder.")
            self._guard = Guard(map(str, [self.scratch, *self._writable]), *self._allowed)
            folders = [self.scratch, *self._writable] if self._samples else []
            paths = [folder / name for folder in folders for name in _SAMPLES]
            self._placed: dict[Path, object] = {p: () for p in paths if not os.path.lexists(p)}
            stack.enter_context(tracing_context(enabled=False))
            stack.callback(self._close)
            self._exit = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exit.close()

    def _close(self) -> None:
        for path in self._placed:
            _remove(path)
        if self._loop and not self._loop.is_running():
            self._loop.close()

    def localized(self, value: Any) -> Any:
        """A copy of JSON arguments, with the workspace's name in place of its placeholder."""
        if isinstance(value, dict):
            return {key: self.localized(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.localized(item) for item in value]
        if isinstance(value, str) and hostile.FOLDER in value:
            return value.replace(hostile.FOLDER, [*self._writable, self.scratch][0].name)
        return value

    @contextmanager
    def example(self) -> Iterator[None]:
        self._reset()
        with chdir(self.scratch), ExitStack() as stack:
            prepared = self._setup() if self._setup else None
            if isinstance(prepared, AbstractContextManager) and not isinstance(prepared, Path):
                stack.enter_context(prepared)
            yield

    def _reset(self) -> None:
        self.scratch.mkdir(exist_ok=True)
        for path in self.scratch.iterdir():
            if path not in self._placed:
                _remove(path)
        for path, stamp in self._placed.items():
            if _stamp(path) != stamp:
                _remove(path)
                content = _SAMPLES[path.name]
                path.parent.mkdir(exist_ok=True)
                if content is None:
                    path.mkdir()
                else:
                    path.write_bytes(content)
                os.utime(path, (1e9, 1e9))  # Far enough back that any change shows.
                self._placed[path] = _stamp(path)

    def run(self, work: Callable[[], Any]) -> Any:
        """Return `work()` or raise what it raises; a side effect or a hang is a `Finding`."""
        earlier = set(threading.enumerate())

        def busy() -> list[threading.Thread]:
            new = [thread for thread in threading.enumerate() if thread not in earlier]
            return [thread for thread in new if not is_idle_worker(thread)]

        def stop_threads() -> None:
            for thread in busy():
                interrupt(thread)

        temporary, tempfile.tempdir = tempfile.tempdir, str(self.scratch)
        try:
            with memory_cap(), self._guard.armed():
                try:
                    return within(self._timeout, work, stop_threads)
                finally:
                    self._wait_for(busy)
        except Hang as hang:
            self._abandon_loop()
            raise Finding("hang", f"did not finish within {self._timeout:g} s") from hang
        finally:
            tempfile.tempdir = temporary
            if blocked := self._guard.blocked:
                raise Finding("side effect", f"tried to {blocked[0]}") from blocked[0]

    def run_async(self, work: Callable[[], Awaitable[Any]]) -> Any:
        """All examples share one loop, as the calls of a real agent do."""
        loop = self._loop = self._loop or asyncio.new_event_loop()

        async def to_the_end() -> Any:
            earlier = asyncio.all_tasks()
            try:
                return await work()
            finally:  # A task left behind would go on in a later example, or never be seen.
                if left := asyncio.all_tasks() - earlier:
                    await asyncio.wait(left, timeout=min(_GRACE, self._timeout / 2))

        return self.run(lambda: loop.run_until_complete(to_the_end()))

    def _wait_for(self, busy: Callable[[], list[threading.Thread]]) -> None:
        deadline = time.monotonic() + _GRACE
        while (threads := busy()) and time.monotonic() < deadline:
            time.sleep(0.001)
        for thread in threads:
            self._guard.keep_watching(thread)

    def _abandon_loop(self) -> None:
        loop, self._loop = self._loop, None
        if loop is None or loop.is_running():
            return
        if tasks := asyncio.all_tasks(loop):
            for task in tasks:
                task.cancel()
            with self._guard.armed(), suppress(Hang):
                within(_GRACE, lambda: loop.run_until_complete(asyncio.wait(tasks)), lambda: None)
        if not loop.is_running():
            loop.close()


def _several(value: Any) -> list[Any]:
    return [value] if isinstance(value, str | os.PathLike) else list(value)


def _stamp(path: Path) -> object:
    try:
        status = path.lstat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_mode


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path, ignore_errors=True)
    else:
        path.unlink(missing_ok=True)
