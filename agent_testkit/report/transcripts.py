"""A run in reading order, for the page and for a row of pytest-html."""

import json
from dataclasses import dataclass
from html import escape
from typing import Any

from agent_testkit.results.runs import ToolCallRecord, Transcript


@dataclass(frozen=True)
class Step:
    """A message, or a tool call (`call`) together with its result (`text`)."""

    role: str
    text: str
    call: str | None = None
    status: str = "ok"
    seconds: float | None = None


def steps(run: Transcript) -> list[Step]:
    """Each message, with each tool call and its result after the message that asked for it."""
    waiting: dict[str | None, list[ToolCallRecord]] = {}
    for made in run.tool_calls:
        waiting.setdefault(made.id, []).append(made)
    found: list[Step] = []
    answered: set[str | None] = set()
    for message in run.messages:
        if message.role == "tool" and message.tool_call_id in answered:
            answered.remove(message.tool_call_id)
        elif message.text or not message.tool_calls:
            found.append(Step(message.role, message.text))
        for asked in message.tool_calls:
            made = waiting[asked.id].pop(0) if waiting.get(asked.id) else asked
            found.append(_tool_step(made))
            if made.result is not None or made.error is not None:
                answered.add(made.id)
    found += [_tool_step(made) for calls in waiting.values() for made in calls]
    if run.text and all(step.text != run.text for step in found):
        found.append(Step("output", run.text))
    found += [Step("interrupt", text, status="interrupted") for text in run.interrupts]
    if run.error:
        found.append(Step("error", run.error, status="error"))
    return found


def _tool_step(made: ToolCallRecord) -> Step:
    # Written here, because JavaScript would round a long integer.
    values = [
        f"{name}={json.dumps(value, ensure_ascii=False, default=str)}"
        for name, value in made.args.items()
    ]
    call = f"{made.name}({', '.join(values)})"
    return Step("tool", made.error or made.result or "", call, made.status, made.seconds)


def transcript_data(run: Transcript) -> dict[str, Any]:
    """What the page shows of a run."""
    figures = run.model_dump(exclude={"messages", "tool_calls", "text", "error", "interrupts"})
    return {**figures, "steps": steps(run)}


def transcript_html(run: Transcript) -> str:
    """A run as an escaped fragment, for a page that is not ours."""
    lines = [f"{run.name}: {run.status.replace('_', ' ')} in {run.seconds:.2f} s"]
    for step in steps(run):
        text = step.text
        if step.call:
            took = "" if step.seconds is None else f" in {step.seconds:.3f} s"
            text = f"{step.call}\n{step.status}{took}: {text}"
        lines.append(f"{step.role:>10}  " + text.replace("\n", "\n" + " " * 12))
    body = escape("\n".join(lines))
    return f'<pre class="agent-transcript" style="white-space: pre-wrap; color: #000">{body}</pre>'
