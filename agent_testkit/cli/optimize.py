"""`agent-testkit optimize`: search for a better prompt, and test it on held-out cases."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from agent_testkit.cli.refusals import refusals


def command(
    suite: Annotated[Path, typer.Argument(help="The suite whose prompt is to be improved.")],
    budget: Annotated[int, typer.Option(help="The most calls, with the final test.")] = 200,
    prompt: Annotated[str | None, typer.Option(help="Which of the suite's prompts.")] = None,
    provider: Annotated[str | None, typer.Option(help="Which of the suite's providers.")] = None,
    rewriter: Annotated[
        str | None, typer.Option(help="The model that writes prompts. By default, the provider.")
    ] = None,
    test_share: Annotated[float, typer.Option(help="The share of the cases to hold out.")] = 0.4,
    seed: Annotated[int, typer.Option(help="Decides the split and the search.")] = 0,
    record_mode: Annotated[
        str | None, typer.Option(help="As for `eval`: new_episodes, or none when CI is set.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="A .json file for the held-out results, for `report`.")
    ] = None,
) -> None:
    """Improve a suite's prompt from the checks' feedback, and say whether the gain is real."""
    from agent_testkit.evals.analysis import analyse
    from agent_testkit.evals.improve.optimizer import optimize
    from agent_testkit.evals.sources import shown
    from agent_testkit.evals.suite import load_suite
    from agent_testkit.report.analysis import describe

    with refusals():
        if output and output.suffix.lower() != ".json":
            raise ValueError("--output takes a .json file. `agent-testkit report` makes it a page.")
        loaded = replace(load_suite(suite), outputs=(output,) if output else ())
        loaded.protect_inputs()
        found = optimize(
            loaded,
            budget=budget,
            prompt=prompt,
            provider=provider,
            rewriter=rewriter,
            test_share=test_share,
            seed=seed,
            record_mode=record_mode,
            tell=partial(typer.echo, err=True),
        )
        searched = {case.id for case in (*found.splits.train, *found.splits.validation)}
        typer.echo(
            f"Used {found.calls} of {budget} calls. Candidates tried: {len(found.candidates)}. "
            f"Rewrites unusable or unchanged: {found.refused}.\n"
            f"The search had {len(searched)} cases, and {len(found.splits.test)} were held out.\n"
        )
        if found.results:
            typer.echo(describe(found.results, analyse(found.results)) + "\n")
        if path := found.save():
            typer.echo(f"Wrote {shown(path)}")
        if output and found.results:
            found.results.save(output)
            typer.echo(f"Wrote {output}")
    typer.echo(found.verdict)
