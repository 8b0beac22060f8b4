import pytest

from agent_testkit.evals.analysis import analyse
from agent_testkit.report.page import write_report
from agent_testkit.report.page_data import AnalysedSuite
from tests.kit.report.chromium import PROGRAM, chromium


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright keeps an event loop running, which async tests would meet."""
    if PROGRAM is None:
        pytest.skip("needs chromium on PATH")
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser):
    """A tab that fails its test on a script error, a refused load or a request for another file."""
    problems, requested = [], set()
    with browser.new_context(viewport={"width": 1200, "height": 800}, offline=True) as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: problems.append(error.stack))
        tab.on("console", lambda message: problems.append(message.text))
        tab.on("request", lambda request: requested.add(request.url))
        yield tab
    assert problems == []
    assert [url for url in requested if not url.startswith(("file:", "blob:"))] == []


@pytest.fixture
def visit(page, tmp_path):
    """Write the report of a pytest run or of an eval, and open one of its views."""

    def visit(view="overview", *, session=None, evals=None, baseline=None, ratings=None):
        suites = [
            AnalysedSuite(each, analyse(each, baseline, ratings), ratings or ())
            for each in (session.evals if session else [evals])
        ]
        path = tmp_path / "report.html"
        write_report(path, session, suites)
        page.goto("about:blank")
        page.goto(f"{path.as_uri()}#{view}")
        return page

    return visit
