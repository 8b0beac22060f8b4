"""Amazon Bedrock's Converse and InvokeModel."""

from agent_testkit.wire import anthropic
from agent_testkit.wire.format import Answer, Document, WireFormat


def _read_converse(answer: Answer, reply: Document) -> None:
    if usage := reply.get("usage"):
        cached = usage.get("cacheReadInputTokens", 0)
        total = usage["inputTokens"] + cached + usage.get("cacheWriteInputTokens", 0)
        answer.count(total, usage["outputTokens"], cached)
    if "output" in reply:
        blocks = reply["output"]["message"]["content"]
    else:
        blocks = [reply.get("start") or reply["delta"]]
    for block in blocks:
        answer.text += block.get("text", "")
        if call := block.get("toolUse"):
            answer.add_call(reply.get("contentBlockIndex"), call.get("name"), call.get("input"))


def _read_invoke(answer: Answer, reply: Document) -> None:
    """InvokeModel speaks each vendor's own format; Amazon's wraps a Converse event in its name."""
    if "type" in reply:
        anthropic.read(answer, reply)
    else:
        _read_converse(answer, reply if "output" in reply else next(iter(reply.values())))


FORMATS = (
    WireFormat(
        "Bedrock Converse",
        "/model/.+/converse(?:-stream)?",
        "messages",
        _read_converse,
        ("text", "input"),
    ),
    WireFormat(
        "Bedrock InvokeModel",
        "/model/.+/invoke(?:-with-response-stream)?",
        "messages",
        _read_invoke,
        ("outputText", "generation", "completion"),
    ),
)
