"""Tell a fixture's `with use_cassette(...): yield` how its test went: it sees no exception."""

import sys
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from agent_testkit.cassette.session import Cassette

_wider: list[Cassette] = []
"""Those that were open before this test, and so serve others too."""


def _open() -> list[Cassette]:
    routing = sys.modules.get("agent_testkit.cassette.intercept.routing")
    return [job.cassette for job in routing.open_jobs] if routing else []


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup() -> None:
    _wider[:] = _open()
    for cassette in _wider:
        cassette.cut_short = False


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    for cassette in _open():
        cassette.saw_failure |= report.failed
        as_expected = hasattr(report, "wasxfail") and report.when == "call" and cassette.was_served
        goes_on = isinstance(report, pytest.SubtestReport)
        if not (report.passed or as_expected or goes_on or cassette in _wider):
            cassette.cut_short = True


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item: pytest.Item) -> None:
    if item.config.getoption("setuponly", False):
        pytest_keyboard_interrupt()


def pytest_keyboard_interrupt() -> None:
    for cassette in _open():
        cassette.cut_short = True
