"""Run checks as a suite does, with a judge whose replies the test writes."""

import asyncio
import json
from pathlib import Path

from agent_testkit.evals.checks import Graders, JudgeReply, Subject, grade, parse_check


class FakeJudge:
    """Gives its replies in turn, and the last one from then on. Nothing here is from a model."""

    def __init__(self, *replies):
        self.replies = replies
        self.asked = []

    async def __call__(self, provider, messages):
        reply = self.replies[min(len(self.asked), len(self.replies) - 1)]
        self.asked.append(messages)
        if isinstance(reply, BaseException):
            raise reply
        reply = reply(messages) if callable(reply) else reply
        reply = json.dumps(reply, ensure_ascii=False) if isinstance(reply, dict) else reply
        return JudgeReply(reply) if isinstance(reply, str) else reply

    @property
    def last_prompt(self):
        return "\n".join(message["content"] for message in self.asked[-1])


def graded(specs, output, *, base=Path(), graders=None, threshold=None, **subject):
    checks = [parse_check(spec, base) for spec in specs]
    return asyncio.run(grade(checks, Subject(output, **subject), graders, threshold))


def checked(output, type, value=None, *, judge=None, embed=None, base=Path(), **rest):
    """The result of one check. Each of `rest` is a field of the subject or a key of the check."""
    subject = {key: rest.pop(key) for key in list(rest) if key in Subject.__slots__}
    spec = {"type": type, "value": value, **rest}
    return graded([spec], output, base=base, graders=Graders(judge, embed), **subject).checks[0]


def outcome(output, type, value=None, **rest):
    """The outcome of a check, once its `not-` form has been seen to mirror it."""
    plain = checked(output, type, value, **rest)
    negated = checked(output, f"not-{type}", value, **rest)
    mirror = {"passed": "failed", "failed": "passed", "error": "error"}
    assert negated.outcome == mirror[plain.outcome], (plain, negated)
    return plain.outcome
