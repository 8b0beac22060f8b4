"""Anthropic's messages, also as Vertex serves them."""

from agent_testkit.wire.format import Answer, Document, WireFormat


def read(answer: Answer, reply: Document) -> None:
    message = reply.get("message", reply)
    answer.model = message.get("model") or answer.model
    if usage := message.get("usage"):
        cached = usage.get("cache_read_input_tokens") or 0
        fresh = usage.get("input_tokens")
        written = usage.get("cache_creation_input_tokens") or 0
        total = None if fresh is None else fresh + cached + written
        answer.count(total, usage.get("output_tokens"), cached)
    for block in message.get("content") or [reply.get("content_block") or reply["delta"]]:
        answer.text += block.get("text", "")
        if block.get("type") == "tool_use":
            answer.add_call(reply.get("index"), block["name"], block.get("input"))
        elif "partial_json" in block:
            answer.add_call(reply["index"], None, block["partial_json"])


_PIECES = ("text", "partial_json", "thinking")
FORMATS = (
    WireFormat("Anthropic", "/v1/messages", "messages", read, _PIECES, needs_model=True),
    WireFormat("Anthropic on Vertex", ":(?:raw|streamRaw)Predict", "messages", read, _PIECES),
)
