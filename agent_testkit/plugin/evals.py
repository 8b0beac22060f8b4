"""Collect eval suites: `*.eval.yaml`, and any other suite that the command line names."""

import re
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from agent_testkit.results.evals import EvalResults

_SUITE_KEY = re.compile(rb'^(\xef\xbb\xbf)?(\s*")?(prompts|providers)"?\s*:', re.MULTILINE)


class Tally:
    """Gathers each case's result from its report, wherever it ran, and then judges the gates."""

    def __init__(self) -> None:
        self.suites: dict[str, dict[int, Any]] = {}
        self.files: dict[str, tuple[str, int]] = {}
        """The node id and the number of cases of each suite."""
        self.items: dict[str, list[str]] = {}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if data := getattr(report, "agent_eval", None):
            suite, position, size = report.agent_eval_position
            self.files[suite] = report.nodeid.partition("::")[0], size
            self.suites.setdefault(suite, {})[position] = data
            self.items.setdefault(suite, []).append(report.nodeid)

    def results(self, suite: str) -> EvalResults:
        from agent_testkit.results.evals import results_from

        parts = [data for _, data in sorted(self.suites[suite].items())]
        lists = {
            key: [item for part in parts for item in part[key]] for key in ("cases", "samples")
        }
        return results_from(parts[0] | lists | {"seconds": sum(part["seconds"] for part in parts)})

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        result = yield
        for suite, parts in sorted(self.suites.items()):
            first = next(iter(parts.values()))
            if first["gate"] or first["expected_failure"]:
                from agent_testkit.plugin.eval_items import report_gate

                report_gate(session, self.results(suite), *self.files[suite], self.items[suite])
        return result


_TALLY = pytest.StashKey[Tally]()


def collected(config: pytest.Config) -> list[EvalResults]:
    """The results of each suite that ran, from all workers."""
    tally = config.stash.get(_TALLY, Tally())
    return [tally.results(suite) for suite in sorted(tally.suites)]


def pytest_configure(config: pytest.Config) -> None:
    from agent_testkit.evals.defaults import pytest_modes
    from agent_testkit.plugin import cassettes

    config.addinivalue_line("markers", "eval: a case of an eval suite")
    pytest_modes.append(lambda: cassettes.record_mode(config))
    config.add_cleanup(lambda: pytest_modes.__delitem__(-1))
    if not hasattr(config, "workerinput"):
        config.stash[_TALLY] = Tally()
        config.pluginmanager.register(config.stash[_TALLY], "agent-testkit-evals")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name.endswith((".eval.yaml", ".eval.yml")) or (
        file_path.suffix in (".yaml", ".yml", ".json")
        and parent.session.isinitpath(file_path)
        and _SUITE_KEY.search(file_path.read_bytes())  # Other plugins collect YAML too.
    ):
        from agent_testkit.plugin.eval_items import SuiteFile

        return SuiteFile.from_parent(parent, path=file_path)
    return None
