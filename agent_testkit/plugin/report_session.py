"""Gather the reports of a pytest run, and end it with the pyramid and the page."""

import tomllib
from collections.abc import Generator
from pathlib import Path, PurePosixPath
from time import perf_counter
from typing import Any, get_args

import pytest

from agent_testkit.plugin import coverage, evals
from agent_testkit.plugin.report_runs import KEPT_RUNS, failure_of, publishable
from agent_testkit.report.pyramid import pyramid_lines
from agent_testkit.results.evals import Sample, write_whole
from agent_testkit.results.session import (
    Level,
    Outcome,
    RecordedTest,
    SessionResults,
    Traffic,
    session_from,
)

_Report = pytest.TestReport | pytest.CollectReport


class SessionReporter:
    """Works where the reports arrive: under xdist, on the controller."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._started = perf_counter()
        self._reports: dict[tuple[str, str | None], list[_Report]] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        worker = getattr(report, "worker_id", None)
        self._reports.setdefault((report.nodeid, worker), []).append(report)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if not report.passed:
            self._reports[report.nodeid, None] = [report]

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None]:
        # Outermost, so that the exit status is final and these lines are the last.
        yield
        tests = [_test(reports) for reports in self._reports.values()]
        results = SessionResults(
            project=_project_name(self._config),
            exit_status=int(session.exitstatus),
            seconds=perf_counter() - self._started,
            tests=[test for test in tests if test],
        )
        lines = []
        if self._config.getoption("agent_pyramid"):
            lines += ["", *pyramid_lines(results)]
        if name := self._config.getoption("agent_report"):
            path = self._config.invocation_params.dir / Path(name).expanduser()
            try:
                self._write(path, results)
                lines.append(f"Report: {path}")
            except OSError as error:
                lines.append(f"ERROR: could not write the report {path}: {error.strerror}")
                session.exitstatus = session.exitstatus or pytest.ExitCode.USAGE_ERROR
        if terminal := self._config.pluginmanager.get_plugin("terminalreporter"):
            for line in lines:
                terminal.write_line(line)

    def _write(self, path: Path, results: SessionResults) -> None:
        from agent_testkit.evals.analysis import analyse
        from agent_testkit.report.page import write_report
        from agent_testkit.report.page_data import AnalysedSuite

        results.graphs = coverage.collected(self._config)
        results.evals = evals.collected(self._config)
        clean = session_from(publishable(results.model_dump()))
        if path.suffix.lower() == ".json":
            write_whole(path, clean.model_dump_json(indent=2).encode())
        else:
            write_report(path, clean, [AnalysedSuite(each, analyse(each)) for each in clean.evals])


def _project_name(config: pytest.Config) -> str:
    """A checkout's folder is often just `src` or `build`, so its declared name comes first."""
    declared = None
    if config.inipath and config.inipath.name == "pyproject.toml":
        declared = tomllib.loads(config.inipath.read_text("utf-8")).get("project", {}).get("name")
    return str(declared or config.rootpath.name)


def _test(reports: list[_Report]) -> RecordedTest | None:
    """One test from the reports of its phases, or None if it never came to a result."""
    decided = [(outcome, report) for report in reports if (outcome := _outcome(report))]
    if not decided:
        return None
    decided.sort(key=lambda pair: get_args(Outcome).index(pair[0]))
    outcome, decisive = decided[0]
    failures = [_failure(report) for _, report in decided if report.longrepr]
    message = failures[0][0] if failures else ""
    if outcome in ("xfailed", "xpassed"):
        message = decisive.wasxfail or message
    runs = _attached(reports, "agent_runs")
    cassette, *_ = _attached(reports, "agent_cassette") or [{}]
    # A subtest's time is part of its test's.
    timed = [report for report in reports if not isinstance(report, pytest.SubtestReport)]
    return RecordedTest(
        id=decisive.nodeid,
        level=_level(reports),
        outcome=outcome,
        seconds=sum(getattr(report, "duration", 0) for report in timed),
        message=message,
        details="\n\n".join(details for _, details in failures if details),
        cassette=cassette.get("path"),
        mismatch=cassette.get("mismatch"),
        traffic=_traffic(cassette, _attached(reports, "agent_eval")),
        runs=sum(phase["count"] for phase in runs),
        transcripts=[run for phase in runs for run in phase["transcripts"]][-KEPT_RUNS:],
    )


def _attached(reports: list[_Report], name: str) -> list[Any]:
    return [value for report in reports if (value := getattr(report, name, None))]


def _failure(report: _Report) -> tuple[str, str]:
    """A crashed worker or a file that was not collected leaves nothing attached."""
    return getattr(report, "agent_runs", {}).get("failure") or failure_of(report)


def _outcome(report: _Report) -> Outcome | None:
    expected_to_fail = hasattr(report, "wasxfail")
    if report.failed:
        return "error" if report.when in ("collect", "setup", "teardown") else "failed"
    if isinstance(report, pytest.SubtestReport):
        return None
    if report.skipped:
        return "xfailed" if expected_to_fail else "skipped"
    if report.passed and report.when == "call":
        return "xpassed" if expected_to_fail else "passed"
    return None


def _level(reports: list[_Report]) -> Level:
    """From the nearest folder that is named for a level, or else from what the test used."""
    levels: dict[str, Level] = {"unit": "unit", "graph": "graph", "e2e": "e2e"}
    for folder in PurePosixPath(reports[0].nodeid.partition("::")[0]).parents:
        if folder.name in levels:
            return levels[folder.name]
    runs = _attached(reports, "agent_runs")
    keywords = getattr(reports[0], "keywords", ())
    # A suite's gate is reported by the controller, so it never ran as a test.
    if _attached(reports, "agent_eval") or (not runs and "eval" in keywords):
        return "eval"
    if _attached(reports, "agent_cassette") or any(phase["real_model"] for phase in runs):
        return "e2e"
    if _attached(reports, "agent_scripted") or any(phase["count"] for phase in runs):
        return "graph"
    return "unit"


def _traffic(cassette: dict[str, Any], eval_cases: list[Any]) -> Traffic | None:
    if eval_cases:
        return Traffic.of_samples([Sample(**sample) for sample in eval_cases[-1]["samples"]])
    if not cassette:
        return None
    return Traffic(
        replayed=cassette["replayed"],
        tokens_saved=cassette["input_tokens"] + cassette["output_tokens"],
        seconds_saved=cassette["seconds_saved"],
        usd_saved=cassette["usd_saved"] if cassette["replayed"] else 0,
        live=cassette["live"],
        tokens_spent=cassette["live_tokens"],
        usd_spent=cassette["usd_spent"] if cassette["live"] else 0,
    )
