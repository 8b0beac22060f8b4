"""Look for a failing example, and make it small."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import hypothesis
from hypothesis import HealthCheck, Phase
from hypothesis import strategies as st
from hypothesis.errors import Flaky

from agent_testkit.fuzz.domain import huge_values_expected
from agent_testkit.fuzz.findings import Finding
from agent_testkit.fuzz.hostile import NO_SUCH_PROCESS

_SHRINK_SECONDS = 10
_SHRINK_HANGS = 2
NOT_REPEATED = (
    "It did not fail when it was run again, so it depends on earlier examples or on chance. "
    "Reset what the examples share with setup=."
)


def settings_for(base: hypothesis.settings | None, max_examples: int | None) -> hypothesis.settings:
    """The user's settings, or their profile, without what does not suit code that may be slow."""
    base = base or hypothesis.settings()
    return hypothesis.settings(
        base,
        max_examples=base.max_examples if max_examples is None else max_examples,
        deadline=None,
        report_multiple_bugs=False,
        phases=[phase for phase in base.phases if phase is not Phase.explain],
        suppress_health_check=list(HealthCheck),
    )


@dataclass
class Found:
    example: Any
    finding: Finding


class Search:
    """`attempt` raises a `Finding` for a bad example. `found` is the smallest one so far."""

    def __init__(self, attempt: Callable[[Any], None], settings: hypothesis.settings) -> None:
        self._attempt, self._settings = attempt, settings
        self.found: Found | None = None
        self.repeats = True
        self._hangs = 0
        self._deadline = float("inf")

    def draw(self, strategy: st.SearchStrategy[Any], name: str, seed: int | None) -> None:
        if self.found:
            return

        def example(value: Any) -> None:
            if self._fails(value):
                raise _Failed

        # Hypothesis files its saved examples under the test's source and signature.
        example.__annotations__["value"] = name
        test = self._settings(hypothesis.given(strategy)(example))
        try:
            with huge_values_expected():
                (test if seed is None else hypothesis.seed(seed)(test))()
        except _Failed:
            pass
        except Flaky:
            if not self.found:
                raise
            self.repeats = False

    def go_through(self, cases: Iterable[Any], per_example: int | None = None) -> None:
        """Try edge cases in order: all, or `per_example` times the number of random ones."""
        if self.found or Phase.generate not in self._settings.phases:
            return
        for case in islice(cases, per_example and per_example * self._settings.max_examples):
            if self._fails(case):
                self.repeats = self._fails(case)
                return

    def try_only(self, example: Any) -> None:
        self._fails(example)

    def reduce(self, smaller: Callable[[Any], Iterable[Any]]) -> None:
        """Hypothesis cannot look inside a value that came from a list of edge cases. This can."""
        while self.found and self.repeats and Phase.shrink in self._settings.phases:
            if not any(map(self._fails, smaller(self.found.example))):
                return

    def _fails(self, value: Any) -> bool:
        found = self.found
        if found and (self._hangs > _SHRINK_HANGS or time.monotonic() > self._deadline):
            return repr(value) == repr(found.example)
        try:
            self._attempt(value)
        except Finding as finding:
            self._hangs += finding.kind == "hang"
            if found and finding.signature != found.finding.signature:
                return False
            self._deadline = min(self._deadline, time.monotonic() + _SHRINK_SECONDS)
            self.found = Found(value, finding)
            return True
        return False


class _Failed(Exception):
    """Tells Hypothesis that an example failed."""


def smaller_json(value: Any) -> Iterator[Any]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield {name: kept for name, kept in value.items() if name != key}
            yield from ({**value, key: less} for less in smaller_json(item))
    elif isinstance(value, list):
        yield from (value[:size] for size in _towards(len(value)))
        for index, item in enumerate(value[:10]):
            before, after = value[:index], value[index + 1 :]
            yield before + after
            yield from ([*before, less, *after] for less in smaller_json(item))
    elif isinstance(value, str):
        # Part of a harmless path or host need not be harmless.
        if len(value) > 40 and not set(value) & set("/\\."):
            yield from (value[:size] for size in _towards(len(value)))
    elif type(value) is int and value != NO_SUCH_PROCESS:
        yield from (size if value > 0 else -size for size in _towards(abs(value)))


def _towards(size: int) -> Iterator[int]:
    """0, half of `size`, three quarters, and so on up to one less."""
    return (size - (size >> shift) for shift in range(size.bit_length()))
