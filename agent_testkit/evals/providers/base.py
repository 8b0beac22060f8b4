"""What every provider has in common."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from tempfile import TemporaryDirectory
from typing import Any

from agent_testkit.cassette.observers import ServedCall
from agent_testkit.cassette.prices import price
from agent_testkit.evals.patience import patiently
from agent_testkit.evals.prompts import Rendered, as_messages
from agent_testkit.evals.sources import Place
from agent_testkit.results.evals import as_text, total

NO_VARS: Mapping[str, Any] = {}


class ProviderError(Exception):
    """A provider gave no usable answer."""


@dataclass(slots=True)
class Reply:
    """An answer. A figure that is not known is None.

    `runs` are an agent's, one a turn. If it broke off they are still wanted, beside its `error`.
    """

    output: Any
    finish_reason: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    seconds: float | None = None
    metadata: dict[str, Any] = field(default_factory=dict)
    runs: Sequence[Any] = ()
    workspace: TemporaryDirectory[str] | None = None
    error: BaseException | None = None

    @property
    def tokens(self) -> int:
        return (self.input_tokens or 0) + (self.output_tokens or 0)

    def measure(self, served: Sequence[ServedCall], started: float) -> None:
        """Fill in what is unknown from the model calls that were made since `started`."""
        replayed = sum(call.seconds for call in served if call.replayed)
        if self.seconds is None:
            self.seconds = time.perf_counter() - started + replayed
        if served and self.input_tokens is None:
            self.input_tokens = total([call.input_tokens for call in served])
            self.output_tokens = total([call.output_tokens for call in served])
        if served and self.cost is None:
            self.cost = total(
                [price(c.model, c.input_tokens, c.output_tokens, c.cached_tokens) for c in served]
            )


def summed(replies: Sequence[Reply]) -> Reply:
    """The last answer of a conversation, with the figures of all its turns."""
    last = replies[-1]
    for name in ("input_tokens", "output_tokens", "cost", "seconds"):
        setattr(last, name, total([getattr(reply, name) for reply in replies]))
    return last


class Provider:
    """Answers prompts. It opens no cassette: its caller does."""

    pure = False
    """Whether it is known to make no request, so that it needs no cassette."""
    missing_key: str | None = None
    """The variable that it would need for a live call, if that is unset. See `prepare`."""

    def __init__(self, id: str, config: dict[str, Any], place: Place) -> None:
        self.id, self.config, self.place = id, config, place
        self.transform: Any = None

    def __repr__(self) -> str:
        return f"<provider {self.id}>"

    def prepare(self) -> None:
        """Import and build what calls need. Loading a suite does not, to stay quick."""

    async def call(self, prompt: Rendered, vars: Mapping[str, Any] = NO_VARS) -> Reply:
        raise ProviderError(f"{self.id} does not answer prompts")

    async def embed(self, texts: list[str]) -> list[list[float]]:
        raise ProviderError(f"{self.id} is not an embedding model")

    def embedder(self) -> Provider | None:
        """The embedding model that goes with this judge, if it has one."""
        return None

    async def converse(
        self, prompt: Rendered, turns: Sequence[str], vars: Mapping[str, Any], timeout: float | None
    ) -> Reply:
        """The answer after the prompt and each later turn, within time limits, with back-off."""
        replies = [await patiently(lambda: self.call(prompt, vars), timeout)]
        for turn in turns:
            answer = {"role": "assistant", "content": as_text(replies[-1].output)}
            prompt = [*as_messages(prompt), answer, {"role": "user", "content": turn}]
            replies.append(await patiently(lambda: self.call(prompt, vars), timeout))  # noqa: B023
        return summed(replies)


class Echo(Provider):
    """Answers with the prompt."""

    pure = True

    async def call(self, prompt: Rendered, vars: Mapping[str, Any] = NO_VARS) -> Reply:
        return Reply(as_text(prompt), None, 0, 0, 0.0, 0.0)

    async def converse(
        self, prompt: Rendered, turns: Sequence[str], vars: Mapping[str, Any], timeout: float | None
    ) -> Reply:
        return await self.call(turns[-1] if turns else prompt)
