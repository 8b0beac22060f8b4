"""The turns of a script that are still to come, and which of them answers a request."""

from collections import deque
from collections.abc import Container, Iterable
from dataclasses import dataclass
from itertools import takewhile
from threading import RLock

from agent_testkit.scripted.request import Request
from agent_testkit.scripted.turns import Turn, When


@dataclass(frozen=True, eq=False)
class Entry:
    """One turn. `index` is its place in the script, and `cue` the text of its `when`."""

    index: int
    turn: Turn
    cue: str | None


class Waiting:
    """Neighbouring `when`s run side by side. A plain turn waits for all that come before it."""

    def __init__(self, script: Iterable[Turn | When]) -> None:
        self.entries: deque[Entry] = deque()
        for part in script:
            cue, turns = (part.text, part.turns) if isinstance(part, When) else (None, (part,))
            for turn in turns:
                self.entries.append(Entry(len(self.entries), turn, cue))
        self.total = len(self.entries)
        self._lock = RLock()

    def fitting(self, request: Request) -> list[Entry]:
        """The next turn of each branch that this request could belong to."""
        branches: dict[str, Entry] = {}
        with self._lock:
            if self.entries and self.entries[0].cue is None:
                return [self.entries[0]]
            for entry in takewhile(lambda entry: entry.cue is not None, self.entries):
                branches.setdefault(entry.cue or "", entry)
        prompt = "\n".join(message.text for message in request) if branches else ""
        found = [cue for cue in branches if cue in prompt]
        # "Task 1" gives way to "Task 12".
        return [branches[cue] for cue in found if sum(cue in other for other in found) == 1]

    def drop(self, indexes: Container[int]) -> None:
        with self._lock:
            self.entries = deque(each for each in self.entries if each.index not in indexes)

    def take(self, request: Request) -> list[Entry]:
        """The same, and the first of them is used up."""
        with self._lock:
            if entries := self.fitting(request):
                self.entries.remove(entries[0])
        return entries
