"""Cohere's chat and embeddings."""

from agent_testkit.wire.format import Answer, Document, WireFormat, text_of


def _read(answer: Answer, reply: Document) -> None:
    body: Document = reply.get("delta") or reply
    whole: Document = reply.get("response") or reply
    figures: Document = body.get("usage") or whole.get("meta") or {}
    if billed := figures.get("billed_units"):
        answer.count(billed.get("input_tokens"), billed.get("output_tokens", 0))
    message = body.get("message", body)
    answer.text += text_of(message)
    calls = message.get("tool_calls") or []
    for call in calls if isinstance(calls, list) else [calls]:
        function = call.get("function", call)
        arguments = function.get("arguments", function.get("parameters"))
        answer.add_call(reply.get("index"), function.get("name"), arguments)


_PIECES = ("text", "arguments", "tool_plan")
FORMATS = (
    WireFormat("Cohere", "/v[12]/(?:chat|embed)", "messages", _read, _PIECES, needs_model=True),
)
