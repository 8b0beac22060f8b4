"""Every check type: where its code is, and which keys it takes."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Literal

from agent_testkit.evals.checks.terms import Check, Test

COMMON_KEYS = ("type", "value", "threshold", "weight", "metric", "transform")


@dataclass(frozen=True, slots=True)
class Kind:
    """`home` names the function that takes the value and the check, and returns its test.

    `thresholds` is the range of the threshold. `code` values are not templates.
    """

    home: str
    value: Literal["required", "optional", "none"] = "required"
    thresholds: tuple[float, float] | None = None
    keys: tuple[str, ...] = ()
    asks: Literal["judge", "embed"] | None = None
    code: bool = False


UNIT, POSITIVE, ANY = (0.0, 1.0), (0.0, math.inf), (-math.inf, math.inf)
_JUDGED = ("provider", "rubricPrompt")
_CONTAINS = [f"{case}contains{rest}" for case in ("", "i") for rest in ("", "-all", "-any")]

KINDS: dict[str, Kind] = {
    "equals": Kind("text.equals"),
    **dict.fromkeys(_CONTAINS, Kind("text.contains")),
    "starts-with": Kind("text.starts_with"),
    "word-count": Kind("text.word_count"),
    "levenshtein": Kind("text.levenshtein", thresholds=POSITIVE),
    "regex": Kind("patterns.matches"),
    "list": Kind("lists.is_list"),
    "is-json": Kind("schemas.is_json", "optional"),
    "contains-json": Kind("schemas.contains_json", "optional"),
    "latency": Kind("limits.latency", "none", POSITIVE),
    "cost": Kind("limits.cost", "none", POSITIVE),
    "python": Kind("scripts.script", thresholds=ANY, keys=("config",), code=True),
    "javascript": Kind("scripts.script", thresholds=ANY, keys=("config",), code=True),
    "trajectory:tool-used": Kind("trajectory.tool_used"),
    "trajectory:tool-sequence": Kind("trajectory.tool_sequence"),
    "trajectory:tool-args-match": Kind("trajectory.tool_args_match"),
    "trajectory:step-count": Kind("trajectory.step_count"),
    "trajectory:goal-success": Kind("rubrics.goal_success", "required", UNIT, _JUDGED, "judge"),
    "similar": Kind("similar.similar", "required", UNIT, ("provider",), "embed"),
    "llm-rubric": Kind("rubrics.llm_rubric", "optional", POSITIVE, _JUDGED, "judge"),
    "factuality": Kind("rubrics.factuality", "required", UNIT, _JUDGED, "judge"),
    "g-eval": Kind("rubrics.g_eval", "required", UNIT, ("provider",), "judge"),
    "rubric": Kind("rubrics.rubric", "required", (1.0, 5.0), ("provider",), "judge"),
    "assert-set": Kind("grading.assert_set", "none", UNIT, ("assert",)),
}
KINDS["similar:cosine"] = KINDS["similar"]

LACKING_TYPES = frozenset(
    """
    agent-rubric answer-relevance bleu classifier contains-html contains-sql contains-xml
    context-faithfulness context-recall context-relevance conversation-relevance finish-reason
    gleu guardrails is-html is-refusal is-sql is-valid-function-call is-valid-openai-function-call
    is-valid-openai-tools-call is-xml max-score meteor model-graded-closedqa
    model-graded-factuality moderation numeric-match perplexity perplexity-score pi rouge-l rouge-n
    rouge-s ruby search-rubric select-best similar:dot similar:euclidean skill-used tool-call-f1
    trace-error-spans trace-span-count trace-span-duration webhook
    """.split()  # noqa: SIM905
)
LACKING_KEYS = frozenset({"$ref", "contextTransform", "normalizeUnicode", "options"})


@cache
def preparer(name: str) -> Callable[[Any, Check], Test]:
    module, function = KINDS[name].home.split(".")
    prepare: Callable[[Any, Check], Test] = getattr(
        import_module(f"{__package__}.{module}"), function
    )
    return prepare
