"""`agent-testkit report`: turn saved results into the HTML page."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent_testkit.cli.refusals import refusals

if TYPE_CHECKING:
    from agent_testkit.results.analysis import Rating
    from agent_testkit.results.evals import EvalResults
    from agent_testkit.results.session import SessionResults


def command(
    results: Annotated[
        Path,
        typer.Argument(help="JSON from `agent-testkit eval --output` or `pytest --agent-report`."),
    ],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The page. By default, beside RESULTS.")
    ] = None,
    baseline: Annotated[Path | None, typer.Option(help="Earlier results to compare with.")] = None,
    ratings: Annotated[Path | None, typer.Option(help="Ratings saved from a report.")] = None,
) -> None:
    """Write results as one HTML page that needs no server and no network."""
    from agent_testkit.evals.analysis import analyse
    from agent_testkit.report.page import write_report
    from agent_testkit.report.page_data import AnalysedSuite

    if output and output.suffix.lower() not in (".html", ".htm"):
        raise typer.BadParameter(f"{output} does not end in .html", param_hint="--output")
    with refusals():
        session, evals = _load(results)
        earlier = _baselines(evals, baseline) if baseline else [None] * len(evals)
        rated = _ratings(evals, ratings) if ratings else [[]] * len(evals)
        suites = [
            AnalysedSuite(now, analyse(now, baseline=before, ratings=given or None), given)
            for now, before, given in zip(evals, earlier, rated, strict=True)
        ]
        page = output or results.with_suffix(".html")
        write_report(page, session, suites)
    typer.echo(f"Report: {page.absolute()}")


def _load(path: Path) -> tuple[SessionResults | None, list[EvalResults]]:
    from agent_testkit.cassette.scrub import scrub
    from agent_testkit.results.evals import read_json, results_from
    from agent_testkit.results.session import FORMAT, session_from

    data = scrub(read_json(path))
    if isinstance(data, dict) and data.get("format") == FORMAT:
        session = session_from(data, str(path))
        return session, session.evals
    return None, [results_from(data, str(path))]


def _baselines(evals: list[EvalResults], path: Path) -> list[EvalResults | None]:
    """The earlier run of each suite. One suite on each side is a pair, even if it was renamed."""
    earlier = _load(path)[1]
    if len(evals) == len(earlier) == 1:
        return [earlier[0]]
    by_name = {results.suite: results for results in earlier}
    if not any(results.suite in by_name for results in evals):
        raise ValueError(f"{path} has no eval suite in common with these results")
    return [by_name.get(results.suite) for results in evals]


def _ratings(evals: list[EvalResults], path: Path) -> list[list[Rating]]:
    """The file's ratings for the suite that they are of, and none for the others."""
    from agent_testkit.cassette.scrub import scrubber
    from agent_testkit.evals.analysis import load_ratings
    from agent_testkit.results.analysis import Rating

    scrub = scrubber()
    given = [Rating(**scrub(asdict(rating))) for rating in load_ratings(path)]
    rated = {(rating.case, rating.prompt, rating.provider) for rating in given}
    shared = [len(rated & {(s.case, s.prompt, s.provider) for s in e.samples}) for e in evals]
    if not any(shared):
        raise ValueError(f"{path} rates no case of these results")
    return [given if number == max(shared) else [] for number in shared]
