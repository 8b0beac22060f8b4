"""Ollama's own API."""

from agent_testkit.wire.format import Answer, Document, WireFormat


def _read(answer: Answer, reply: Document) -> None:
    answer.model = reply.get("model") or answer.model
    if "prompt_eval_count" in reply:
        answer.count(reply["prompt_eval_count"], reply.get("eval_count", 0))
    message = reply.get("message", {})
    answer.text += message.get("content") or reply.get("response") or ""
    for call in message.get("tool_calls") or ():
        answer.add_call(None, call["function"]["name"], call["function"].get("arguments"))


FORMATS = (
    WireFormat(
        "Ollama",
        "/api/(?:chat|generate|embed)",
        "messages",
        _read,
        ("content", "thinking", "response"),
        needs_model=True,
    ),
)
