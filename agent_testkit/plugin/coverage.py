"""`pytest --agent-cov`: which nodes, edges and tools the tests exercised."""

from argparse import ArgumentTypeError
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from agent_testkit.results.runs import GraphCoverage

_NAME = "agent-coverage"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("agent-testkit")
    group.addoption(
        "--agent-cov",
        action="store_true",
        help="report the graphs' nodes, edges and tools that the tests exercised",
    )
    group.addoption(
        "--agent-cov-fail-under",
        type=_percentage,
        metavar="N",
        help="fail if less than N percent of them were exercised",
    )
    group.addoption(
        "--agent-cov-mermaid",
        metavar="PATH",
        help="write the graphs as Mermaid with the misses marked (.md gives a Markdown page)",
    )


def _percentage(text: str) -> float:
    try:
        if 0 <= (number := float(text.removesuffix("%"))) <= 100:
            return number
    except ValueError:
        pass
    raise ArgumentTypeError(f"{text!r} is not a number from 0 to 100")


def pytest_configure(config: pytest.Config) -> None:
    if _asked_for(config) or getattr(config.option, "agent_report", None):
        enable(config)


def enable(config: pytest.Config) -> None:
    """Measure coverage in this run, for a feature that shows it in its own way."""
    if not config.pluginmanager.has_plugin(_NAME):
        config.pluginmanager.register(_Coverage(config), _NAME)


def collected(config: pytest.Config) -> list[GraphCoverage]:
    """The coverage so far, merged across xdist workers. Empty if it is not measured."""
    plugin = config.pluginmanager.get_plugin(_NAME)
    return plugin.meter.tally.results() if isinstance(plugin, _Coverage) else []


def _asked_for(config: pytest.Config) -> bool:
    option = config.option
    threshold = option.agent_cov_fail_under is not None
    return bool(option.agent_cov or option.agent_cov_mermaid or threshold)


class _Coverage:
    def __init__(self, config: pytest.Config) -> None:
        from agent_testkit.tracing.coverage import Meter

        self.config = config
        self.notes: list[tuple[str, bool]] = []
        self.meter = Meter()
        config.add_cleanup(self.meter.start())

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        if counts := getattr(node, "workeroutput", {}).get(_NAME):
            self.meter.tally.merge(counts)

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if hasattr(self.config, "workeroutput"):
            self.config.workeroutput[_NAME] = self.meter.tally.dumps()
        elif not self.config.option.collectonly:
            graphs = collected(self.config)
            self._export(graphs)
            self._judge(graphs)
            if session.exitstatus == pytest.ExitCode.OK and any(bad for _, bad in self.notes):
                session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        from agent_testkit.tracing.coverage import table

        if _asked_for(self.config) and not self.config.option.collectonly:
            terminalreporter.section("agent coverage")
            for line in table(collected(self.config)):
                terminalreporter.write_line(line)
            for note, bad in self.notes:
                terminalreporter.write_line(note, red=bad)

    def _export(self, graphs: list[GraphCoverage]) -> None:
        from agent_testkit.tracing.coverage import mermaid

        if not (name := self.config.option.agent_cov_mermaid):
            return
        path = self.config.invocation_params.dir / Path(name).expanduser()
        text = f"```mermaid\n{mermaid(graphs)}```\n" if path.suffix == ".md" else mermaid(graphs)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        except OSError as error:
            self.notes.append((f"FAIL: cannot write {name}: {error.strerror}", True))
        else:
            self.notes.append((f"Mermaid diagram written to {name}", False))

    def _judge(self, graphs: list[GraphCoverage]) -> None:
        from agent_testkit.results.runs import percent_covered
        from agent_testkit.tracing.coverage import percent_text

        floor, reached = self.config.option.agent_cov_fail_under, percent_covered(graphs)
        if floor is not None and reached < floor:
            note = (
                f"FAIL: agent coverage of {percent_text(reached)} is under the required {floor:g}%"
            )
            self.notes.append((note, True))
