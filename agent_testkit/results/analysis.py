"""What the statistics say about an eval run, as plain data.

A `column` is an index into `list(results.columns)` and a `case` an index into `results.cases`.
Every interval is a 95% interval whose unit is the case, however often a case was repeated.
"""

from dataclasses import dataclass, field
from typing import Literal

Verdict = Literal["better", "worse", "no detectable difference"]
Measure = Literal["quality", "tokens", "cost", "latency"]

RATINGS_FORMAT = "agent-testkit-ratings"
RATINGS_VERSION = 1


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value from `n` cases. The ends are None where too few cases leave it unbounded."""

    value: float
    low: float | None
    high: float | None
    n: int


@dataclass(frozen=True, slots=True)
class Reliability:
    """The chance that any one of `k` tries passes (pass@k), and that all do (pass^k)."""

    k: int
    pass_at_k: Estimate
    pass_all_k: Estimate


@dataclass(frozen=True, slots=True)
class Flaky:
    """A case that passed on some of its repeats and not on others."""

    case: int
    passed: int
    samples: int


@dataclass(frozen=True, slots=True)
class ColumnSummary:
    """One prompt on one provider. Tokens, cost and latency are means for one sample."""

    column: int
    label: str
    samples: int
    errors: int
    pass_rate: Estimate
    score: Estimate
    tokens: Estimate | None
    cost: Estimate | None
    latency: Estimate | None
    metrics: dict[str, Estimate]
    reliability: list[Reliability]
    flaky: list[Flaky]


@dataclass(frozen=True, slots=True)
class Flip:
    """A case whose share of passing samples changed."""

    case: int
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Difference:
    """A paired comparison of two means. `effect` is after minus before."""

    before: float
    after: float
    effect: Estimate
    p_value: float
    adjusted_p: float
    """The p-value allowing for the other comparisons made with it. The verdict rests on this."""
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Comparison:
    """Column `b` against column `a`, so that "better" means that `b` is better."""

    a: int
    b: int
    a_label: str
    b_label: str
    pass_rate: Difference
    score: Difference
    improved: list[Flip]
    worsened: list[Flip]


@dataclass(frozen=True, slots=True)
class BaselineColumn:
    """One column against its counterpart in the baseline, on the cases that both hold."""

    column: int
    label: str
    baseline_label: str
    changes: dict[Measure, Difference]
    """Quality is the pass rate. A measure that either run lacks is left out."""
    regressions: list[Flip]
    fixes: list[Flip]


@dataclass(frozen=True, slots=True)
class Baseline:
    """The change from an earlier run."""

    columns: list[BaselineColumn]
    new_columns: list[str]
    removed_columns: list[str]
    new_cases: int
    removed_cases: int


@dataclass(frozen=True, slots=True)
class Consistency:
    """How alike the answers to one case were: the mean similarity of every pair, from 0 to 1."""

    column: int
    case: int
    samples: int
    similarity: float
    threshold: float
    passed: bool


@dataclass(frozen=True, slots=True)
class Variation:
    """A reworded or perturbed copy of a case, which is a case of its own in the results."""

    case: int
    label: str
    pass_rate: float
    changed: bool


@dataclass(frozen=True, slots=True)
class Robustness:
    """Which variations of one case changed its result."""

    column: int
    case: int
    pass_rate: float
    variations: list[Variation]


@dataclass(frozen=True, slots=True)
class Rating:
    """A reader's verdict on one output, which is repeated here to tell when it has changed."""

    case: str
    prompt: str
    provider: str
    repeat: int
    output: str
    rating: Literal["pass", "fail"]
    note: str = ""


@dataclass(frozen=True, slots=True)
class Disagreement:
    """An output that the reader and the judge rated differently."""

    column: int
    case: int
    repeat: int
    judge_passed: bool
    judge_reason: str
    note: str


@dataclass(frozen=True, slots=True)
class Agreement:
    """How well the judge agrees with a reader's ratings."""

    both_pass: int
    both_fail: int
    judge_only_pass: int
    reader_only_pass: int
    agreement: Estimate | None
    kappa: float | None
    """Cohen's kappa: 0 is chance and 1 is perfect. None if both only ever gave one rating."""
    disagreements: list[Disagreement]
    unjudged: int
    """Ratings of outputs on which no judge gave a verdict."""
    stale: int
    """Ratings of outputs that these results do not hold."""


@dataclass(frozen=True, slots=True)
class Analysis:
    """Everything that `agent_testkit.evals.analysis.analyse` finds."""

    columns: list[ColumnSummary]
    comparisons: list[Comparison] = field(default_factory=list)
    consistency: list[Consistency] = field(default_factory=list)
    robustness: list[Robustness] = field(default_factory=list)
    baseline: Baseline | None = None
    agreement: Agreement | None = None
