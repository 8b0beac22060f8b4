"""Take one sample: fill in the prompt, ask the provider and grade the answer, in one cassette."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from agent_testkit.cassette.errors import CassetteMismatch
from agent_testkit.cassette.observers import ServedCall, observe
from agent_testkit.cassette.prices import price
from agent_testkit.evals import templates
from agent_testkit.evals.cases import Case
from agent_testkit.evals.checks import Graders, JudgeReply, Subject, grade
from agent_testkit.evals.endings import stopped_early
from agent_testkit.evals.names import file_name
from agent_testkit.evals.patience import is_outage, patiently
from agent_testkit.evals.prompts import Messages, Prompt
from agent_testkit.evals.providers import Provider, ProviderError, Reply
from agent_testkit.evals.providers.chat import ChatModel
from agent_testkit.evals.suite import Suite
from agent_testkit.results.evals import Sample, as_json, as_text, total
from agent_testkit.settings import RecordMode

if TYPE_CHECKING:
    from agent_testkit.cassette.session import Cassette


class _Outage(Exception):
    """Leaves a cassette unsaved, so that the next run asks again. Paid calls are still kept."""


class Sampling:
    def __init__(
        self, suite: Suite, case: Case, prompt: Prompt, provider: Provider, repeat: int
    ) -> None:
        self.suite, self.case, self.prompt, self.provider = suite, case, prompt, provider
        self.sample = Sample(case.id, prompt.id, provider.id, repeat)
        self.outage = False

    @property
    def cassette(self) -> Path:
        sample = self.sample
        folder = self.suite.cassette_folder(self.prompt, self.provider)
        return folder / f"{file_name(sample.case)}{f'.{sample.repeat}' * bool(sample.repeat)}.yaml"

    async def take(self, record_mode: RecordMode) -> Sample:
        case, provider = self.case, self.provider
        transforms = provider.transform or "transform" in case.options
        plain = not transforms and all(check.pure for check in case.checks)
        if plain and provider.pure:
            await self._answer()
            return self.sample
        from agent_testkit.recording import use_cassette

        single = plain and isinstance(provider, ChatModel) and not case.turns
        command = f"{self.suite.rerecord} --record-mode=new_episodes"
        try:
            with (
                suppress(_Outage),
                use_cassette(self.cassette, record_mode=record_mode, rerecord=command) as cassette,
                observe(lambda call: self._served(call, None if single else cassette)),
            ):
                await self._answer()
                if self.outage:
                    raise _Outage
        except CassetteMismatch as error:
            self._fail(str(error))
            self.sample.mismatch = True
        except (ValueError, OSError) as error:  # The cassette's file is damaged, or read-only.
            self._fail(f"{type(error).__name__}: {error}")
            self.sample.mismatch = True
        if self.suite.delay and self.sample.live_calls:
            await asyncio.sleep(self.suite.delay)
        return self.sample

    def _served(self, call: ServedCall, unfinished: Cassette | None) -> None:
        if unfinished and not call.replayed:
            unfinished.checkpoint()  # More calls may follow, and a crash must not lose this one.
        sample = self.sample
        output_tokens = 0 if call.embedding else call.output_tokens
        tokens = (call.input_tokens or 0) + (output_tokens or 0)
        cost: float | None = 0.0  # With no usage, it may be a refusal such as a rate limit.
        if tokens:
            cost = price(call.model, call.input_tokens, output_tokens, call.cached_tokens)
        if call.replayed:
            sample.replayed_calls += 1
            sample.replayed_tokens += tokens
            sample.replayed_cost = total([sample.replayed_cost, cost])
            sample.replayed_seconds += call.seconds
        else:
            sample.live_calls += 1
            self._spend(tokens, cost)

    def _spend(self, tokens: int, cost: float | None) -> None:
        self.sample.live_tokens += tokens
        self.sample.live_cost = total([self.sample.live_cost, cost])

    async def _counted(self, answer: Awaitable[Reply]) -> Reply:
        """Count what the calls alone do not show: usage with no call, or answers with no usage."""
        sample = self.sample
        before = sample.live_calls, sample.replayed_calls
        reply = await answer
        live, replayed = sample.live_calls > before[0], sample.replayed_calls > before[1]
        if not (live or replayed) and (reply.tokens or reply.cost):
            self._spend(reply.tokens, reply.cost)
        elif reply.input_tokens is None and not reply.error:
            sample.live_cost = None if live else sample.live_cost
            sample.replayed_cost = None if replayed else sample.replayed_cost
        return reply

    def _fail(self, reason: str) -> None:
        self.sample.outcome, self.sample.score, self.sample.reason = "error", None, reason

    async def _answer(self) -> None:
        case, sample, options = self.case, self.sample, self.case.options
        reply = None
        try:
            prefix, suffix = options.get("prefix", ""), options.get("suffix", "")
            sample.rendered = prompt = self.prompt.render(case.vars, prefix, suffix)
            turns = [templates.render(turn, case.vars) for turn in case.turns]
            answer = self.provider.converse(prompt, turns, case.vars, self.suite.timeout)
            reply = await self._counted(answer)
            await self._grade(reply)
        except (Exception, SystemExit) as error:
            self.outage |= is_outage(error)
            own = isinstance(error, ProviderError)
            self._fail(str(error) if own else f"{type(error).__name__}: {error}")
        finally:
            if reply and reply.workspace:
                reply.workspace.cleanup()

    async def _grade(self, reply: Reply) -> None:
        case, sample = self.case, self.sample
        sample.input_tokens, sample.output_tokens = reply.input_tokens, reply.output_tokens
        sample.cost, sample.seconds = reply.cost, reply.seconds
        runs = reply.runs
        if runs:
            sample.transcripts = [run.transcript() for run in runs]
        if reply.error:
            raise reply.error
        if problem := stopped_early(reply.output, reply.finish_reason):
            raise ProviderError(problem)
        sample.output = _plain(reply.output)
        subject = Subject(
            reply.output,
            vars=case.vars,
            prompt=sample.rendered,
            seconds=reply.seconds,
            cost=reply.cost,
            run=(runs[0] if len(runs) == 1 else list(runs)) if runs else None,
            metadata=case.metadata | reply.metadata,
        )
        for transform in (self.provider.transform, case.options.get("transform")):
            if transform:
                subject = replace(subject, output=await transform(subject))
                sample.output = _plain(subject.output)
        graders = Graders(self._judge, self._embed, case.options.get("rubricPrompt"))
        result = await grade(case.checks, subject, graders, case.threshold)
        sample.outcome, sample.reason = result.outcome, result.reason
        sample.score, sample.checks, sample.metrics = result.score, result.checks, result.metrics

    async def _judge(self, spec: Any, messages: Messages) -> JudgeReply:
        judge = self.suite.graders.choose("judge", spec, self.case)
        reply = await self._counted(self._ask(lambda: judge.call(messages, self.case.vars)))
        self.sample.judge_tokens += reply.tokens
        output = reply.output
        if judge.transform:
            output = await judge.transform(Subject(output, vars=self.case.vars))
        return JudgeReply(as_text(output), reply.finish_reason)

    async def _embed(self, spec: Any, texts: list[str]) -> Any:
        embedder = self.suite.graders.choose("embed", spec, self.case)
        return await self._ask(lambda: embedder.embed(texts))

    async def _ask(self, call: Any) -> Any:
        try:
            return await patiently(call, self.suite.timeout)
        except Exception as error:
            self.outage |= is_outage(error)
            raise


def _plain(output: Any) -> Any:
    return output if isinstance(output, str) else orjson.loads(as_json(output))
