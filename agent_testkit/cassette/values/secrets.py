"""The credentials and account ids of one run, and where they stand in a text."""

import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Literal

from agent_testkit.cassette.values import signs
from agent_testkit.cassette.values.spans import Span, literal_spans, pattern_spans, spellings

REDACTED = "REDACTED"
Evidence = Literal["sure", "doubtful", "handed out"]
"""A value is doubtful if it only looks random and stands where a key may: it may well be an id."""
seen_lately: deque[str] = deque(maxlen=100)
"""Credentials that any cassette met, so that a report of the same run leaves them out too."""
_START = 8  # No secret is shorter.
_MANY = 50


def fingerprint(value: str) -> str:
    """Tells a long random value from another, and gives nothing of it away."""
    return sha256(value.encode(errors="replace")).hexdigest()[:12]


class Secrets:
    """The secrets of one run: sent as credentials, in the environment, or known by shape."""

    def __init__(self, patterns: Iterable[str] = ()) -> None:
        self._patterns = [*signs.IN_CONTEXT, *map(re.compile, patterns)]
        self._known: dict[str, set[Evidence]] = {}
        self._by_start: dict[str, list[str]] = {}
        self._accounts: set[str] = set()
        self.guessed: set[str] = set()
        """Taken for secrets because the recording has one there, but not yet seen to be any."""

    def add(self, value: str, evidence: Evidence = "sure") -> None:
        self.guessed.discard(value)
        if value in self._known:
            self._known[value].add(evidence)
        elif signs.is_distinctive(value):
            self._known[value] = {evidence}
            for start in {form[:_START] for form in spellings(value)}:
                self._by_start.setdefault(start, []).append(value)
            if value not in seen_lately:
                seen_lately.append(value)

    def was_sent(self, value: str) -> bool:
        """Whether more speaks for a secret than that a server handed it out."""
        return bool(self._known.get(value, set()) - {"handed out"})

    def is_doubtful(self, value: str) -> bool:
        evidence = self._known.get(value, ())
        return (
            "doubtful" in evidence and "sure" not in evidence and not signs.KEY_SHAPES.match(value)
        )

    def learn(self, kind: str, value: str) -> None:
        """Know `value` from now on, wherever it stands, as a secret or as an account id."""
        if kind == "secret":
            self.add(value)
        elif signs.is_distinctive(value):
            self.guessed.discard(value)
            self._accounts.add(value)

    def guess(self, kind: str, value: str) -> None:
        if value not in self._known and value not in self._accounts:
            if kind == "secret":
                self.add(value, "doubtful")
            else:
                self.learn(kind, value)
            self.guessed.add(value)

    def add_header(self, name: str, value: str) -> None:
        for secret in signs.in_header(name, value):
            self.add(secret)

    def add_environment(self) -> None:
        for name in os.environ:
            if signs.SECRET_VARIABLE.search(name):
                if not os.path.exists(os.environ[name]):
                    self.add(os.environ[name])
            # A project is often named in plain words, which a prompt may well use.
            elif signs.ACCOUNT_VARIABLE.search(name) and not signs.WORDS.fullmatch(
                os.environ[name]
            ):
                self.add(os.environ[name])

    def spans(self, text: str) -> Iterator[Span]:
        known = tuple(self._known) if len(self._known) < _MANY else self._starting_in(text)
        for value in known if len(text) >= _START else ():
            yield from literal_spans(text, "secret", value)
        for span in pattern_spans(text, "secret", signs.KEY_SHAPES, whole_word=True):
            if not signs.WORDS.fullmatch(span[3]):
                yield span
        for pattern in self._patterns:
            yield from pattern_spans(text, "secret", pattern)

    def _starting_in(self, text: str) -> tuple[str, ...]:
        """A service may set a new cookie on each reply, too many to search for one by one."""
        starts = {
            text[at : at + _START]
            for at in range(len(text))
            if text[at : at + _START] in self._by_start
        }
        return tuple({value for start in starts for value in self._by_start[start]})

    def account_spans(self, text: str) -> Iterator[Span]:
        for pattern in signs.ACCOUNTS:
            for span in pattern_spans(text, "account", pattern):
                self.learn("account", span[3])
                yield span
        for value in tuple(self._accounts):
            yield from literal_spans(text, "account", value, whole_word=True)
