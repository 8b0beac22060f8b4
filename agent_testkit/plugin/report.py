"""`--agent-pyramid`, `--agent-report`, and transcripts in the rows of pytest-html."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("agent-testkit")
    group.addoption(
        "--agent-pyramid",
        action="store_true",
        help="End with tests and time per level, and what replay saved.",
    )
    group.addoption(
        "--agent-report",
        metavar="PATH",
        help="Write the run as one HTML page, or as data if PATH ends in .json.",
    )


def pytest_configure(config: pytest.Config) -> None:
    path = config.getoption("agent_report")
    if path is not None and not path.lower().endswith((".html", ".htm", ".json")):
        raise pytest.UsageError(f"--agent-report needs a path ending in .html or .json: {path!r}")
    summarise = path or config.getoption("agent_pyramid")
    rows = config.pluginmanager.has_plugin("html") and config.getoption("htmlpath", None)
    if config.getoption("collectonly") or not (summarise or rows):
        return

    from agent_testkit.plugin.report_runs import RunCollector
    from agent_testkit.plugin.report_session import SessionReporter

    config.pluginmanager.register(RunCollector(transcripts=bool(path), html_rows=bool(rows)))
    if summarise and not hasattr(config, "workerinput"):
        config.pluginmanager.register(SessionReporter(config))
