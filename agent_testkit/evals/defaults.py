"""What the pytest plugin tells the runner. Every pytest run loads this, so it stays light."""

from collections.abc import Callable

pytest_modes: list[Callable[[], str | None]] = [lambda: None]
"""The record modes of the pytest runs under way, so that a suite run in a test follows the last."""
