"""`agent-testkit compare`: the statistics of stored results."""

from pathlib import Path
from typing import Annotated

import typer

from agent_testkit.cli.refusals import refusals


def command(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="[BASELINE] RESULTS", help="JSON files from `eval --output`."),
    ],
    ratings: Annotated[
        Path | None, typer.Option(help="Ratings saved from the report, to check the judge with.")
    ] = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(help="Exit 100 on a regression: case, quality, tokens, cost, latency or any."),
    ] = None,
    tolerance: Annotated[
        float, typer.Option(help="The share by which tokens, cost and latency may rise.")
    ] = 0.1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the analysis as JSON.")] = False,
) -> None:
    """Compare the prompts and providers of a stored run, or a run with an earlier one."""
    from agent_testkit.evals.analysis import Gate, analyse, load_ratings
    from agent_testkit.report.analysis import describe
    from agent_testkit.results.evals import as_text, load_results

    with refusals():
        if len(files) > 2:
            raise ValueError("Give one results file, or two: the baseline, then the newer run")
        if fail_on and len(files) == 1:
            raise ValueError("--fail-on needs two files: the baseline, then the newer run")
        gate = Gate.parse(fail_on, tolerance)
        *earlier, results = map(load_results, files)
        rated = load_ratings(ratings) if ratings else None
    analysis = analyse(results, earlier[0] if earlier else None, rated)
    typer.echo(as_text(analysis) if as_json else describe(results, analysis) or results.verdict)
    problems = gate.failures(analysis)
    if fail_on and results.interrupted:
        problems.append(f"{files[-1]} is of a run that was interrupted")
    for problem in problems:
        typer.echo(f"Failed: {problem}", err=True)
    if problems:
        raise typer.Exit(100)
