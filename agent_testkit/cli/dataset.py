"""`agent-testkit dataset`: grow a data set from failures, recordings and factors."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agent_testkit.cli.refusals import refusals

if TYPE_CHECKING:
    from agent_testkit.evals.improve.datasets import Addition

app = typer.Typer(help="Add cases to a data set.", no_args_is_help=True)

Dataset = Annotated[
    Path, typer.Argument(help="A CSV, TSV, YAML, JSON or JSONL file of tests. It may be new.")
]
AddColumns = Annotated[
    bool, typer.Option("--add-columns", help="Let a table gain the columns that it lacks.")
]


@app.command()
def add(
    source: Annotated[Path, typer.Argument(help="Results from `eval --output`, or a cassette.")],
    dataset: Dataset,
    case: Annotated[
        str | None,
        typer.Option(help="Take the cases that hold this text, in place of all that failed."),
    ] = None,
    expect: Annotated[
        list[str] | None,
        typer.Option(help="A check, such as 'contains: Paris', in place of the case's own."),
    ] = None,
    var: Annotated[
        str | None, typer.Option(help="The variable that gets a cassette's user message.")
    ] = None,
    conversation: Annotated[
        bool, typer.Option("--conversation", help="A cassette's user messages are one case.")
    ] = False,
    fill: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="The text for a cassette's @{NAME}."),
    ] = None,
    add_columns: AddColumns = False,
) -> None:
    """Add the failed cases of an eval, or a recorded run, as regression cases."""
    from agent_testkit.evals.checks import parse_expected
    from agent_testkit.evals.improve import datasets, regressions
    from agent_testkit.results.evals import load_results

    with refusals():
        if source.suffix.lower() == ".json":
            if var or conversation or fill:
                raise ValueError("--var, --conversation and --fill are only for a cassette")
            tests = regressions.failed_cases(load_results(source), dataset.parent, case)
        else:
            name = var or datasets.only_variable(dataset)
            if not all("=" in pair for pair in fill or ()):
                raise ValueError("--fill takes NAME=VALUE")
            values = dict(pair.split("=", 1) for pair in fill or ())
            run = regressions.recorded_run(
                source, name, case, conversation=conversation, values=values
            )
            tests = [run]
        checks = [parse_expected(cell, dataset.parent) for cell in expect or ()]
        if None in checks:
            raise ValueError("--expect is blank")
        if checks:
            tests = [{**test, "assert": [dict(c.spec) for c in checks if c]} for test in tests]
        addition = datasets.add_tests(dataset, tests, add_columns=add_columns)
    if not tests:
        typer.echo(f"No case failed a check in {source}. Pick any other case with --case.")
        return
    _tell(addition, dataset)
    if expect and addition.duplicates:
        typer.echo("A case that is already there keeps its own checks: --expect was not applied.")
    if bare := sum(not test.keys() & {"assert", "consistency"} for test in addition.added):
        typer.echo(f"{bare} with no check of its own. Without one in defaultTest, it is unchecked.")


@app.command()
def generate(
    factors: Annotated[Path, typer.Argument(help="A YAML or JSON file of factors and levels.")],
    dataset: Dataset,
    provider: Annotated[str | None, typer.Option(help="The model that writes each input.")] = None,
    record_mode: Annotated[
        str | None, typer.Option(help="As for `eval`: new_episodes, or none when CI is set.")
    ] = None,
    plan: Annotated[
        bool, typer.Option("--plan", help="List the combinations, and call no model.")
    ] = False,
    add_columns: AddColumns = False,
) -> None:
    """Have a model write a case for each of a few combinations that cover every pair of levels."""
    from agent_testkit.evals.improve.generation import generate, load_design

    with refusals():
        design = load_design(factors)
        typer.echo(f"{len(design.rows)} combinations cover every pair of levels.")
        if plan:
            for row in design.rows:
                typer.echo("  " + ", ".join(f"{name}: {level}" for name, level in row.items()))
            return
        addition = generate(
            design, dataset, provider=provider, record_mode=record_mode, add_columns=add_columns
        )
    _tell(addition, dataset)
    texts = Counter(test["vars"][design.variable] for test in addition.added)
    if texts:
        typer.echo("They are marked as model-written. Read them before you rely on them.")
    if repeats := texts.total() - len(texts):
        typer.echo(f"In {repeats} of them, the model repeated the text of another.")


def _tell(addition: Addition, dataset: Path) -> None:
    added, known = len(addition.added), len(addition.duplicates)
    already = f" Already there: {known}." if known else ""
    typer.echo(f"Added {added} case{'' if added == 1 else 's'} to {dataset}.{already}")
