"""A cassette's model calls, in no provider's terms."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent_testkit.cassette.prices import price
from agent_testkit.cassette.storage import replies
from agent_testkit.cassette.storage.recorded import RecordedCall, recorded_calls
from agent_testkit.cassette.storage.schema import Document
from agent_testkit.cassette.traffic.exchange import Usage
from agent_testkit.wire import text_of


@dataclass(frozen=True)
class ModelCall:
    """One recorded call of a model. Placeholders such as `@{tmp_path}` stay in its texts."""

    number: int
    model: str | None
    user_text: str
    text: str
    tool_calls: list[tuple[str, Any]]
    input_tokens: int | None
    output_tokens: int | None
    cached_tokens: int
    seconds: float

    @property
    def tokens(self) -> int:
        return (self.input_tokens or 0) + (self.output_tokens or 0)

    @property
    def usd(self) -> float | None:
        return price(self.model, self.input_tokens, self.output_tokens, self.cached_tokens)


def model_calls(path: Path, document: Document) -> list[ModelCall]:
    return [found for call in recorded_calls(path, document) if (found := model_call(call))]


def model_call(call: RecordedCall) -> ModelCall | None:
    if call.request.wire is None:
        return None
    reply = replies.to_reply(call.entry.response, lambda name: "@{" if name == "@{}" else name)
    answer, usage = reply.answer(call.request.wire), call.entry.usage or Usage()
    return ModelCall(
        call.entry.call,
        usage.model,
        _user_text(call),
        answer.text,
        answer.tool_calls,
        usage.input,
        usage.output,
        usage.cached,
        call.entry.seconds,
    )


def _user_text(call: RecordedCall) -> str:
    request = call.request
    for turn in request.conversation.backwards() if request.conversation else ():
        message = turn.message.data
        blocks = message.get("content") or message.get("parts")
        if isinstance(blocks, list):  # Some providers send tool results as the user's words.
            blocks = [block for block in blocks if isinstance(block, dict) and "text" in block]
        if message.get("role", "user") == "user" and (text := text_of(blocks)):
            return text
    return text_of(request.body.data.get("input") or request.body.data.get("prompt"))
