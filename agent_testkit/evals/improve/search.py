"""gepa's search for a better prompt, run on a suite's own cases and checks."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

from agent_testkit.evals.cases import Case
from agent_testkit.evals.improve import rewriting
from agent_testkit.evals.improve.splits import Splits
from agent_testkit.evals.improve.writer import CallFailed, CutShort, Writer, run_recorded
from agent_testkit.evals.suite import Suite
from agent_testkit.extras import require
from agent_testkit.results.evals import Sample, as_text

MINIBATCH = 3
PART = "prompt"


def calls_for(cases: Sequence[Case], repeat: int = 1) -> int:
    """One call for each turn of each sample, and one for each check that asks a model."""
    return sum(
        max(repeat, case.consistency.samples if case.consistency else 1)
        * (1 + len(case.turns) + sum(len(check.needs) for check in case.checks))
        for case in cases
    )


def round_cost(splits: Splits) -> int:
    """At most: a batch under the parent, the rewrite, the batch again, and the validation."""
    dearest = max(calls_for([case]) for case in splits.train)
    return 2 * MINIBATCH * dearest + 1 + calls_for(splits.validation)


def _feedback(sample: Sample) -> str:
    if sample.outcome == "passed":
        return "Passed."
    faults = [f"{c.label or c.type} ({c.reason})" for c in sample.checks if c.outcome != "passed"]
    return f"Failed: {'; '.join(faults) or sample.reason}"


@dataclass
class Search:
    """gepa's adapter. It is given no test case, and it never runs a prompt on a case twice."""

    suite: Suite
    splits: Splits
    writer: Writer
    budget: int
    tell: Callable[[str], object]
    calls: int = 0
    proposed: list[str] = field(default_factory=list)
    refused: int = 0
    _samples: dict[tuple[str, str], list[Sample]] = field(default_factory=dict)
    _replies: dict[str, str] = field(default_factory=dict)
    _cut_short: int = 0
    _failure: Exception | None = None
    _idle: tuple[int, int] = (0, 0)

    def run(self, seed: int) -> str:
        """The text that did best on the validation cases."""
        start = rewriting.text_of(self.suite.prompts[0])
        self._score(start, self.splits.validation)
        samples = [sample for cell in self._samples.values() for sample in cell]
        if all(sample.outcome == "error" for sample in samples):
            raise CallFailed(f"Every case ends in an error, such as: {samples[0].reason}")
        result = require("gepa", "optimize").optimize(
            seed_candidate={PART: start},
            trainset=self.splits.train,
            valset=self.splits.validation,
            adapter=self,
            reflection_minibatch_size=MINIBATCH,
            stop_callbacks=self._should_stop,
            logger=SimpleNamespace(log=lambda message: None),
            seed=seed,
        )
        if self._failure:
            raise self._failure
        return str(result.best_candidate[PART])

    def _should_stop(self, state: Any) -> bool:
        """Before a round that could overrun the budget, or when rounds have stopped costing."""
        calls, since = self._idle
        if calls != self.calls:
            self._idle = calls, since = self.calls, state.i
        return (
            self._failure is not None
            or self.calls + round_cost(self.splits) > self.budget
            or state.i - since > 2 * len(self.splits.train)
            or max(state.program_full_scores_val_set) >= 1
        )

    def _score(self, text: str, cases: Sequence[Case]) -> list[list[Sample]]:
        new = {case.id: case for case in cases if (text, case.id) not in self._samples}
        if new:
            prompt = rewriting.with_text(self.suite.prompts[0], text)
            suite = replace(self.suite, prompts=(prompt,), cases=tuple(new.values()), repeat=1)
            results = run_recorded(suite, self.writer.record_mode)
            self.calls += calls_for(suite.cases)
            for sample in results.samples:
                self._samples.setdefault((text, sample.case), []).append(sample)
        return [self._samples[text, case.id] for case in cases]

    def evaluate(
        self, batch: list[Case], candidate: Mapping[str, str], capture_traces: bool = False
    ) -> Any:
        """Half for passing, which is what the test counts, and half for the checks' score."""
        cells = self._score(candidate[PART], batch)
        scores = [
            sum((s.outcome == "passed") + (s.score or 0) for s in cell) / (2 * len(cell))
            for cell in cells
        ]
        shown = self.suite.prompts[0].variables
        examples = [
            {
                "inputs": as_text({k: v for k, v in case.vars.items() if k in shown}),
                "output": cell[0].text,
                "feedback": _feedback(cell[0]),
            }
            for case, cell in zip(batch, cells, strict=True)
        ]
        return require("gepa", "optimize").EvaluationBatch(cells, scores, examples)

    def make_reflective_dataset(
        self, candidate: object, eval_batch: Any, components_to_update: object
    ) -> dict[str, Any]:
        return {PART: eval_batch.trajectories}

    def propose_new_texts(
        self, candidate: Mapping[str, str], dataset: Mapping[str, Any], components: object
    ) -> dict[str, str]:
        request = rewriting.request(candidate[PART], dataset[PART])
        if request in self._replies:
            return {}
        self.calls += 1
        try:
            [self._replies[request]] = self.writer.write([request])
        except CutShort as error:
            self._replies[request] = ""
            self._cut_short += 1
            if self._cut_short == len(self._replies) >= 2:  # The config is at fault, not chance.
                self._failure = CallFailed(f"{error} Or name another model with --rewriter.")
        except Exception as error:  # gepa would swallow it, and return the seed as the best.
            self._failure = error
            return {}
        text = rewriting.proposal(self._replies[request], candidate[PART])
        if text is None or text == candidate[PART]:
            self.refused += 1
            return {}
        if text not in self.proposed:
            self.proposed.append(text)
            self.tell(f"Trying candidate {len(self.proposed)}, after {self.calls} calls")
        return {PART: text}
