"""The `agent-testkit` command: one module a subcommand, each importing its work late."""

from importlib import import_module
from typing import Annotated

import typer

COMMANDS = ("init", "eval", "compare", "report", "dataset", "optimize", "cassette")


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"agent-testkit {version('agent-testkit')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """The options that come before a command."""


def build() -> typer.Typer:
    app = typer.Typer(
        help="Test and evaluate LLM agents.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        callback=_options,
    )
    for name in COMMANDS:
        module = import_module(f"{__name__}.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name)
        else:
            app.command(name)(module.command)
    return app


def main() -> None:
    build()()
