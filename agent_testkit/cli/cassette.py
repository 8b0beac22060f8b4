"""`agent-testkit cassette`: import, show and check cassette files."""

import os
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from agent_testkit.cli.refusals import refusals

app = typer.Typer(help="Import, show and check cassettes.", no_args_is_help=True)
_LONGEST_TEXT = 600


def _say(text: str, err: bool = False) -> None:
    from agent_testkit.report.eval_text import harmless

    typer.echo(harmless(text, len(text)).encode(errors="backslashreplace").decode(), err=err)


@app.command("import")
def import_(
    source: Annotated[Path, typer.Argument(help="A file or folder of vcrpy or cassetter.")],
    dest: Annotated[Path, typer.Argument(help="A folder, or for one file a .yaml name.")],
) -> None:
    """Convert cassettes, scrubbing them. No file is changed or overwritten."""
    from agent_testkit.cassette.scrub import scrubber
    from agent_testkit.cassette.upkeep.importing import import_all
    from agent_testkit.plugin.cassette_files import file_name
    from agent_testkit.settings import find_project

    counts: Counter[str] = Counter()
    with refusals():
        scrub = scrubber()
        for outcome in import_all(source, dest, find_project(os.getcwd()), file_name):
            counts[outcome.kind] += 1
            _say(scrub(outcome.message), err=outcome.kind == "failed")
        if not counts.total() - counts["skipped"]:
            raise ValueError(f"{source} holds nothing to import.")
    _say(", ".join(f"{count} {kind}" for kind, count in counts.items() if count) + ".")
    if counts["failed"]:
        raise typer.Exit(1)


@app.command()
def show(
    files: Annotated[list[Path], typer.Argument(help="Cassette files.")],
    full: Annotated[bool, typer.Option("--full", help="Do not shorten long texts.")] = False,
) -> None:
    """Print a transcript, with tokens, cost and latency."""
    from agent_testkit.cassette.upkeep.showing import transcript

    with refusals():
        _say("\n\n".join(transcript(file, None if full else _LONGEST_TEXT) for file in files))


@app.command()
def check(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders. By default the whole project.")
    ] = None,
    max_age: Annotated[
        int | None, typer.Option(min=0, metavar="DAYS", help="Fail on an older recording.")
    ] = None,
) -> None:
    """Find secrets, damage and age. Exits 1 on a problem; other YAML files are skipped."""
    from agent_testkit.cassette.scrub import scrubber
    from agent_testkit.cassette.upkeep import checking
    from agent_testkit.settings import find_project

    with refusals():
        project, scrub = find_project(os.getcwd()), scrubber()
        paths = paths or [Path(os.path.relpath(project.root))]
        found = checking.check(paths, project.settings, max_age)
    for problem in found.problems:
        _say(scrub(problem))
    if found.old:
        age, oldest = max(found.old)
        _say(
            f"Over a year old: {len(found.old)}. The oldest is {oldest}, at {age} days. "
            f"--max-age {checking.OLD_AFTER_DAYS} lists them."
        )
    _say(
        f"Cassettes checked: {found.checked}. Problems: {len(found.problems)}. "
        f"Other files skipped: {found.skipped}."
    )
    if found.problems:
        raise typer.Exit(1)
