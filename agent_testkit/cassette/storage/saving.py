"""Write a run's calls: over the cassette if the run succeeded, and beside it if not."""

import time
from contextlib import suppress
from pathlib import Path

import msgspec

from agent_testkit.cassette import budget
from agent_testkit.cassette.errors import CassetteFileError, RecordingStopped
from agent_testkit.cassette.replay.matching import Recording
from agent_testkit.cassette.storage import ordering, retries, store, writing
from agent_testkit.cassette.storage.schema import VERSION, Document
from agent_testkit.cassette.traffic.exchange import Exchange
from agent_testkit.cassette.values.binding import Changing
from agent_testkit.cassette.values.clock import Clock

_CHECKPOINT_SECONDS = 2.0
_CHECKPOINT_SHARE = 0.01


class Saver:
    def __init__(self, path: Path, changing: Changing, keep_retries: bool) -> None:
        self._path = path
        self._changing = changing
        self._keep_retries = keep_retries
        self._due = time.perf_counter() + _CHECKPOINT_SECONDS
        self.kept_unfinished = False
        self.replaced: tuple[Document | None, Document | None] | None = None
        """The file before and after, if it changed."""

    def is_due(self) -> bool:
        """Whether to put the calls so far aside, in case the process is killed."""
        return time.perf_counter() > self._due

    def keep_unfinished(self, exchanges: list[Exchange], clock: Clock) -> None:
        started = time.perf_counter()
        # The failure may be what cut a reply short, and the next run would want the rest.
        whole = [exchange for exchange in exchanges if not exchange.reply.ended]
        if any(exchange.live for exchange in whole):
            store.save_unfinished(self._path, self._document(whole, clock))
            self.kept_unfinished = True
        now = time.perf_counter()
        self._due = now + max(_CHECKPOINT_SECONDS, (now - started) / _CHECKPOINT_SHARE)

    def replace(self, exchanges: list[Exchange], clock: Clock, loaded: Recording | None) -> None:
        unchanged = loaded and len(exchanges) == len(loaded.calls)
        if not (unchanged and all(exchange.from_file for exchange in exchanges)):
            old = loaded.document if loaded else None
            if old is None:
                with suppress(FileNotFoundError, CassetteFileError):
                    old = store.load(self._path)
            new = self._document(exchanges, clock) if exchanges else None
            if new and old:
                _keep_what_only_jittered(old, new)
            if not store.is_same(old, new):
                if not budget.is_only_writer(self._path):
                    raise RecordingStopped(
                        f"Another worker has just recorded {self._path}, and its tests rely on its "
                        "answers. Record a shared cassette without -n."
                    )
                self.replaced = old, new
                if new:
                    store.save(self._path, new)
                else:
                    self._path.unlink()
        store.drop_unfinished(self._path)
        self.kept_unfinished = False

    def _document(self, exchanges: list[Exchange], clock: Clock) -> Document:
        if not self._keep_retries:
            exchanges = retries.without_overcome_errors(exchanges)
        calls = writing.entries(ordering.in_stable_order(exchanges), self._changing)
        # The date goes in as text, because freezegun swaps the date class for one of its own.
        head = {"cassette": VERSION, "recorded": time.strftime("%Y-%m-%d"), "calls": []}
        document = msgspec.convert(head, Document)
        document.clock, document.calls = clock.stored(), calls
        return document


def _keep_what_only_jittered(old: Document, new: Document) -> None:
    """Keep a latency that is about the same, so that it does not clutter the diff."""
    for before, after in zip(old.calls, new.calls, strict=False):
        if abs(before.seconds - after.seconds) <= 0.1 + before.seconds / 4:
            after.seconds = before.seconds
