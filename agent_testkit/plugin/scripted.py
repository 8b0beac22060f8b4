"""Fail a test whose script has turns left over, or whose agent swallowed a script error."""

import sys
import sysconfig
from collections.abc import Generator
from inspect import unwrap
from traceback import walk_tb
from types import TracebackType
from typing import TYPE_CHECKING, Any

import pytest

from agent_testkit import events

if TYPE_CHECKING:
    from agent_testkit.scripted.script import Script

_SEEN = pytest.StashKey["dict[Script, None]"]()
_SHARED = pytest.StashKey["set[Script]"]()


def _listening(item: pytest.Item) -> Generator[None, Any, Any]:
    __tracebackhide__ = True
    seen = item.stash.setdefault(_SEEN, {})
    with events.scripts.listen(seen.setdefault, exclusive=True):
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: pytest.Item) -> Generator[None, Any, Any]:
    __tracebackhide__ = True
    return (yield from _listening(item))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None, Any, Any]:
    __tracebackhide__ = True
    result = yield from _listening(item)
    shared = item.config.stash.get(_SHARED, set())
    for script in item.stash[_SEEN] | _given_as_parameters(item):
        _check_errors(script, item)
        if script not in shared:
            _check_leftovers(script)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_fixture_setup(request: pytest.FixtureRequest) -> Generator[None, Any, Any]:
    """The script of a wider fixture serves several tests, and is due when the fixture ends."""
    __tracebackhide__ = True
    if request.scope == "function":
        return (yield)
    made: dict[Script, None] = {}
    with events.scripts.listen(made.setdefault):
        result = yield
    if made:
        shared = request.config.stash.setdefault(_SHARED, set())

        def check() -> None:
            shared.difference_update(made)
            for script in made:
                _check_leftovers(script)

        shared.update(made)
        request.addfinalizer(check)
    return result


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, Any, Any]:
    if (
        call.excinfo
        and item.stash.get(_SEEN, None)
        and not item.config.getoption("fulltrace", False)
    ):
        _drop_library_frames(call.excinfo)
    report = yield
    if report.when == "teardown" and item.stash.get(_SEEN, None):
        report.agent_scripted = True
        del item.stash[_SEEN]  # Items live to the end of the session, and scripts hold prompts.
    return report


def _drop_library_frames(failure: pytest.ExceptionInfo[BaseException]) -> None:
    """A script error says all there is to say, and LangGraph's many frames would bury it."""
    from agent_testkit.scripted.errors import ScriptError

    if failure.errisinstance(ScriptError):
        libraries = tuple(sysconfig.get_path(name) for name in ("stdlib", "purelib"))
        own = None  # A new chain, because pytest undoes a filter when it cuts to the test's frame.
        for frame, line in reversed(list(walk_tb(failure.tb))):
            if not frame.f_code.co_filename.startswith(libraries):
                own = TracebackType(own, frame, -1, line)
        if own:
            failure.traceback = type(failure.traceback)(own)


def _given_as_parameters(item: pytest.Item) -> dict[Script, None]:
    """These were made during collection, so one that the agent never calls goes unheard."""
    module = sys.modules.get("agent_testkit.scripted.model")
    values = item.callspec.params.values() if module and hasattr(item, "callspec") else ()
    return {each.script: None for each in values if module and type(each) is module.ScriptedModel}


def _check_errors(script: Script, item: pytest.Item) -> None:
    __tracebackhide__ = True
    errors, script.errors = script.errors, []
    function = getattr(item, "function", len)
    function = getattr(getattr(function, "hypothesis", None), "inner_test", function)
    test_code = getattr(unwrap(function), "__code__", None)
    for error in errors if script.watched else ():
        # A traceback starts at the frame that caught it. The test may, with `pytest.raises`.
        if error.__traceback__ is None or error.__traceback__.tb_frame.f_code is not test_code:
            pytest.fail(f"The agent swallowed {type(error).__name__}: {error}", pytrace=False)


def _check_leftovers(script: Script) -> None:
    __tracebackhide__ = True
    if script.watched and (problem := script.leftover_problem()):
        pytest.fail(problem, pytrace=False)
