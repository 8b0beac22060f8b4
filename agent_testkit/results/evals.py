"""The results of an eval, as plain data, and the JSON file that holds them."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import fsum
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import orjson

if TYPE_CHECKING:  # It needs pydantic, whose import takes longer than a small eval.
    from agent_testkit.results.runs import Transcript

VERSION = 1
Outcome = Literal["passed", "failed", "error", "unchecked"]
OUTCOMES: tuple[Outcome, ...] = ("passed", "failed", "error", "unchecked")


class BadResults(ValueError):
    """A file that does not hold eval results that this version can read."""


@dataclass(slots=True)
class CheckResult:
    """One check on one output. `raw` is a judge's reply; `parts` are criteria or nested checks."""

    type: str
    outcome: Outcome
    score: float | None = None
    reason: str = ""
    label: str = ""
    weight: float = 1.0
    metric: str | None = None
    raw: str | None = None
    parts: list[CheckResult] = field(default_factory=list)


@dataclass(slots=True)
class PromptInfo:
    """`id` is unique in the suite and fit to show. `template` is text or a list of messages."""

    id: str
    template: Any = ""


@dataclass(slots=True)
class CaseInfo:
    """`id` comes from the case's own variables, so it survives reordering and edits to checks.

    `asserts` and `settings` (threshold, options) are the test's own, as written, and `default_vars`
    names what defaultTest gave it. A robustness variant names the case that it varies, and a
    test that is written twice the one that it copies.
    """

    id: str
    description: str = ""
    vars: dict[str, Any] = field(default_factory=dict)
    metadata: dict[str, Any] = field(default_factory=dict)
    source: str = ""
    turns: list[str] = field(default_factory=list)
    asserts: list[Any] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    default_vars: list[str] = field(default_factory=list)
    variant_of: str | None = None
    variant: str | None = None
    copy_of: str | None = None

    @property
    def label(self) -> str:
        """The description, or else the case's own variables."""
        values = [str(value) for name, value in self.vars.items() if name not in self.default_vars]
        return self.description or ", ".join(values + self.turns) or self.id


@dataclass(slots=True)
class Sample:
    """One case under one prompt and provider (all by id), at one repeat, counted from 0.

    Tokens, cost and seconds are the provider's when it really answered, without the judge's.
    The `live_` and `replayed_` figures are of all calls, with those of judges and embeddings.
    `score` is None for an error or an unchecked sample. An agent has a transcript for each turn.
    """

    case: str
    prompt: str
    provider: str
    repeat: int = 0
    outcome: Outcome = "unchecked"
    score: float | None = None
    reason: str = ""
    rendered: Any = None
    output: Any = None
    checks: list[CheckResult] = field(default_factory=list)
    metrics: dict[str, float] = field(default_factory=dict)
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    seconds: float | None = None
    judge_tokens: int = 0
    live_calls: int = 0
    live_tokens: int = 0
    live_cost: float | None = 0.0
    replayed_calls: int = 0
    replayed_tokens: int = 0
    replayed_cost: float | None = 0.0
    replayed_seconds: float = 0.0
    mismatch: bool = False
    transcripts: list[Transcript] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The output as text: structured output is written as JSON."""
        return "" if self.output is None else as_text(self.output)


@dataclass(slots=True)
class EvalResults:
    """A run of a suite. Samples are ordered by case, prompt, provider and repeat.

    results = run_suite("sentiment.eval.yaml")
    assert results.ok, results.verdict
    """

    suite: str
    description: str = ""
    prompts: list[PromptInfo] = field(default_factory=list)
    providers: list[str] = field(default_factory=list)
    cases: list[CaseInfo] = field(default_factory=list)
    samples: list[Sample] = field(default_factory=list)
    gate: float | None = None
    expected_failure: str | None = None
    seconds: float = 0.0
    interrupted: bool = False
    version: int = VERSION

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(sample.outcome for sample in self.samples)

    @property
    def pass_rate(self) -> float:
        """Errors and unchecked samples count against it. A case's repeats together weigh one."""
        cells = groupby(self.samples, attrgetter("case", "prompt", "provider"))
        passes = ([sample.outcome == "passed" for sample in cell] for _, cell in cells)
        rates = [sum(cell) / len(cell) for cell in passes]
        return fsum(rates) / len(rates) if rates else 0.0

    @property
    def columns(self) -> dict[tuple[str, str], list[Sample]]:
        """The samples of each prompt and provider."""
        columns: dict[tuple[str, str], list[Sample]] = {
            (prompt.id, provider): [] for prompt in self.prompts for provider in self.providers
        }
        for sample in self.samples:
            columns[sample.prompt, sample.provider].append(sample)
        return {key: samples for key, samples in columns.items() if samples}

    @property
    def ok(self) -> bool:
        """Whether the suite passed. `verdict` says why."""
        return self._decide()[0]

    @property
    def verdict(self) -> str:
        return self._decide()[1]

    def _decide(self) -> tuple[bool, str]:
        counts = self.counts
        tally = ", ".join(f"{counts[name]} {name}" for name in OUTCOMES if counts[name])
        if self.interrupted:
            return False, f"Interrupted after {tally or 'no results'}"
        if any(sample.mismatch for sample in self.samples):
            return False, f"{tally}: a recording is missing or out of date"
        if counts["unchecked"] == len(self.samples):
            return False, f"{tally or 'No results'}: nothing was checked"
        if self.gate is None:
            return not (counts["failed"] or counts["error"]), tally
        met = (exact := self.pass_rate) >= self.gate - 1e-12
        rate = int(exact * 1000 + 1e-9) / 10  # Rounded down, so a miss never looks level.
        word = "meets" if met else "misses"
        return met, f"{tally}: {rate:g}% {word} the gate of {self.gate * 100:g}%"

    def save(self, path: str | os.PathLike[str]) -> None:
        write_whole(Path(path), as_json(self, indent=True))


def total(figures: Sequence[Any]) -> Any:
    """The sum, which is unknown if any part is."""
    return None if None in figures else sum(figures)


def as_text(value: Any) -> str:
    """Text as it is, and anything else as JSON."""
    return value if isinstance(value, str) else as_json(value).decode()


def as_json(value: Any, *, indent: bool = False) -> bytes:
    """Plain data, dataclasses and pydantic models as JSON, and any other object as its text."""
    option = orjson.OPT_NON_STR_KEYS | (orjson.OPT_INDENT_2 if indent else 0)
    return orjson.dumps(value, default=_encode, option=option)


def _encode(value: Any) -> Any:
    return value.model_dump(mode="json") if hasattr(value, "model_dump") else str(value)


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step, so that an interruption leaves the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def results_from(data: Any, name: str = "the data") -> EvalResults:
    """Build results from the plain data of a results file."""
    from pydantic import TypeAdapter, ValidationError

    from agent_testkit.results.runs import Transcript  # noqa: F401 (TypeAdapter looks it up here)

    if not isinstance(data, dict) or not isinstance(data.get("version"), int):
        raise BadResults(f"{name} does not hold the results of `agent-testkit eval`")
    if data["version"] > VERSION:
        raise BadResults(
            f"{name} has format version {data['version']}, and this agent-testkit reads up to "
            f"{VERSION}. Upgrade agent-testkit."
        )
    try:
        results = TypeAdapter(EvalResults).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        raise BadResults(f"{name} is not a results file: {place}: {first['msg']}") from None
    listed = {
        "case": {case.id for case in results.cases},
        "prompt": {prompt.id for prompt in results.prompts},
        "provider": set(results.providers),
    }
    for kind, ids in listed.items():
        if strays := {getattr(sample, kind) for sample in results.samples} - ids:
            raise BadResults(f"{name} has a sample of the unlisted {kind} {min(strays)!r}")
    return results


def read_json(path: str | os.PathLike[str]) -> Any:
    try:
        return orjson.loads(Path(path).read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadResults(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise BadResults(f"{path} is not JSON: {error}") from None


def load_results(path: str | os.PathLike[str]) -> EvalResults:
    """Read a file that `--output results.json` or `EvalResults.save` wrote."""
    return results_from(read_json(path), str(path))
