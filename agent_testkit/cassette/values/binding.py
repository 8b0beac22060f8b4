"""Swap the values that change from run to run for placeholders, and back.

A placeholder is `@{name}` for a value that has one role, such as the project's folder, and
`@{kind:number}` for one of many, such as a UUID. `@{}` stands for a literal `@{`.
"""

import json
import os
import re
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from agent_testkit.cassette.values import origins
from agent_testkit.cassette.values.secrets import Secrets
from agent_testkit.cassette.values.spans import (
    Finder,
    Span,
    Swap,
    find_all,
    json_escaped,
    literal_spans,
    map_text,
    pattern_spans,
    splice,
)

PLACEHOLDER = re.compile(r"@\{(?:([a-z_]+)(:\d+)?)?\}")
HIDDEN_KINDS = ("secret", "account")
"""These are replaced wherever they stand. Other kinds only once a request has brought them up."""
_BY_ORIGIN: dict[str, Finder] = {
    "uuid": origins.uuid_spans,
    "hex_uuid": origins.hex_uuid_spans,
    "temp_name": origins.temp_name_spans,
}
RESERVED = frozenset(
    {*HIDDEN_KINDS, *_BY_ORIGIN, "port", "project", "temp", "test_folder", "piece"}
)
_PORT = re.compile(r"(?:127\.\d+\.\d+\.\d+|localhost|\[::1\])(?::|%3A|', port=)(\d{1,5})")
real_path: Callable[[str], str] = lru_cache(maxsize=64)(os.path.realpath)
_SHORT = 12  # Too short for a temporary name or for a secret that is learned later.
_JSON_START = re.compile(r'\s*[\[{][\s\[{]*"')
_PLAIN = r'[^"\\\x00-\x1f]*+'
JSON_STRING = re.compile(rf'("{_PLAIN}(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{{4}}){_PLAIN})*+")')


@dataclass
class Changing:
    """What counts as changing in one run."""

    secrets: Secrets
    project: str | None = None
    """None for traffic of another run, whose folders and UUIDs are not ours."""
    patterns: Mapping[str, str] = field(default_factory=dict)
    folders: str | None = None
    """A pattern for the folders that a test runner makes."""
    named: dict[str, str] = field(default_factory=dict)
    ports: set[str] = field(default_factory=set)

    def aliases(self, name: str) -> list[str]:
        """The values that `@{name}` stands for, the usual one first."""
        if name in self.named:
            values = [self.named[name]]
        elif name == "project" and self.project:
            values = [self.project]
        elif name == "temp" and self.project:
            # "/tmp" in a prompt must read the same where the temporary folder is elsewhere.
            values = [tempfile.gettempdir(), "/tmp"]
        else:
            return []
        values += [real_path(value) for value in values if os.path.isabs(value)]
        return [value for value in dict.fromkeys(values) if value not in ("", os.sep)]

    def finders(self, kinds: Collection[str] | None, any_port: bool) -> list[Finder]:
        """Finders for `kinds`, or for all. Where two find the same span, the first one counts."""
        found: list[Finder] = [_literal_marks]
        paths = ("project", "temp", "test_folder")
        every = (*self.named, *paths, *self.patterns, *_BY_ORIGIN, "port", *HIDDEN_KINDS)
        for kind in every if kinds is None else filter(kinds.__contains__, every):
            if kind == "secret":
                self.secrets.add_environment()
                found.append(self.secrets.spans)
            elif kind == "account":
                found.append(self.secrets.account_spans)
            elif kind == "port":
                found.append(partial(self._port_spans, any_port=any_port))
            elif kind in _BY_ORIGIN:
                found += [_BY_ORIGIN[kind]] if self.project else []
            elif source := self.folders if kind == "test_folder" else self.patterns.get(kind):
                found.append(partial(pattern_spans, kind=kind, pattern=re.compile(source)))
            else:
                found += [
                    partial(literal_spans, kind=kind, value=value, whole_word=True)
                    for value in self.aliases(kind)
                ]
        return found

    def _port_spans(self, text: str, any_port: bool) -> Iterator[Span]:
        if "127." in text or "localhost" in text or "[::1]" in text:
            for span in pattern_spans(text, "port", _PORT):
                if any_port or span[3] in self.ports:
                    yield span


def _literal_marks(text: str) -> Iterator[Span]:
    if "@" in text:
        yield from (span for span in literal_spans(text, "", "@{") if span[1] - span[0] == 2)


class Binder:
    """Gives each changing value a placeholder of its own, numbered as the values turn up."""

    def __init__(self, changing: Changing, kinds: Collection[str] | None = None) -> None:
        self.changing = changing
        self.values: dict[str, str] = {}
        self.new_secrets: list[str] = []
        """Placeholders as they turn up, for a writer to take."""
        self._kinds = kinds
        self._finders: dict[object, list[Finder]] = {}
        self._placeholders: dict[tuple[str, str], str] = {}
        self._counts: dict[str, int] = {}
        self._from_replies: set[str] = set()
        self._plain: set[str] = set()

    def placeholder(self, kind: str, value: str) -> str:
        if name := self._placeholders.get((kind, value)):
            return name
        if kind in ("", "project", "temp") or kind in self.changing.named:
            name = f"@{{{kind}}}"
        else:
            self._counts[kind] = self._counts.get(kind, 0) + 1
            name = f"@{{{kind}:{self._counts[kind]}}}"
            if kind == "secret":
                self.new_secrets.append(name)
        self._placeholders[kind, value] = name
        self.values[name] = value
        return name

    def swaps(self, text: str, in_reply: bool = False, any_port: bool = False) -> list[Swap]:
        """Where placeholders go in `text`."""
        key = any_port, *self.changing.named.values()
        if key not in self._finders:
            self._finders[key] = self.changing.finders(self._kinds, any_port)
        return [
            (start, end, self.placeholder(kind, value))
            for start, end, kind, value in find_all(text, self._finders[key])
            if not (in_reply or self._from_replies) or self._is_ours(kind, value, in_reply)
        ]

    def _is_ours(self, kind: str, value: str, in_reply: bool) -> bool:
        """A value that a server brought up first is data: replay will bring up the same."""
        if kind in self.changing.patterns or value == "/tmp":
            return not in_reply or (kind, value) in self._placeholders
        if kind not in _BY_ORIGIN and kind != "port":
            return True
        if in_reply and (kind, value) not in self._placeholders:
            if kind == "port":
                return False
            self._from_replies.add(value)
        return value not in self._from_replies

    def take_as_data(self, recorded: str) -> None:
        """A UUID that a file spells out is data, even if this very process once made it."""
        self._from_replies.update(span[3] for span in origins.uuid_spans(recorded))

    def hide(self, data: Any, in_reply: bool = False, any_port: bool = False) -> Any:
        """Text or JSON-like data, with placeholders for its changing values."""

        def hidden(text: str) -> str:
            # Keys, roles and types make up most strings, and each is the same every time.
            if text in self._plain:
                return text
            swaps = self.swaps(text, in_reply, any_port)
            if not swaps and len(text) < _SHORT and text.replace("_", "").isalpha():
                self._plain.add(text)
            return splice(text, swaps)

        return map_text(data, hidden)


def fillings(text: str, value_of: Callable[[str], str]) -> list[Swap]:
    """The value for each placeholder, escaped for each level of JSON that it sits in."""
    swaps = [(*match.span(), value_of(match[0])) for match in PLACEHOLDER.finditer(text)]
    if not any(needs_escaping(value) for _, _, value in swaps):
        return swaps
    escaped = []
    for (start, end, value), depth in zip(swaps, _depths(text), strict=True):
        for _ in range(depth):
            value = json_escaped(value)
        escaped.append((start, end, value))
    return escaped


def needs_escaping(value: str) -> bool:
    return '"' in value or "\\" in value or not value.isprintable()


def _depths(text: str) -> Iterator[int]:
    pieces = JSON_STRING.split(text) if _JSON_START.match(text) else [text]
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            yield from (0 for _ in PLACEHOLDER.finditer(piece))
        elif "@{" in piece:
            yield from (depth + 1 for depth in _depths(json.loads(piece)))


def fill(text: str, value_of: Callable[[str], str]) -> str:
    return splice(text, fillings(text, value_of)) if "@" in text else text
