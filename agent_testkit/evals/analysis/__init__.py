"""Statistics for evals: intervals, paired comparisons, baselines, consistency and robustness."""

from agent_testkit.evals.analysis.baseline import Gate
from agent_testkit.evals.analysis.consistency import (
    CONSISTENCY_SCHEMA,
    ConsistencySpec,
    assert_consistent,
    gate_consistency,
    parse_consistency,
)
from agent_testkit.evals.analysis.ratings import load_ratings
from agent_testkit.evals.analysis.robustness import (
    ROBUSTNESS_SCHEMA,
    assert_robust,
    parse_variations,
)
from agent_testkit.evals.analysis.summary import analyse

__all__ = [
    "CONSISTENCY_SCHEMA",
    "ROBUSTNESS_SCHEMA",
    "ConsistencySpec",
    "Gate",
    "analyse",
    "assert_consistent",
    "assert_robust",
    "gate_consistency",
    "load_ratings",
    "parse_consistency",
    "parse_variations",
]
