"""What a run has to say about its cassettes. Workers send plain data; the controller decides."""

import os
from collections.abc import Iterable
from typing import Any

import pytest

from agent_testkit.cassette import changes, transcript
from agent_testkit.cassette.prices import price
from agent_testkit.cassette.session import Cassette
from agent_testkit.cassette.traffic.exchange import Exchange, Usage
from agent_testkit.plugin import cassette_files
from agent_testkit.settings import Project

_WORKER_KEY = "agent-testkit-cassettes"


def _tokens(usages: Iterable[Usage]) -> int:
    return sum((usage.input or 0) + (usage.output or 0) for usage in usages)


def _usd(usages: Iterable[Usage]) -> float | None:
    prices = [price(usage.model, usage.input, usage.output, usage.cached) for usage in usages]
    return None if None in prices else sum(filter(None, prices))


def traffic(cassettes: list[Cassette], marked: Cassette | None) -> dict[str, Any]:
    """A test's model calls as plain data, for its report."""
    calls: list[Exchange] = [e for cassette in cassettes for e in cassette.exchanges if e.usage]
    replayed = [call.usage for call in calls if call.usage and not call.live]
    live = [call.usage for call in calls if call.usage and call.live]
    return {
        "path": os.path.relpath((marked or cassettes[0]).path),
        "replayed": len(replayed),
        "live": len(live),
        "input_tokens": sum(usage.input or 0 for usage in replayed),
        "output_tokens": sum(usage.output or 0 for usage in replayed),
        "seconds_saved": sum(call.seconds for call in calls if not call.live),
        "usd_saved": _usd(replayed),
        "live_tokens": _tokens(live),
        "usd_spent": _usd(live),
        "mismatch": str(marked.failure) if marked and marked.failure else None,
    }


class Summary:
    def __init__(self, project: Project) -> None:
        self._project = project
        self.claimed: set[str] = set()
        self._collected: set[str] = set()
        self._notes: list[list[str]] = []
        self._stale: list[tuple[int, int, float, float | None]] = []

    def note(self, cassette: Cassette) -> None:
        name = os.path.relpath(cassette.path)
        if cassette.saver.replaced:
            old, new = (
                transcript.model_calls(cassette.path, document) if document else []
                for document in cassette.saver.replaced
            )
            verb = "recorded" if cassette.path.exists() else "removed, as it made no request:"
            lines = changes.behaviour_changes(old, new)
            self._notes.append([f"{verb} {name}", *(f"    {line}" for line in lines)])
        elif cassette.saver.kept_unfinished:
            self._notes.append(
                [
                    f"left {name} as it was, because its test did not pass",
                    "    The next recording reuses its paid calls; `rewrite` asks anew.",
                ]
            )
        elif cassette.replaying and cassette.failure and cassette.recording:
            left = [call.entry for call in cassette.recording.calls if not call.used]
            usages = [entry.usage for entry in left if entry.usage]
            seconds = sum(entry.seconds for entry in left)
            self._stale.append((len(usages), _tokens(usages), seconds, _usd(usages)))

    def add(self, found: dict[str, Any]) -> None:
        self.claimed.update(found["claimed"])
        self._collected.update(found["collected"])
        self._notes += found["notes"]
        self._stale += found["stale"]

    def finish(self, session: pytest.Session) -> None:
        config = session.config
        self._collected.update(str(item.path) for item in getattr(session, "items", ()))
        if (output := getattr(config, "workeroutput", None)) is not None:
            output[_WORKER_KEY] = {
                "claimed": list(self.claimed),
                "collected": list(self._collected),
                "notes": self._notes,
                "stale": self._stale,
            }
            return
        prune = config.getoption("prune_cassettes")
        if session.exitstatus != pytest.ExitCode.OK or not cassette_files.is_full_run(config):
            self._notes += [["pruned nothing: that needs a full run that passes"]] * prune
            return
        patterns = config.getini("python_files")
        for path in cassette_files.unused(self._project, self.claimed, self._collected, patterns):
            name = os.path.relpath(path)
            if prune:
                path.unlink()
            self._notes.append(
                [f"pruned {name}" if prune else f"unused {name} (--prune-cassettes removes it)"]
            )

    def write(self, terminal: pytest.TerminalReporter) -> None:
        lines = [line for note in sorted(self._notes) for line in note]
        if self._stale:
            calls, tokens, seconds, usd = zip(*self._stale, strict=True)
            cost = "no known price" if None in usd else f"${sum(usd):.4f}"
            lines.append(
                f"{len(self._stale)} out of date. Recording again would take about "
                f"{sum(tokens):,} tokens and {sum(seconds):.0f} s "
                f"({cost}; model calls: {sum(calls)})."
            )
        if lines:
            terminal.section("cassettes")
            for line in lines:
                terminal.line(line)
