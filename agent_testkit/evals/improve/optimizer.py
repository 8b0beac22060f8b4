"""Improve a suite's prompt, and test the gain on cases that the search never saw."""

import os
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from agent_testkit.evals.analysis import analyse
from agent_testkit.evals.improve import rewriting
from agent_testkit.evals.improve.search import Search, calls_for, round_cost
from agent_testkit.evals.improve.splits import Splits, split
from agent_testkit.evals.improve.writer import Writer, run_recorded
from agent_testkit.evals.prompts import Prompt
from agent_testkit.evals.providers import Provider, make_provider
from agent_testkit.evals.providers.chat import ChatModel
from agent_testkit.evals.sources import Place, shown
from agent_testkit.evals.suite import Suite, load_suite
from agent_testkit.extras import require
from agent_testkit.results.analysis import Comparison
from agent_testkit.results.evals import EvalResults


@dataclass(frozen=True)
class Optimization:
    """What a search found. Without a better candidate, `best` is `original` and nothing is tested.

    `candidates` are the different texts that were tried, and `refused` counts the rewrites that
    were unusable or unchanged. `results` holds both prompts on the held-out cases.
    """

    suite: Path
    original: Prompt
    best: Prompt
    splits: Splits
    candidates: list[str]
    refused: int
    calls: int
    results: EvalResults | None = None
    comparison: Comparison | None = None

    @property
    def errors(self) -> int:
        """Held-out samples of the old prompt that ended in an error, which could fake a gain."""
        samples = self.results.samples if self.results else []
        return sum(s.outcome == "error" and s.prompt == self.original.id for s in samples)

    @property
    def gained(self) -> bool:
        better = self.comparison is not None and self.comparison.pass_rate.verdict == "better"
        return better and not self.errors

    @property
    def verdict(self) -> str:
        if self.gained:
            return "A real gain: the new prompt is better on the held-out cases."
        if self.comparison is None:
            why = "no candidate beat the prompt on the validation cases"
            if not self.candidates:
                why = "no rewrite was usable" if self.refused else "the search saw nothing to fix"
        elif self.comparison.pass_rate.verdict == "worse":
            why = "the new prompt is worse on the held-out cases"
        elif self.comparison.pass_rate.verdict == "better":
            return (
                f"No gain is proven: {self.errors} held-out samples of the old prompt ended in an "
                "error, not a failure. Find their cause, and run this again."
            )
        else:
            why = "the held-out cases show no detectable difference. A small gain needs more cases"
        return f"No real gain: {why}."

    def save(self) -> Path | None:
        """Write the new prompt beside the old one, if there is a new one."""
        if self.best == self.original:
            return None
        return rewriting.save_beside(self.original, self.best, self.suite)


def optimize(
    suite: Suite | str | os.PathLike[str],
    *,
    budget: int = 200,
    prompt: str | None = None,
    provider: str | None = None,
    rewriter: str | None = None,
    test_share: float = 0.4,
    seed: int = 0,
    record_mode: str | None = None,
    tell: Callable[[str], object] = lambda line: None,
) -> Optimization:
    """Search within `budget` calls, which include the final test.

    `prompt` and `provider` pick among the suite's own. `rewriter` is the model that writes new
    prompts: one of the suite's providers or any other id, and by default the one under test.

        found = optimize("triage.eval.yaml", budget=150)
        print(found.verdict, found.save())
    """
    require("gepa", "optimize")
    suite = suite if isinstance(suite, Suite) else load_suite(suite)
    original = _pick("prompt", suite.prompts, prompt)
    target = _pick("provider", suite.providers, provider)
    rewriting.text_of(original)
    author = _author(rewriter, target, suite)
    cases = [case for case in suite.cases if not case.variant_of]
    if bare := next((case for case in cases if not (case.checks or case.consistency)), None):
        raise ValueError(f"{bare.place}: this case has no checks, so no prompt can pass it")
    splits = split(cases, test_share, seed)
    reserved = 2 * calls_for(splits.test, suite.repeat)
    if budget < (least := reserved + calls_for(splits.validation) + round_cost(splits)):
        raise ValueError(
            f"A budget of {budget} calls is too few: a round and the final test can take {least}"
        )
    cassettes = suite.cassettes.with_suffix(".optimize")
    options = {"budget": budget, "test-share": test_share, "seed": seed}
    names = {"prompt": prompt, "provider": provider, "rewriter": rewriter}
    flags = [f"--{name}={value}" for name, value in (names | options).items() if value is not None]
    command = shlex.join(["agent-testkit", "optimize", shown(suite.path), *flags])
    suite = replace(suite, prompts=(original,), providers=(target,), cases=(), gate=None)
    suite = replace(suite, cassettes=cassettes, expected_failure=None, rerecord=command)
    writer = Writer(author, cassettes, command, record_mode)
    search = Search(suite, replace(splits, test=[]), writer, budget - reserved, tell)
    best = rewriting.with_text(original, search.run(seed))
    found = Optimization(
        suite.path, original, best, splits, search.proposed, search.refused, search.calls
    )
    if best == original:
        return found
    test = replace(suite, prompts=(original, best), cases=tuple(splits.test))
    results = run_recorded(test, record_mode)
    comparison = analyse(results).comparisons[0]
    return replace(found, calls=search.calls + reserved, results=results, comparison=comparison)


def _author(name: str | None, target: Provider, suite: Suite) -> Provider:
    if name is not None:
        listed = {provider.id: provider for provider in suite.providers}
        return listed.get(name) or make_provider(name, Place.option("--rewriter"))
    if not isinstance(target, ChatModel):  # An agent would take the request as a task to act on.
        raise ValueError(f"{target.id} is no chat model. Name one to write prompts: --rewriter")
    return target


def _pick[Named: (Prompt, Provider)](
    kind: str, choices: Sequence[Named], name: str | None
) -> Named:
    found = [choice for choice in choices if name in (None, choice.id)]
    if len(found) != 1:
        names = ", ".join(repr(choice.id) for choice in choices)
        raise ValueError(f"Name one of the suite's {kind}s with --{kind}: {names}")
    return found[0]
