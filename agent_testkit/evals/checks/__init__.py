"""Checks on a model's output, in promptfoo's terms, and the judge.

The module of a check type loads when a suite first names that type.
"""

from agent_testkit.evals.checks.cells import parse_expected
from agent_testkit.evals.checks.direct import check, judge
from agent_testkit.evals.checks.grading import Grade, grade
from agent_testkit.evals.checks.spec import check_schema, parse_check
from agent_testkit.evals.checks.terms import (
    BadCheck,
    Check,
    CheckError,
    Graders,
    JudgeReply,
    RubricPrompt,
    Subject,
    Transform,
)
from agent_testkit.evals.checks.values import parse_rubric_prompt, parse_transform

__all__ = [
    "BadCheck",
    "Check",
    "CheckError",
    "Grade",
    "Graders",
    "JudgeReply",
    "RubricPrompt",
    "Subject",
    "Transform",
    "check",
    "check_schema",
    "grade",
    "judge",
    "parse_check",
    "parse_expected",
    "parse_rubric_prompt",
    "parse_transform",
]
