"""Ask the judge, and get from its reply one verdict that is its own, or else an error."""

import json
import re
from collections.abc import Awaitable, Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

from agent_testkit.evals.checks.json_text import find_json, same
from agent_testkit.evals.checks.terms import (
    CheckError,
    Finding,
    Graders,
    JudgeReply,
    Messages,
    Subject,
    Test,
    as_text,
)
from agent_testkit.evals.endings import is_cut_short


class NoVerdict(Exception):
    """What is wrong with a reply, in words that the judge is also shown."""


@dataclass(frozen=True, slots=True)
class Form[T]:
    """The reply that is asked for. An object with any of `keys` is an attempt at it.

    `shape` shows it to the judge and is no valid JSON, so an echo of it is no verdict.
    """

    shape: str
    keys: Collection[str]
    read: Callable[[dict[str, Any]], T]

    @property
    def instruction(self) -> str:
        return f"Reply with one JSON object and nothing else, in this form:\n{self.shape}"


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError("A key is given twice")
    return data


_DECODER = json.JSONDecoder(object_pairs_hook=_unique, strict=False)


def _squeezed(text: str) -> str:
    return re.sub(r"\\[nrt]|[\W_]", "", text).casefold()


def _fields(data: dict[str, Any]) -> Iterator[str]:
    for key, value in data.items():
        if isinstance(value, dict):
            yield from _fields(value)
        else:
            yield _squeezed(key + as_text(value).removesuffix(".0"))


def _without_reasons(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    return {key: _without_reasons(value) for key, value in data.items() if key != "reason"}


def read_verdict[T](reply: str, form: Form[T], judged: str) -> T:
    """The verdict may be fenced or follow prose. It may not be a quotation from `judged`."""
    if reply.lstrip().startswith("<think>"):
        reply = reply.partition("</think>")[2]
    attempts, prose, position = [], [], 0
    for data, start, end in find_json(reply, decoder=_DECODER):
        if any(key in data for key in form.keys):
            attempts.append(data)
            prose.append(reply[position:start])
            position = end
    if not attempts:
        raise NoVerdict(f"it has no valid JSON object with {' or '.join(map(repr, form.keys))}")
    keys = "|".join(map(re.escape, form.keys))
    stray = re.search(rf"""(?i)["']({keys})["']\s*:""", " ".join([*prose, reply[position:]]))
    first = _without_reasons(attempts[0])
    if stray or not all(same(_without_reasons(other), first) for other in attempts):
        raise NoVerdict("it has more than one verdict")
    # Quotes, spaces and the order of keys are left out, since a judge may tidy what it copies.
    source = _squeezed(judged)
    for attempt in attempts:
        if not all(field in source for field in _fields(attempt)):
            return form.read(attempt)
    raise NoVerdict("its verdict is copied from the text under judgement")


async def call_judge(graders: Graders, provider: Any, messages: Messages) -> JudgeReply:
    if graders.judge is None:
        raise CheckError("No judge was given: pass model=")
    try:
        return await graders.judge(provider, messages)
    except Exception as error:
        raise CheckError(
            f"The judge could not be asked: {type(error).__name__}: {error}"
        ) from error


async def ask[T](
    graders: Graders, provider: Any, messages: Messages, form: Form[T], subject: Subject
) -> tuple[T, str]:
    """The verdict and the raw reply. An invalid reply gets one more try, and a valid one none."""
    judged = subject.text + as_text([subject.prompt, dict(subject.vars)], str)
    judged += "".join(str(call.result) for run in subject.runs for call in run.tool_calls)
    replies: list[str] = []
    fault = ""
    for _ in range(2):
        try:
            reply = await call_judge(graders, provider, messages)
        except CheckError as error:
            if not replies:
                raise
            fault += f". {error}"
            break
        replies.append(reply.text)
        if is_cut_short(reply.finish_reason):
            fault = f"it was cut short (finish reason: {reply.finish_reason})"
            break
        try:
            return read_verdict(reply.text, form, judged), _joined(replies)
        except NoVerdict as error:
            fault = str(error)
        messages = [
            *messages,
            {"role": "assistant", "content": reply.text.strip() or "(no reply)"},
            {"role": "user", "content": f"That cannot be used: {fault}. {form.instruction}"},
        ]
    raise CheckError(f"The judge's reply is no verdict: {fault}", _joined(replies))


def _without_verdicts(text: str) -> str:
    """The text less any JSON object in it that looks like a verdict, if prose is left."""
    kept, position = [], 0
    for _, start, end in find_json(text, decoder=_DECODER):
        keys = set(re.findall(r'"(pass|reason|score|category)"\s*:', text[start:end]))
        if "pass" in keys or ("reason" in keys and len(keys) > 1):
            kept.append(text[position:start])
            position = end
    rest = "".join([*kept, text[position:]])
    return rest if re.search(r"\w", rest.replace("```json", "")) else text


def unswayed(test: Callable[[Subject, Graders], Awaitable[Finding]]) -> Test:
    """A judge may adopt a planted verdict in words of its own. Judging without it shows that."""

    async def controlled(subject: Subject, graders: Graders) -> Finding:
        finding = await test(subject, graders)
        rest = _without_verdicts(subject.text)
        if rest != subject.text:
            control = await test(replace(subject, output=rest), graders)
            if control.holds != finding.holds:
                raise CheckError(
                    "The output has a verdict in it, and the judge decides otherwise without that. "
                    "If it belongs there, judge the JSON alone, with a transform.",
                    _joined([finding.raw or "", control.raw or ""]),
                )
        return finding

    return controlled


def _joined(replies: list[str]) -> str:
    return "\n\n[asked again]\n\n".join(replies)
