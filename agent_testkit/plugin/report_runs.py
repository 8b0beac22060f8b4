"""Put each test's traced runs on its reports, as plain data that xdist can carry."""

import json
import re
from collections import deque
from collections.abc import Generator
from typing import Any

import pytest

from agent_testkit import events
from agent_testkit.cassette.scrub import scrub
from agent_testkit.report.transcripts import transcript_html
from agent_testkit.results.runs import Transcript

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
KEPT_RUNS = 20
"""A property test makes hundreds of runs, and its last is the one that failed."""


def publishable(data: Any) -> Any:
    """`data` as plain JSON data in valid Unicode, without secrets."""
    text = json.dumps(data, ensure_ascii=False, default=repr, skipkeys=True)
    return scrub(json.loads(text.encode(errors="replace")))


class RunCollector:
    """Works where the tests run. Each phase's report gets `agent_runs`."""

    def __init__(self, *, transcripts: bool, html_rows: bool) -> None:
        self._transcripts = transcripts
        self._html_rows = html_rows
        self._runs: deque[Any] = deque(maxlen=KEPT_RUNS if transcripts or html_rows else 0)
        self._count = 0

    def _heard(self, run: Any) -> None:
        self._count += 1
        self._runs.append(run)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self) -> Generator[None, object, object]:
        with events.runs.listen(self._heard):
            return (yield)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        # Scrubbed now, while a key that the test put in the environment is still there.
        runs = [run.transcript().model_dump() for run in tuple(self._runs)]
        runs = publishable(runs) if runs else []
        vars(report)["agent_runs"] = {
            "count": self._count,
            "transcripts": runs if self._transcripts else [],
            "real_model": any(map(item.get_closest_marker, ("cassette", "live"))),
            "failure": publishable(failure_of(report)) if report.longrepr else None,
        }
        self._runs.clear()
        self._count = 0
        if self._html_rows and runs:
            from pytest_html import extras  # type: ignore[import-untyped]

            added = [extras.html(transcript_html(Transcript(**run))) for run in runs]
            vars(report)["extras"] = [*getattr(report, "extras", []), *added]
        return report


def failure_of(report: pytest.TestReport | pytest.CollectReport) -> tuple[str, str]:
    """Why a test failed or was skipped, and pytest's whole account of it."""
    if isinstance(report.longrepr, tuple):
        return report.longrepr[2], ""
    details = report.longreprtext
    crash = getattr(report.longrepr, "reprcrash", None)
    errors = [line[1:].strip() for line in details.splitlines() if line.startswith("E ")]
    message = crash.message if crash else "\n".join(errors) or details
    return _COLOUR.sub("", message), _COLOUR.sub("", details)
