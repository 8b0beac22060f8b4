"""The HTML report: one file that needs no server and no network."""

from base64 import b64encode
from collections.abc import Sequence
from datetime import datetime
from hashlib import sha256
from importlib.resources import files
from os import PathLike
from pathlib import Path

from jinja2 import Template

from agent_testkit.report.page_data import AnalysedSuite, page_data
from agent_testkit.results.analysis import Analysis
from agent_testkit.results.evals import EvalResults, as_json, write_whole
from agent_testkit.results.session import SessionResults

_ASSETS = files(__package__) / "assets"


def write_page(
    path: str | PathLike[str],
    *,
    evals: EvalResults,
    analysis: Analysis,
    problems: Sequence[str] = (),
) -> None:
    """Write the report of one eval. The caller has removed its secrets.

    `problems` are further reasons why the run failed, such as a regression from a baseline.

    write_page("report.html", evals=results, analysis=analyse(results))
    """
    write_report(path, None, [AnalysedSuite(evals, analysis, problems=problems)])


def write_report(
    path: str | PathLike[str], session: SessionResults | None, suites: Sequence[AnalysedSuite]
) -> None:
    """Write the report of a pytest run with its evals or, without a run, of one eval."""
    style = _joined("styles")
    script = f'"use strict";\n{_joined("scripts")}\nstart();\n'
    page = Template((_ASSETS / "page.html").read_text("utf-8"), autoescape=True).render(
        title=session.project if session else suites[0].title,
        written=datetime.now().astimezone(),
        style=style,
        script=script,
        # The browser runs this style and this script, and loads nothing, whatever the data holds.
        policy=f"default-src 'none'; style-src {_digest(style)}; script-src {_digest(script)}",
        # With no "<" in it, the data cannot close its element.
        data=as_json(page_data(session, suites)).decode().replace("<", "\\u003c"),
    )
    write_whole(Path(path), page.encode())


def _joined(folder: str) -> str:
    """The sources of one folder. A script may use another's names only inside its functions."""
    sources = sorted((_ASSETS / folder).iterdir(), key=lambda source: source.name)
    return "\n".join(s.read_text("utf-8") for s in sources if s.name.endswith((".css", ".js")))


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
