"""An eval suite as pytest items: one for each case, and a last result for the suite's gate."""

import os
import re
from collections.abc import Generator, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import orjson
import pytest

from agent_testkit.cassette.scrub import scrubber
from agent_testkit.evals.runner import run_suite
from agent_testkit.evals.scrubbing import scrubbed_message
from agent_testkit.evals.sources import BadSuite
from agent_testkit.evals.suite import Suite, load_suite
from agent_testkit.report.eval_text import explain
from agent_testkit.results.evals import EvalResults, as_json


class SuiteFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            suite = load_suite(self.path)
        except BadSuite as error:
            raise self.CollectError(scrubbed_message(error)) from None
        if not any(case.consistency or any(c.weight for c in case.checks) for case in suite.cases):
            raise self.CollectError(f"{self.path.name}: no case has a check, so none can pass")
        plugins = self.config.pluginmanager
        if not plugins.is_registered(_Attach):
            plugins.register(_Attach, "agent-testkit-eval-reports")
        scrub = scrubber()
        for position, case in enumerate(suite.cases):
            words = re.sub(r"\W+", "-", scrub(case.info().label[:500]))[:60].strip("-") or "case"
            name = f"{words}[{case.id}]"
            nodeid = f"{self.nodeid}::{name}"  # Or `--lf` does not match a name with brackets.
            yield CaseItem.from_parent(
                self, name=name, nodeid=nodeid, suite=suite, position=position
            )


class CaseItem(pytest.Item):
    """One case, under every prompt, provider and repeat."""

    def __init__(self, *, suite: Suite, position: int, **node: Any) -> None:
        super().__init__(**node)
        self.suite, self.position, self.case = suite, position, suite.cases[position]
        self.results: EvalResults | None = None
        self.add_marker("eval")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name

    def runtest(self) -> None:
        suite = self.suite
        try:
            self.results = run_suite(replace(suite, cases=(self.case,)))
        except BadSuite as error:
            raise pytest.fail.Exception(scrubbed_message(error), pytrace=False) from None
        samples = self.results.samples
        bad = [sample for sample in samples if sample.outcome in ("failed", "error")]
        if not bad:
            if any(sample.outcome == "unchecked" for sample in samples):
                pytest.skip("unchecked: the case has no check")
            return
        # A stale recording says nothing of quality, so no gate and no expectation excuses it.
        if (suite.gate or suite.expected_failure) and not any(each.mismatch for each in bad):
            reason = " ".join(bad[0].reason.split())[:200]
            pytest.xfail(f"{bad[0].outcome}, left to the suite's gate: {reason}")
        details = "\n\n".join(map(explain, bad))
        headline = bad[0].reason.partition("\n")[0][:200]
        pytest.fail(f"{headline}\n\n{self.case.place}\n{details}", pytrace=False)


class _Attach:
    """Puts a case's results on its report as plain data, which xdist carries to the controller."""

    @staticmethod
    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        item: pytest.Item,
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, CaseItem) and item.results:
            # A file outside the root folder has an empty node id, so its path names the suite.
            suite = os.path.relpath(item.path, item.config.rootpath)
            vars(report).update(
                agent_eval=orjson.loads(as_json(item.results)),
                agent_eval_position=(suite, item.position, len(item.suite.cases)),
            )
            item.results = None
        return report


def _judge(results: EvalResults, size: int) -> tuple[str, str]:
    """passed, failed or xfailed, and why. A part of a suite is held to the gate of the whole."""
    whole = len(results.cases) == size
    why = results.verdict + ("" if whole else f" ({len(results.cases)} of {size} cases ran)")
    if not results.expected_failure:
        return "passed" if results.ok else "failed", why
    if results.ok:
        strict = f"{why}, yet the suite is marked as an expected failure. Remove expectedFailure."
        return ("failed", strict) if whole else ("passed", why)
    hopeful = [replace(s, outcome="passed") if s.outcome == "error" else s for s in results.samples]
    if replace(results, samples=hopeful).ok or any(sample.mismatch for sample in results.samples):
        return "failed", f"{why}. An expected failure does not cover errors."
    return "xfailed", f"{results.expected_failure} ({why})"


def report_gate(
    session: pytest.Session, results: EvalResults, suite: str, size: int, items: list[str]
) -> None:
    """Report the gate as a test. No collected item could be it: workers see only their cases."""
    verdict, why = _judge(results, size)
    nodeid, location = f"{suite}::gate", (suite, 0, "gate")
    setup, call, teardown = (
        pytest.TestReport(nodeid, location, {"eval": 1}, "passed", None, when)
        for when in ("setup", "call", "teardown")
    )
    if verdict == "failed":
        bad = [sample for sample in results.samples if sample.outcome in ("failed", "error")]
        call.outcome, call.longrepr = "failed", "\n\n".join([why, *map(explain, bad[:10])])
    elif verdict == "xfailed":
        call.outcome, call.longrepr, call.wasxfail = "skipped", why, why
    else:
        call.sections.append(("gate", why))
    session.testscollected += 1
    hook = session.config.hook
    hook.pytest_runtest_logstart(nodeid=nodeid, location=location)
    for report in (setup, call, teardown):
        hook.pytest_runtest_logreport(report=report)
    hook.pytest_runtest_logfinish(nodeid=nodeid, location=location)
    # `--lf` cannot select a gate, so it alone is told that the cases behind one failed.
    if call.failed and (memory := session.config.pluginmanager.get_plugin("lfplugin")):
        for item in items:
            report = pytest.TestReport(item, location, {}, "failed", None, "call")
            memory.pytest_runtest_logreport(report)
