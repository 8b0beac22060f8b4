"""Run a suite's samples concurrently."""

import asyncio
import atexit
import contextvars
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import groupby
from typing import cast, get_args

from agent_testkit.evals import defaults
from agent_testkit.evals.analysis import gate_consistency
from agent_testkit.evals.patience import DaemonThreads
from agent_testkit.evals.sampling import Sampling
from agent_testkit.evals.scrubbing import scrubbed
from agent_testkit.evals.sources import BadSuite, likely, shown
from agent_testkit.evals.suite import Suite, load_suite
from agent_testkit.results.evals import EvalResults, PromptInfo, Sample
from agent_testkit.settings import RecordMode

OnSample = Callable[[Sample], None]
MAX_SAMPLES = 5_000_000
_local = threading.local()


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the samples that were finished by then."""

    def __init__(self, results: EvalResults) -> None:
        self.results = results


def run_suite(
    suite: Suite | str | os.PathLike[str],
    *,
    record_mode: str | None = None,
    on_sample: OnSample | None = None,
) -> EvalResults:
    """Run a suite, loaded or by path. A failed case is a result, and raises nothing.

        results = run_suite("sentiment.eval.yaml", record_mode="none")
        assert results.ok, results.verdict

    `record_mode` defaults to the mode of the pytest run, if there is one. Otherwise it is
    `new_episodes`, or `none` when `CI` is set.
    """
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        raise RuntimeError("An event loop is running. Use `await arun_suite(...)`.")
    run = _Run(suite, record_mode, on_sample)
    try:
        _loop().run(run.finish(), context=contextvars.copy_context())
    except KeyboardInterrupt:
        raise Interrupted(run.results(interrupted=True)) from None
    return run.results()


async def arun_suite(
    suite: Suite | str | os.PathLike[str],
    *,
    record_mode: str | None = None,
    on_sample: OnSample | None = None,
) -> EvalResults:
    """`run_suite` on the caller's event loop."""
    run = _Run(suite, record_mode, on_sample)
    await run.finish()
    return run.results()


def _loop() -> asyncio.Runner:
    """One loop for all runs of a thread: LangChain keeps async clients, which die with a loop."""
    if not hasattr(_local, "runner"):
        _local.runner = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        _local.runner.get_loop().set_default_executor(DaemonThreads())
        atexit.register(_local.runner.get_loop().close)
    runner: asyncio.Runner = _local.runner
    return runner


def _checked_mode(mode: str | None) -> RecordMode:
    in_ci = os.environ.get("CI", "").lower() not in ("", "0", "false")
    mode = mode or defaults.pytest_modes[-1]() or ("none" if in_ci else "new_episodes")
    if mode not in (modes := get_args(RecordMode)):
        hint = likely(mode, modes) or f" The modes are {', '.join(modes)}."
        raise BadSuite(f"unknown record mode {mode!r}.{hint}")
    return cast(RecordMode, mode)


class _Run:
    def __init__(
        self, suite: Suite | str | os.PathLike[str], mode: str | None, on_sample: OnSample | None
    ) -> None:
        self.mode = _checked_mode(mode)
        self.suite = suite if isinstance(suite, Suite) else load_suite(suite)
        if (size := self.suite.size) > MAX_SAMPLES:
            raise BadSuite(f"{size:,} samples are more than the limit of {MAX_SAMPLES:,} a run")
        self.on_sample = on_sample
        self.samples: list[Sample | None] = [None] * size
        self.seconds = 0.0
        self.keyless: str | None = None

    def _plan(self) -> Iterator[Sampling]:
        suite = self.suite
        for case in suite.cases:
            for prompt in suite.prompts:
                for provider in suite.providers:
                    for repeat in range(suite.repeats(case)):
                        yield Sampling(suite, case, prompt, provider, repeat)

    async def finish(self) -> None:
        suite = self.suite
        graders = {grader for case in suite.cases for grader in suite.graders.needed_by(case)}
        providers = [*suite.providers, *graders]
        for provider in providers:
            if provider.missing_key and self.mode != "none":
                problem = f"{provider.missing_key} is not set, so {provider.id} cannot be called"
                if self.mode not in ("once", "new_episodes") or not suite.cassettes.exists():
                    raise provider.place.error(problem)
                self.mode, self.keyless = "none", problem  # What is recorded needs no key.
        with self._keys(offline=all(provider.pure for provider in providers)):
            for provider in providers:
                provider.prepare()
            plan = enumerate(self._plan())
            started = time.perf_counter()
            count = min(suite.concurrency, len(self.samples))
            workers = [asyncio.create_task(self._work(plan)) for _ in range(count)]
            try:
                await asyncio.gather(*workers)
            finally:
                self.seconds = time.perf_counter() - started
                for worker in workers:
                    worker.cancel()
                await asyncio.gather(*workers, return_exceptions=True)

    def _keys(self, offline: bool) -> AbstractContextManager[object]:
        if offline or self.mode != "none":
            return nullcontext()
        from agent_testkit.cassette.keys import placeholder_keys

        return placeholder_keys()

    async def _work(self, plan: Iterator[tuple[int, Sampling]]) -> None:
        for index, sampling in plan:
            sample = self.samples[index] = await sampling.take(self.mode)
            if sample.mismatch and self.keyless:
                sample.reason = f"{self.keyless}.\n{sample.reason}"
            if self.on_sample:
                self.on_sample(sample)
            if index % 64 == 0:
                await asyncio.sleep(0)  # `echo` never waits, and Ctrl-C needs a turn.

    def results(self, interrupted: bool = False) -> EvalResults:
        suite = self.suite
        samples = [sample for sample in self.samples if sample]
        if specs := {case.id: case.consistency for case in suite.cases if case.consistency}:
            cells = groupby(samples, lambda sample: (sample.case, sample.prompt, sample.provider))
            samples = [
                sample
                for (case, _, _), cell in cells
                for sample in (gate_consistency(list(cell), specs[case]) if case in specs else cell)
            ]
        results = EvalResults(
            shown(suite.path),
            suite.description,
            [PromptInfo(prompt.id, prompt.template) for prompt in suite.prompts],
            [provider.id for provider in suite.providers],
            [case.info() for case in suite.cases],
            samples,
            suite.gate,
            suite.expected_failure,
            self.seconds,
            interrupted,
        )
        return scrubbed(results)
