"""A pytest run as plain data, and the JSON file that holds it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, get_args

from pydantic import BaseModel, ValidationError

from agent_testkit.results.evals import BadResults, EvalResults, Sample, results_from, total
from agent_testkit.results.runs import GraphCoverage, Transcript

FORMAT = "agent-testkit-session"
VERSION = 1

Level = Literal["unit", "graph", "e2e", "eval"]
Outcome = Literal["failed", "error", "xpassed", "xfailed", "skipped", "passed"]
"""From the worst to the best."""


class Traffic(BaseModel):
    """Model calls: what the replayed ones saved, and what the live ones spent.

    A cost is None if any call behind it has no known price.
    """

    replayed: int = 0
    tokens_saved: int = 0
    seconds_saved: float = 0.0
    usd_saved: float | None = 0.0
    live: int = 0
    tokens_spent: int = 0
    usd_spent: float | None = 0.0

    @classmethod
    def total(cls, parts: Iterable[Traffic]) -> Traffic:
        rows = [vars(part) for part in parts]
        return cls(**{name: total([row[name] for row in rows]) for name in cls.model_fields})

    @classmethod
    def of_samples(cls, samples: Sequence[Sample]) -> Traffic:
        """An eval's calls, with those of its judges."""
        return cls(
            replayed=sum(sample.replayed_calls for sample in samples),
            tokens_saved=sum(sample.replayed_tokens for sample in samples),
            seconds_saved=sum(sample.replayed_seconds for sample in samples),
            usd_saved=total([sample.replayed_cost for sample in samples]),
            live=sum(sample.live_calls for sample in samples),
            tokens_spent=sum(sample.live_tokens for sample in samples),
            usd_spent=total([sample.live_cost for sample in samples]),
        )


class RecordedTest(BaseModel):
    """One test, or a file that could not be collected.

    `message` is why it failed or was skipped, and `details` is pytest's whole account.
    `transcripts` are the last of its `runs` traced runs.
    """

    id: str
    level: Level
    outcome: Outcome
    seconds: float = 0.0
    message: str = ""
    details: str = ""
    cassette: str | None = None
    mismatch: str | None = None
    traffic: Traffic | None = None
    runs: int = 0
    transcripts: list[Transcript] = []


@dataclass(frozen=True)
class Tier:
    """One level of the pyramid."""

    level: Level
    tests: int
    counts: dict[Outcome, int]
    seconds: float


class SessionResults(BaseModel):
    """A pytest run. `exit_status` is pytest's own, so a missed coverage floor counts too."""

    format: str = FORMAT
    version: int = VERSION
    project: str = ""
    exit_status: int
    seconds: float = 0.0
    tests: list[RecordedTest] = []
    graphs: list[GraphCoverage] = []
    evals: list[EvalResults] = []

    @property
    def pyramid(self) -> list[Tier]:
        """From the top down. The three levels are always there, and evals if there are any."""
        tiers = []
        for level in reversed(get_args(Level)):
            tests = [test for test in self.tests if test.level == level]
            if tests or level != "eval":
                counts = dict(Counter(test.outcome for test in tests))
                tiers.append(Tier(level, len(tests), counts, sum(test.seconds for test in tests)))
        return tiers

    @property
    def traffic(self) -> Traffic:
        return Traffic.total(test.traffic for test in self.tests if test.traffic)


# An eval's sample names `Transcript` without importing it.
SessionResults.model_rebuild(_types_namespace={"Transcript": Transcript})


def session_from(data: dict[str, Any], name: str = "the data") -> SessionResults:
    """Build a run from the plain data of a file that `pytest --agent-report=run.json` wrote."""
    if isinstance(version := data.get("version"), int) and version > VERSION:
        raise BadResults(
            f"{name} is a pytest run in format version {version}, which is newer than this "
            "agent-testkit. Upgrade agent-testkit."
        )
    try:
        session = SessionResults.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        field = ".".join(map(str, problem["loc"]))
        raise BadResults(f"{name} is a damaged pytest run: {field}: {problem['msg']}") from None
    # An eval has a version of its own, and rules that go beyond its types.
    session.evals = [results_from(suite, name) for suite in data.get("evals", [])]
    return session
