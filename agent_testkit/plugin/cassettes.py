"""The `cassette` and `live` markers. The work is in `cassette_run`, loaded only where needed."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from agent_testkit.cassette.session import Cassette
    from agent_testkit.plugin.cassette_run import CassetteRun

_RUN = "agent-testkit-cassettes"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("agent-testkit").addoption(
        "--prune-cassettes",
        action="store_true",
        help="After a full and passing run, delete the cassettes that no test uses.",
    )


def record_mode(config: pytest.Config) -> str:
    """The mode of this run, from the command line or else from the settings."""
    return _run(config).mode()


def _run(config: pytest.Config) -> CassetteRun:
    run: CassetteRun | None = config.pluginmanager.get_plugin(_RUN)
    if run is None:
        from agent_testkit.plugin import cassette_run

        run = cassette_run.CassetteRun(config, _has_table(config))
        config.pluginmanager.register(run, _RUN)
    return run


def _has_table(config: pytest.Config) -> bool:
    for folder in (config.rootpath, *config.rootpath.parents):
        if (file := folder / "pyproject.toml").is_file():
            text = file.read_text("utf-8-sig", "replace")
            with suppress(ValueError):  # pytest reports a broken file itself.
                return "agent-testkit" in text and "agent-testkit" in tomllib.loads(text).get(
                    "tool", {}
                )
            break
    return False


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    # Before any conftest.py, which may build a model or make a UUID on import.
    if _has_table(early_config):
        _run(early_config)


def pytest_configure(config: pytest.Config) -> None:
    for marker in (
        "cassette(**settings): record this test's HTTP traffic once, then replay it strictly.",
        "live: talks to the real model; runs only when selected, as with -m live.",
    ):
        config.addinivalue_line("markers", marker)


def pytest_itemcollected(item: pytest.Item) -> None:
    _claim(item)


def _claim(item: pytest.Item) -> None:
    if item.get_closest_marker("cassette") or "cassette" in getattr(item, "fixturenames", ()):
        _run(item.config).claim(item)


def pytest_deselected(items: Sequence[pytest.Item]) -> None:
    for item in items:
        _claim(item)


def pytest_collection_finish(session: pytest.Session) -> None:
    # Again, because a conftest.py may have added markers since.
    for item in session.items:
        _claim(item)
        if item.get_closest_marker("live") and not _is_selected(item):
            reason = "talks to the real model; select it with -m live"
            item.add_marker(pytest.mark.skip(reason=reason))


def _is_selected(item: pytest.Item) -> bool:
    named = (argument.partition("::")[2] for argument in item.config.args)
    by_id = any(item.nodeid.partition("::")[2] == name or item.name == name for name in named)
    return by_id or selects_live(item.config.option.markexpr)


def selects_live(marker_expression: str) -> bool:
    return re.search(r"(?<!not )\blive\b", marker_expression) is not None


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node: Any) -> None:
    if found := getattr(node, "workeroutput", {}).get(_RUN):
        _run(node.config).summary.add(found)


@pytest.fixture(autouse=True)
def _agent_cassette(request: pytest.FixtureRequest) -> Iterator[Cassette | None]:
    """Open for the test's own fixtures too, but not for those that outlive it."""
    if request.node.get_closest_marker("cassette") or "cassette" in request.fixturenames:
        yield from _run(request.config).open(request)
    else:
        yield None


@pytest.fixture
def cassette(_agent_cassette: Cassette | None) -> Cassette:
    """The test's cassette, as with the marker: `cassette.bind(order=...)`, `cassette.requests`."""
    if _agent_cassette is None:
        pytest.fail("To look the cassette up late, mark the test @pytest.mark.cassette.")
    return _agent_cassette
