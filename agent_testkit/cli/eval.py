"""`agent-testkit eval`: run a suite."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from agent_testkit.cli.refusals import refusals

if TYPE_CHECKING:
    from agent_testkit.results.analysis import Analysis
    from agent_testkit.results.evals import EvalResults

FAILED, INTERRUPTED = 100, 130


def _print_schema(wanted: bool) -> None:
    if wanted:
        import json

        from agent_testkit.evals.schema import suite_schema

        typer.echo(json.dumps(suite_schema(), indent=2))
        raise typer.Exit


def command(
    path: Annotated[Path, Argument(metavar="SUITE", help="A suite in promptfoo's format.")],
    provider: Annotated[
        list[str] | None, Option("--provider", "-r", help="Run this in place of the suite's.")
    ] = None,
    grader: Annotated[
        list[str] | None, Option(help="The judge, or the embedding model, for every check.")
    ] = None,
    record_mode: Annotated[
        str | None,
        Option(
            help="none, once, new_episodes, rewrite, all or off. "
            "The default is new_episodes, or none when CI is set."
        ),
    ] = None,
    output: Annotated[
        list[Path] | None, Option("--output", "-o", help="Write .json, .csv, .xml or .html.")
    ] = None,
    repeat: Annotated[int | None, Option(min=1, max=10_000, help="Samples of each case.")] = None,
    concurrency: Annotated[
        int | None, Option("--max-concurrency", "-j", min=1, max=1000, help="Samples at once.")
    ] = None,
    gate: Annotated[str | None, Option(help="The pass rate to reach, such as 80%.")] = None,
    baseline: Annotated[Path | None, Option(help="Earlier results to compare with.")] = None,
    fail_on: Annotated[
        list[str] | None,
        Option(help="A regression that fails: case, quality, tokens, cost, latency or any."),
    ] = None,
    tolerance: Annotated[float, Option(help="The rise that --fail-on allows.")] = 0.1,
    rows: Annotated[int, Option(min=0, help="The most cases that the table shows.")] = 25,
    schema: Annotated[
        bool,
        Option("--schema", callback=_print_schema, is_eager=True, help="Print the JSON Schema."),
    ] = False,
) -> None:
    """Run an eval suite. Exits 0, 100 for a failure or an error, or 1 for a bad suite."""
    gc.set_threshold(100_000)  # A large suite is many small objects that all stay alive.
    from rich.console import Console

    from agent_testkit.evals.analysis import Gate, analyse
    from agent_testkit.evals.runner import Interrupted, run_suite
    from agent_testkit.evals.sources import shown
    from agent_testkit.evals.suite import check_output_path, load_suite, parse_gate
    from agent_testkit.report.analysis import describe
    from agent_testkit.report.eval_table import print_table, print_verdict
    from agent_testkit.results.evals import load_results

    with refusals():
        suite = load_suite(path, providers=provider or (), grader=grader)
        suite = replace(
            suite,
            repeat=repeat or suite.repeat,
            rerecord=f"{suite.rerecord} --repeat={repeat}" if repeat else suite.rerecord,
            concurrency=concurrency or suite.concurrency,
            gate=suite.gate if gate is None else parse_gate(gate),
            outputs=tuple(map(check_output_path, output)) if output else suite.outputs,
        )
        suite.protect_inputs()
        regressions = Gate.parse(fail_on, tolerance, has_baseline=baseline is not None)
        if fail_on and baseline and baseline.resolve() in map(Path.resolve, suite.outputs):
            raise ValueError(
                f"{baseline} is both the baseline and an output, so a regression would pass when "
                "run again: choose another output"
            )
        earlier = load_results(baseline) if baseline else None
        try:
            with _progress(suite.size, suite.show_progress) as advance:
                results = run_suite(suite, record_mode=record_mode, on_sample=advance)
        except Interrupted as stop:
            results = stop.results

    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    console = Console(highlight=False, markup=False, emoji=False)
    if results.interrupted:
        print_verdict(results, console)
        typer.echo("Finished calls are kept. Run the suite again to go on from here.")
        raise typer.Exit(INTERRUPTED)
    analysis = analyse(results, earlier)
    problems = regressions.failures(analysis)
    try:  # First, so that a closed pipe costs no file.
        with refusals():
            for file in suite.outputs:
                _write(file, results, analysis, problems)
    finally:
        print_table(results, console, rows)
        if statistics := describe(results, analysis):
            typer.echo(f"\n{statistics}")
        if orphans := suite.orphans():
            typer.echo("\nThese cassettes belong to no case, and can be deleted:")
            typer.echo("\n".join(f"  {shown(file)}" for file in orphans))
        print_verdict(results, console)
    for line in (*(f"FAIL {text}" for text in problems), *(f"Wrote {f}" for f in suite.outputs)):
        typer.echo(line)
    raise typer.Exit(0 if results.ok and not problems else FAILED)


@contextmanager
def _progress(total: int, wanted: bool) -> Iterator[Callable[[Any], None] | None]:
    if not (wanted and sys.stderr.isatty()):
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Evaluating", total=total)
        yield lambda sample: bar.advance(task)


def _write(path: Path, results: EvalResults, analysis: Analysis, problems: list[str]) -> None:
    if path.suffix.lower() == ".html":
        from agent_testkit.report.page import write_page

        write_page(path, evals=results, analysis=analysis, problems=problems)
    else:
        from agent_testkit.report.eval_files import write_results

        write_results(results, path, problems)
