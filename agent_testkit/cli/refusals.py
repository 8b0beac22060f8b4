"""How a command ends when its input is bad."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from agent_testkit.extras import MissingExtra


@contextmanager
def refusals() -> Iterator[None]:
    """Print the cause, with no traceback and no secret, and exit 1."""
    try:
        yield
    except (ValueError, OSError, MissingExtra) as error:
        from agent_testkit.evals.scrubbing import scrubbed_message

        typer.echo(scrubbed_message(error), err=True)
        raise typer.Exit(1) from None
