"""Call a check or the judge from a plain test."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agent_testkit.evals.checks.grading import run_check
from agent_testkit.evals.checks.spec import parse_check
from agent_testkit.evals.checks.terms import (
    CheckError,
    Graders,
    JudgeReply,
    Messages,
    Subject,
    as_text,
    shorten,
)
from agent_testkit.evals.endings import answer_of, finish_reason, last_finish_reason, stopped_early
from agent_testkit.results.evals import CheckResult


def check(
    output: Any,
    type: str,
    value: Any = None,
    *,
    threshold: float | None = None,
    model: Any = None,
    embeddings: Any = None,
    prompt: Any = None,
    vars: Mapping[str, Any] | None = None,
    **options: Any,
) -> CheckResult:
    """Run one check of a suite on a text, a message, data, a pydantic object or a `Run`.

        check(reply, "icontains-all", ["refund", "14 days"])
        check(reply, "is-json", Invoice)
        check(run, "not-trajectory:tool-used", "delete_*")

    Raises AssertionError if it fails, and `CheckError` if it reaches no verdict. `model` is the
    judge and `embeddings` serves `similar`: each a LangChain model or its name. The value is
    taken as it is, never as a template. `options` are a check's other keys, such as `transform`.
    """
    __tracebackhide__ = True
    import asyncio
    from concurrent.futures import ThreadPoolExecutor
    from contextvars import copy_context

    if "provider" in options:
        raise TypeError("Outside a suite, pass model= or embeddings= in place of provider=")
    spec = {"type": type, "value": value, "threshold": threshold, **options}
    parsed = parse_check(spec, Path.cwd(), literal=True)
    subject = _subject(output, prompt, vars or {})
    # On a thread of its own, since the test may be async and have a running loop.
    with ThreadPoolExecutor(1) as pool:
        running = run_check(parsed, subject, _graders(model, embeddings))
        result: CheckResult = pool.submit(copy_context().run, asyncio.run, running).result()
    if result.outcome == "passed":
        return result
    shown = shorten(as_text(subject.output, repr), 1000)
    message = f"{result.label}\n{result.reason}\nOutput: {shown}"
    if result.outcome == "failed":
        raise AssertionError(message)
    if result.raw is not None:
        message += f"\nThe judge's reply: {result.raw}"
    raise CheckError(message, result.raw)


def judge(
    output: Any,
    rubric: str | Mapping[str, str] | Sequence[str],
    *,
    model: Any,
    threshold: float | None = None,
    prompt: Any = None,
) -> CheckResult:
    """Have `model` judge the output on one statement, or on named criteria scored from 1 to 5.

        judge(reply, "Does not promise a refund", model=model)
        judge(reply, {"tone": "Is polite", "help": "Gives a next step"}, model=model)

    Criteria pass on their mean, 4.0 by default, and their judge is shown `prompt`.
    """
    __tracebackhide__ = True
    kind = "llm-rubric" if isinstance(rubric, str) else "rubric"
    return check(output, kind, rubric, model=model, threshold=threshold, prompt=prompt)


def _subject(output: Any, prompt: Any, variables: Mapping[str, Any]) -> Subject:
    if hasattr(output, "assert_tools"):
        subject = Subject(answer_of(output), variables, prompt, output.seconds, output.cost, output)
        reason = last_finish_reason(output)
    elif hasattr(output, "content_blocks"):
        calls = getattr(output, "tool_calls", None)
        subject = Subject(str(output.text) or calls or "", variables, prompt)
        reason = finish_reason(output)
    else:
        return Subject(output, variables, prompt)
    if problem := stopped_early(subject.output, reason):
        raise CheckError(f"There is no output to check: {problem}")
    return subject


def _graders(model: Any, embeddings: Any) -> Graders:
    """The calls are synchronous, because an SDK's async client cannot outlive its first loop."""

    async def ask(provider: Any, messages: Messages) -> JudgeReply:
        from langchain.chat_models import init_chat_model

        reply = (init_chat_model(model) if isinstance(model, str) else model).invoke(messages)
        return JudgeReply(str(reply.text), finish_reason(reply))

    async def embed(provider: Any, texts: list[str]) -> list[list[float]]:
        from langchain.embeddings import init_embeddings

        chosen = init_embeddings(embeddings) if isinstance(embeddings, str) else embeddings
        return list(chosen.embed_documents(texts))

    return Graders(None if model is None else ask, None if embeddings is None else embed)
