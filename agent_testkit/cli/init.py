"""`agent-testkit init`: the settings table and a starter pyramid."""

from pathlib import Path
from typing import Annotated

import typer

_STARTER = Path(__file__).parents[1] / "starter"
_TEST = Path("tests", "test_starter_agent.py")


def command(
    folder: Annotated[Path, typer.Argument(help="The project's root.", file_okay=False)] = Path(),
) -> None:
    """Add the settings table and a starter test pyramid. Overwrites nothing."""
    try:
        cassette_dir = _add_table(folder / "pyproject.toml")
        # A recording belongs to our test, and not to a file of the user's with the same name.
        if _add(_STARTER / _TEST, folder / _TEST):
            recordings = _TEST.with_suffix("")
            for source in (_STARTER / "cassettes" / recordings).glob("*.yaml"):
                _add(source, folder / cassette_dir / recordings / source.name)
    except (OSError, ValueError) as error:
        typer.echo(f"Error: {error}", err=True)
        raise typer.Exit(1) from None
    typer.echo(f"Now run: pytest {folder / _TEST} --agent-pyramid")


def _add_table(file: Path) -> str:
    """Returns the project's folder for cassettes."""
    import tomllib

    before = file.read_bytes() if file.exists() else b""
    table = (_STARTER / file.name).read_text()
    try:
        text = before.decode("utf-8-sig")
        present = tomllib.loads(text).get("tool", {}).get("agent-testkit")
        if present is None:
            addition = ("" if not text else "\n" if text.endswith("\n") else "\n\n") + table
            tomllib.loads(text + addition)
    except ValueError as error:
        raise ValueError(f"cannot add [tool.agent-testkit] to {file}: {error}") from None
    if present is not None:
        typer.echo(f"kept    {file}")
        return str(present.get("cassette_dir", "cassettes"))
    file.parent.mkdir(parents=True, exist_ok=True)
    with file.open("a", encoding="utf-8", newline="\r\n" if "\r\n" in text else "\n") as out:
        out.write(addition)
    typer.echo(f"{'added to' if before else 'created'} {file}")
    return "cassettes"


def _add(source: Path, target: Path) -> bool:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with target.open("xb") as file:
            file.write(source.read_bytes())
    except FileExistsError:
        typer.echo(f"kept    {target}")
        return False
    typer.echo(f"created {target}")
    return True
