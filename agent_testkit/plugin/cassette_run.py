"""Give each marked test its cassette, and let no mismatch pass."""

import os
import shlex
from collections.abc import Generator, Iterator
from contextlib import ExitStack, nullcontext, suppress
from typing import Any

import pytest

from agent_testkit.cassette import budget, keys, session
from agent_testkit.cassette.errors import CassetteFileError, CassetteMismatch
from agent_testkit.cassette.intercept import dispatch
from agent_testkit.cassette.session import Cassette
from agent_testkit.plugin import cassette_alarm, cassette_files
from agent_testkit.plugin.cassette_summary import Summary, traffic
from agent_testkit.plugin.cassettes import selects_live
from agent_testkit.recording import run_modes, use_cassette
from agent_testkit.settings import SettingsError, find_project, test_roots

_ADVICE = (
    "Use ScriptedModel, mark the test @pytest.mark.cassette to record it, or mark it "
    "@pytest.mark.live. A fixture wider than one test needs its own `with use_cassette(path):`."
)


class CassetteRun:
    """A pytest plugin, registered where a project has our table or a test has a cassette."""

    def __init__(self, config: pytest.Config, has_table: bool) -> None:
        try:
            self.project = find_project(str(config.rootpath))
        except SettingsError as error:
            raise pytest.UsageError(str(error)) from None
        self.summary = Summary(self.project)
        self._options = config.known_args_namespace
        self._marked: Cassette | None = None
        self._closed: list[Cassette] = []
        self._succeeded = False
        self._in_body = False
        self._alarm = cassette_alarm.Alarm()
        self._rule: dispatch.NoCassette | None = None
        stack = ExitStack()
        config.add_cleanup(stack.close)
        session.close_listeners.append(self._closed.append)
        stack.callback(session.close_listeners.pop)
        replaying = self.mode() == "none"
        if not replaying and "PYTEST_XDIST_WORKER" not in os.environ:
            stack.enter_context(budget.shared_ledger())
        if has_table:
            self._rule = dispatch.NoCassette(_ADVICE, self.project, replaying)
            if replaying and not selects_live(self._options.markexpr):
                stack.enter_context(keys.placeholder_keys())
        run_modes.append(self.mode())
        stack.callback(run_modes.pop)
        test_roots.append(str(config.rootpath))
        stack.callback(test_roots.pop)
        dispatch.rules.append(self._rule)
        stack.callback(dispatch.rules.pop)

    def mode(self, marked: str | None = None) -> str:
        if getattr(self._options, "disable_recording", False):
            return "off"
        given = getattr(self._options, "record_mode", None)
        return str(given or marked or self.project.settings.record_mode)

    def claim(self, item: pytest.Item) -> None:
        self.summary.claimed.add(str(cassette_files.path_of(item, self.project)))

    def open(self, request: pytest.FixtureRequest) -> Iterator[Cassette]:
        item = request.node
        options: dict[str, Any] = {}
        for marker in reversed(list(item.iter_markers("cassette"))):
            if marker.args:
                pytest.fail("The cassette marker takes settings by name only.", pytrace=False)
            options |= marker.kwargs
        bind = dict(options.pop("bind", {}))
        if "tmp_path" in request.fixturenames:
            bind["tmp_path"] = request.getfixturevalue("tmp_path")
        test = shlex.quote(f"{os.path.relpath(item.path)}::{item.nodeid.partition('::')[2]}")
        try:
            settings = self.project.settings.updated(options, "@pytest.mark.cassette")
            options["record_mode"] = self.mode(settings.record_mode)
            cassette = use_cassette(
                cassette_files.path_of(item, self.project, settings.cassette_dir),
                bind=bind,
                rerecord=settings.record_command.replace("{test}", test),
                project=self.project,
                basetemp=item.config.option.basetemp,
                **options,
            ).__enter__()
        except (SettingsError, CassetteFileError) as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        self._marked = cassette
        yield cassette
        cassette.close()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, object, object]:
        live, marker = item.get_closest_marker("live"), item.get_closest_marker("cassette")
        records = marker and self.mode(marker.kwargs.get("record_mode")) != "none"
        dispatch.rules.append(None if live or item.get_closest_marker("vcr") else self._rule)
        try:
            with keys.real_keys_only() if live or records else nullcontext():
                return (yield)
        finally:
            dispatch.rules.pop()

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None]:
        # Here, because a plugin that reruns a test does so inside one protocol.
        self._closed.clear()
        self._succeeded = not item.config.getoption("setuponly", False)
        with self._alarm.armed():
            return (yield)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self) -> Generator[None]:
        self._in_body = True
        try:
            with self._alarm.armed():
                return (yield)
        finally:
            self._in_body = False

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_teardown(self) -> Generator[None]:
        with self._alarm.armed():
            return (yield)

    def pytest_enter_pdb(self) -> None:
        self._alarm.cancel()

    @pytest.hookimpl(wrapper=True)
    def pytest_fixture_setup(
        self, fixturedef: pytest.FixtureDef[object], request: pytest.FixtureRequest
    ) -> Generator[None, object, object]:
        """pytest remembers only an `Exception` for the later tests that share a fixture."""
        try:
            return (yield)
        except CassetteMismatch as error:
            key = fixturedef.cache_key(request)  # type: ignore[arg-type]
            fixturedef.cached_result = None, key, (error, None)
            raise

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if self._in_body:  # A subtest's report. The test goes on, and is judged at its end.
            self._succeeded &= not report.failed
            return report
        cassette = self._marked
        # An expected failure is a result, and is recorded; a skipped or failed test is cut short.
        expected = hasattr(report, "wasxfail") and call.when == "call"
        self._succeeded &= report.passed or (expected and (not cassette or cassette.was_served))
        if report.skipped:
            self.claim(item)
        raised = (self._rule and self._rule.failure) or (cassette and cassette.failure)
        if failure := self._failure(call):
            self._succeeded = False
            _fail(report, failure, item, swallowed=failure is raised and call.excinfo is None)
        if cassette:
            cassette.in_teardown = call.when != "setup"
        if call.when == "teardown":
            if cassette:
                self._finish(cassette)
            # Only for a summary, since looking up prices costs more than a replay.
            if self._closed and (
                item.config.option.agent_report or item.config.option.agent_pyramid
            ):
                report.agent_cassette = traffic(self._closed, cassette)  # type: ignore[attr-defined]
            for closed in self._closed:
                self.summary.claimed.add(str(closed.path))
                if closed is not cassette and (closed.cut_short or closed.saw_failure):
                    self.summary.note(closed)
        return report

    def _failure(self, call: pytest.CallInfo[None]) -> BaseException | None:
        """A mismatch that this phase of the test has to answer for."""
        cassette, rule = self._marked, self._rule
        if rule and (failure := rule.failure):
            rule.failure = None
            return failure
        if cassette and call.when != "setup" and not self._reported(cassette):
            try:
                if self._succeeded or cassette.failure:
                    cassette.verify()
            except CassetteMismatch as mismatch:
                return mismatch
        raised = call.excinfo.value if call.excinfo else None
        return raised if isinstance(raised, CassetteMismatch) else None

    def _reported(self, cassette: Cassette) -> bool:
        return cassette.failure is not None and getattr(cassette.failure, "reported", False)

    def _finish(self, cassette: Cassette) -> None:
        self._marked = None
        cassette.save(self._succeeded)
        self.summary.note(cassette)

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> Generator[None]:
        try:
            return (yield)
        finally:
            if self._marked:  # The run was interrupted inside a test.
                self._succeeded = False
                with suppress(ValueError):
                    self._finish(self._marked)
            self.summary.finish(session)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        self.summary.write(terminalreporter)


def _fail(
    report: pytest.TestReport,
    failure: BaseException,
    item: pytest.Item,
    swallowed: bool,
) -> None:
    """Show the mismatch alone: the frames between a test and its HTTP client explain nothing."""
    failure.reported = True  # type: ignore[attr-defined]
    note = "\n(The code under test caught this error and went on.)" * swallowed
    if getattr(getattr(item, "obj", None), "is_hypothesis_test", False):
        note += (
            "\n(Hypothesis varies its examples between runs. Use parametrize, or ScriptedModel.)"
        )
    report.outcome = "failed"
    report.longrepr = f"{type(failure).__name__}: {failure}{note}"
    report.__dict__.pop("wasxfail", None)
