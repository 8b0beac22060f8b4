"""Have a model write text. The requests run as a suite, for its cassettes, back-off and pace."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_testkit.evals.cases import Case
from agent_testkit.evals.endings import is_cut_short
from agent_testkit.evals.graders import GraderPool
from agent_testkit.evals.names import fingerprint
from agent_testkit.evals.prompts import Prompt, Rendered
from agent_testkit.evals.providers import Provider, ProviderError, Reply
from agent_testkit.evals.providers.base import NO_VARS
from agent_testkit.evals.runner import run_suite
from agent_testkit.evals.suite import Suite
from agent_testkit.results.evals import EvalResults, as_text

_CUT_SHORT = "its answer is blank, or stopped at the token limit. Raise max_tokens in its config."


class CallFailed(ValueError):
    """The work cannot go on, because a model gave no usable answer."""


class CutShort(CallFailed):
    """The model answered, but not in full."""


def run_recorded(suite: Suite, record_mode: str | None) -> EvalResults:
    """Run a suite, and stop at a stale recording, which says nothing about any prompt."""
    results = run_suite(suite, record_mode=record_mode)
    if stale := next((sample for sample in results.samples if sample.mismatch), None):
        raise CallFailed(stale.reason)
    return results


class _Whole(Provider):
    """A provider whose answers are whole, or else errors."""

    def __init__(self, inner: Provider) -> None:
        super().__init__(inner.id, inner.config, inner.place)
        self.inner, self.pure, self.missing_key = inner, inner.pure, inner.missing_key

    def prepare(self) -> None:
        self.inner.prepare()

    async def call(self, prompt: Rendered, vars: Mapping[str, Any] = NO_VARS) -> Reply:
        reply = await self.inner.call(prompt)
        if is_cut_short(reply.finish_reason) or not as_text(reply.output or "").strip():
            raise ProviderError(_CUT_SHORT)
        return reply


@dataclass(frozen=True)
class Writer:
    """Each request has its own cassette. `command` records again, for a mismatch to show."""

    provider: Provider
    cassettes: Path
    command: str
    record_mode: str | None
    concurrency: int = 1

    def write(self, requests: Sequence[str]) -> list[str]:
        place = self.provider.place
        suite = Suite(
            place.path,
            self.cassettes,
            (Prompt("request", "{{request}}"),),
            (_Whole(self.provider),),
            tuple(Case(fingerprint([text]), {"request": text}, (), place) for text in requests),
            GraderPool(),
            concurrency=self.concurrency,
            rerecord=self.command,
        )
        samples = run_recorded(suite, self.record_mode).samples
        if failed := next((sample for sample in samples if sample.outcome == "error"), None):
            kind = CutShort if failed.reason == _CUT_SHORT else CallFailed
            raise kind(f"{self.provider.id} could not write: {failed.reason}")
        return [sample.text.strip() for sample in samples]
