"""Tell whoever is listening about each model call that a cassette answers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ServedCall:
    """One model call. `seconds` is what the provider took when it really answered."""

    model: str | None
    input_tokens: int | None
    output_tokens: int | None
    cached_tokens: int
    seconds: float
    replayed: bool
    embedding: bool = False


Observer = Callable[[ServedCall], None]
observers: ContextVar[tuple[Observer, ...]] = ContextVar("observers", default=())


@contextmanager
def observe(observer: Observer) -> Iterator[None]:
    """Call `observer` for each model call of this block, in the thread or task that made it."""
    token = observers.set((*observers.get(), observer))
    try:
        yield
    finally:
        observers.reset(token)
