"""A cassette as a transcript for people."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from agent_testkit.cassette.storage import store
from agent_testkit.cassette.storage.recorded import RecordedCall, recorded_calls
from agent_testkit.cassette.transcript import ModelCall, model_call
from agent_testkit.cassette.upkeep.checking import stored_reply
from agent_testkit.wire import text_of

Line = tuple[str, str]
"""Who speaks, and what."""
_INSTRUCTIONS = ("system", "systemInstruction", "instructions")
_RESULTS = ("toolResult", "functionResponse")
_FROM_MODEL = ("assistant", "model", "function_call", "reasoning")


def transcript(path: Path, limit: int | None) -> str:
    """Each message appears once, cut to `limit` characters."""
    document = store.load(path)
    lines, models = [f"{path}, recorded {document.recorded}"], []
    instructions = ""
    for index, call in enumerate(recorded_calls(path, document)):
        reply = stored_reply(path, index, call)
        body = reply.body.decode(errors="replace")
        if call.entry.response.base64:
            body = f"({len(reply.body):,} bytes)"
        facts, said = [call.request.url], list(_sent(call))
        if model := model_call(call):
            models.append(model)
            facts = [model.model or call.request.url, *_figures([model])]
            told = "".join(text_of(call.request.body.data.get(key)) for key in _INSTRUCTIONS)
            said = [("system", told)] * (told != instructions) + said
            instructions = told
            said.append(("assistant", model.text))
            said += [("calls", f"{name}({_text(args)})") for name, args in model.tool_calls]
        if not (model and reply.status == 200 and (model.text or model.tool_calls)):
            said.append(("reply", body))
        if reply.status and not (model and reply.status == 200):
            facts.append(f"status {reply.status}")
        facts += [f"ended: {reply.ended}"] if reply.ended else []
        facts += _latency(call.entry.seconds)
        lines += "", _indented(f"{call.entry.call}. {', '.join(facts)}")
        lines += [_indented(f"  {who}: {_cut(text, limit)}") for who, text in said if text]
    count, seconds = len(document.calls), sum(call.seconds for call in document.calls)
    totals = [f"{count} call{'s' * (count != 1)}", *_figures(models), *_latency(seconds)]
    return "\n".join([*lines, "", f"Total: {', '.join(totals)}"])


def _figures(calls: list[ModelCall]) -> list[str]:
    counted = [call for call in calls if call.input_tokens is not None]
    if not counted:
        return ["tokens unknown"] if calls else []
    read = sum(call.input_tokens or 0 for call in counted)
    written = sum(call.output_tokens or 0 for call in counted)
    prices = [usd for call in counted if (usd := call.usd) is not None]
    tokens = f"{'at least ' * (len(counted) < len(calls))}{read:,} tokens in, {written:,} out"
    cost = f"{'at least ' * (len(prices) < len(calls))}${sum(prices):.6f}"
    return [tokens, cost if prices else "cost unknown"]


def _latency(seconds: float) -> list[str]:
    return [f"{seconds:.2f} s"] if seconds else []


def _sent(call: RecordedCall) -> Iterator[Line]:
    request, data = call.request, call.request.body.data
    if query := None if request.wire else request.head.data.get("query"):
        yield "query", _text(query)
    if request.conversation is None:
        asked = request.wire and (data.get("input") or data.get("prompt"))
        yield "sent", "(binary)" if request.form == "base64" else _text(asked or data or "")
        return
    # A continued conversation starts with the model's last reply, which has been shown.
    is_echo = request.conversation.length > len(call.added)
    for part in call.added:
        who = str(part.data.get("role") or part.data.get("type") or "user")
        is_echo = is_echo and who in _FROM_MODEL
        if not is_echo:
            yield from _message("tool" if who == "function_call_output" else who, part.data)


def _message(who: str, message: dict[str, Any]) -> Iterator[Line]:
    blocks = message.get("content") or message.get("parts") or message.get("output")
    if not blocks:
        yield who, _text(message)
    for block in blocks if isinstance(blocks, list) else [blocks or ""]:
        speaker = who
        if isinstance(block, dict):
            result = next((block[key] for key in _RESULTS if key in block), None)
            if result or block.get("type") == "tool_result":
                speaker, block = "tool", result or block
        yield speaker, text_of(block) or _text(block)


def _text(data: Any) -> str:
    return data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)


def _cut(text: str, limit: int | None) -> str:
    if limit is None or len(text) <= limit:
        return text
    return f"{text[:limit]}... ({len(text) - limit:,} more characters)"


def _indented(text: str) -> str:
    """So that no recorded text can pass for a line of the transcript's own."""
    return text.replace("\r\n", "\n").rstrip("\n").replace("\n", "\n    ")
