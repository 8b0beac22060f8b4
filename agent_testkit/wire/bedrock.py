"""Amazon Bedrock's Converse and InvokeModel."""

from agent_testkit.wire import anthropic, openai
from agent_testkit.wire.format import Answer, Document, WireFormat

_TEXTS = ("outputText", "generation", "completion")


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
    if metrics := reply.get("amazon-bedrock-invocationMetrics"):
        cached = metrics.get("cacheReadInputTokenCount", 0)
        total = metrics["inputTokenCount"] + cached + metrics.get("cacheWriteInputTokenCount", 0)
        answer.count(total, metrics["outputTokenCount"], cached)
    elif "prompt_token_count" in reply:  # Llama
        answer.count(reply["prompt_token_count"], reply["generation_token_count"])
    elif "inputTextTokenCount" in reply:  # Titan
        written = sum(result["tokenCount"] for result in reply.get("results", ()))
        answer.count(reply["inputTextTokenCount"], written)
    for part in reply.get("results") or reply.get("outputs") or [reply]:
        answer.text += next((part[name] for name in (*_TEXTS, "text") if part.get(name)), "")
    if "type" in reply:
        anthropic.read(answer, reply)
    elif "choices" in reply:
        openai.read_chat(answer, reply)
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
        _TEXTS,
        usage_headers=("x-amzn-bedrock-input-token-count", "x-amzn-bedrock-output-token-count"),
    ),
)
