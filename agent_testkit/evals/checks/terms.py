"""What a check is, what it is given, and what it finds."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import orjson

from agent_testkit.results.evals import CheckResult

Messages = list[dict[str, str]]
RubricPrompt = Messages


class BadCheck(ValueError):
    """A check that is written wrongly. `path` leads to the fault within it.

    `lacking` is true when the check is right for promptfoo, and needs a feature that we lack.
    `got` is the part of the value that was refused, where it is one part.
    """

    def __init__(
        self, message: str, *path: str | int, lacking: bool = False, got: Any = None
    ) -> None:
        super().__init__(message)
        self.path = path
        self.lacking = lacking
        self.got = got

    def under(self, *path: str | int) -> BadCheck:
        return BadCheck(str(self), *path, *self.path, lacking=self.lacking)


class CheckError(Exception):
    """A check reached no verdict, which is neither a pass nor a failure.

    `raw` is the judge's reply, if there was one.
    """

    def __init__(self, message: str, raw: str | None = None) -> None:
        super().__init__(message)
        self.raw = raw


@dataclass(slots=True)
class Subject:
    """What is checked. `run` is a `Run`, or one for each turn of a conversation."""

    output: Any
    vars: Mapping[str, Any] = field(default_factory=dict)
    prompt: Any = None
    seconds: float | None = None
    cost: float | None = None
    run: Any = None
    metadata: Mapping[str, Any] = field(default_factory=dict)

    @property
    def text(self) -> str:
        if self.output is None:
            why = ": the run ended with no AI message and no `output`" if self.runs else ""
            raise CheckError(f"There is no output to check{why}")
        return as_text(self.output)

    @property
    def runs(self) -> list[Any]:
        if self.run is None:
            return []
        return list(self.run) if isinstance(self.run, list | tuple) else [self.run]


@dataclass(frozen=True, slots=True)
class JudgeReply:
    text: str
    finish_reason: str | None = None


@dataclass(frozen=True, slots=True)
class Graders:
    """The models that checks may ask. The first argument of each is the check's `provider`."""

    judge: Callable[[Any, Messages], Awaitable[JudgeReply]] | None = None
    embed: Callable[[Any, list[str]], Awaitable[list[list[float]]]] | None = None
    rubric_prompt: RubricPrompt | None = None


@dataclass(slots=True)
class Finding:
    """A verdict before `not-` is applied, so `reason` states a fact and takes no side.

    `score` is from 0 to 1, and is left out by a check that only says yes or no.
    """

    holds: bool
    reason: str
    score: float | None = None
    raw: str | None = None
    parts: Sequence[CheckResult] = ()


Test = Callable[[Subject, Graders], Finding | Awaitable[Finding]]
Transform = Callable[[Subject], Awaitable[Any]]


@dataclass(slots=True)
class Check:
    """One item of an `assert` list, checked and ready to run. `spec` is the item as written.

    `test` is None where the value is a template, and so is not known before the case is.
    `needs` pairs "judge" or "embed" with a provider. A `pure` check runs no Python of the
    user's and asks no model.
    """

    type: str
    spec: Mapping[str, Any]
    base: Path
    value: Any = None
    threshold: float | None = None
    weight: float = 1.0
    metric: str | None = None
    provider: Any = None
    transform: Transform | None = None
    checks: tuple[Check, ...] = ()
    test: Test | None = None
    needs: tuple[tuple[str, Any], ...] = ()
    pure: bool = True

    @property
    def name(self) -> str:
        """The type without its `not-`."""
        return self.type.removeprefix("not-")

    @property
    def label(self) -> str:
        return label(self.type, self.spec.get("value", self.threshold))


def label(kind: str, value: Any) -> str:
    if value is None:
        return kind
    return f"{kind}: {shorten(getattr(value, '__name__', None) or as_text(value, str))}"


def shorten(text: str, width: int = 80) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def _fields(value: Any) -> Any:
    if hasattr(value, "model_dump"):
        return value.model_dump(mode="json", by_alias=True)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError


def as_text(value: Any, convert: Callable[[Any], Any] = _fields) -> str:
    """Text as it is, and data as JSON. A placeholder never stands in for an unknown object."""
    if isinstance(value, str):
        return value
    try:
        return orjson.dumps(value, convert, orjson.OPT_NON_STR_KEYS).decode()
    except TypeError as error:
        raise CheckError(f"Expected text or JSON-like data. {error}") from None
