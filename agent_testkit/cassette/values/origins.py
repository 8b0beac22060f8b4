"""Remember the random values that this process made: UUIDs and temporary names.

A value is incidental because of where it came from. Guessing by shape would let a refund for the
wrong order pass.
"""

import functools
import os
import re
import sys
import uuid
from collections.abc import Hashable, Iterator
from typing import Any

from agent_testkit.cassette.values.spans import Span

_GENERATORS = frozenset({"uuid1", "uuid4", "uuid6", "uuid7"})
# The search starts at the first dash, because a literal start makes it many times as fast.
_DASHED = re.compile(r"-(?<=[0-9a-fA-F]{8}-)(?:[0-9a-fA-F]{4}-){3}[0-9a-fA-F]{12}")
_HEX = re.compile(r"[0-9a-f]{32}(?![0-9a-f])")


class Memory:
    """A set of bounded size. It keeps the earliest values, made on import, and the latest."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._earliest: set[Hashable] = set()
        self._older: set[Hashable] = set()
        self._latest = self._earliest

    def add(self, value: Hashable) -> None:
        if len(self._latest) >= self._size:
            self._older, self._latest = self._latest, set()
        self._latest.add(value)

    def __contains__(self, value: Hashable) -> bool:
        return value in self._latest or value in self._earliest or value in self._older


_uuids = Memory(50_000)
_temp_names = Memory(10_000)
_temp_patterns: dict[tuple[str, str], re.Pattern[str] | None] = {}


def watch_uuids() -> None:
    """Note each UUID that a generator makes, and none that is parsed or derived from a name."""
    # The generators are mostly imported by name, so we watch the two ways in which they build one.
    construct, from_int = uuid.UUID.__init__, vars(uuid.UUID)["_from_int"].__func__

    def note(made: uuid.UUID) -> uuid.UUID:
        if sys._getframe(2).f_code.co_name in _GENERATORS:
            _uuids.add(made.int)
        return made

    @functools.wraps(construct)
    def constructed(self: uuid.UUID, *args: Any, **kwargs: Any) -> None:
        construct(self, *args, **kwargs)
        note(self)

    uuid.UUID.__init__ = constructed  # type: ignore[method-assign]
    uuid.UUID._from_int = classmethod(lambda cls, value: note(from_int(cls, value)))  # type: ignore[attr-defined]


def note_temp_name(path: str | bytes, random_part: object) -> None:
    """Only the random part is bound, so `report_x.csv` still differs from `invoice_y.csv`."""
    if isinstance(path, str) and isinstance(random_part, str):
        prefix, _, suffix = os.path.basename(path).rpartition(random_part)
        _temp_names.add(random_part)
        _temp_patterns.setdefault((prefix, suffix), None)
        if len(_temp_patterns) > 500:
            del _temp_patterns[next(iter(_temp_patterns))]


def temp_name_spans(text: str) -> Iterator[Span]:
    for (prefix, suffix), pattern in tuple(_temp_patterns.items()):
        if prefix not in text or suffix not in text:
            continue
        if pattern is None:
            source = f"{re.escape(prefix)}(?=([a-z0-9_]{{8}}){re.escape(suffix)})"
            pattern = _temp_patterns[prefix, suffix] = re.compile(source)
        for match in pattern.finditer(text):
            if match[1] in _temp_names:
                yield *match.span(1), "temp_name", match[1]


def uuid_spans(text: str) -> Iterator[Span]:
    for match in _DASHED.finditer(text):
        start, end = match.start() - 8, match.end()
        value = text[start:end]
        if int(value.replace("-", ""), 16) in _uuids:
            yield start, end, "uuid", value


def hex_uuid_spans(text: str) -> Iterator[Span]:
    for match in _HEX.finditer(text):
        if int(match[0], 16) in _uuids:
            yield *match.span(), "hex_uuid", match[0]
