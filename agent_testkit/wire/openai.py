"""OpenAI's chat, completions, Responses and embeddings, also on Azure and compatible servers."""

from agent_testkit.wire.format import Answer, Document, WireFormat, text_of


def read_chat(answer: Answer, reply: Document) -> None:
    answer.model = reply.get("model") or answer.model
    if usage := reply.get("usage"):
        cached = (usage.get("prompt_tokens_details") or {}).get("cached_tokens")
        read = usage.get("prompt_tokens", usage.get("total_tokens"))
        answer.count(read, usage.get("completion_tokens", 0), cached)
    for choice in reply.get("choices", ()):
        if choice.get("index"):
            continue
        message = choice.get("message") or choice.get("delta") or choice
        answer.text += text_of(message)
        for call in message.get("tool_calls") or ():
            key = call.get("index") if "delta" in choice else None
            answer.add_call(key, call["function"].get("name"), call["function"].get("arguments"))


def _read_response(answer: Answer, reply: Document) -> None:
    if reply.get("type") == "response.output_item.done":
        items = [reply["item"]]
    else:
        items = reply.get("output", ())
    for item in items:
        if item["type"] == "message":
            answer.text += text_of(item)
        elif item["type"] == "function_call":
            answer.add_call(None, item["name"], item["arguments"])
    whole = reply.get("response", reply)
    answer.model = whole.get("model") or answer.model
    if usage := whole.get("usage"):
        cached = (usage.get("input_tokens_details") or {}).get("cached_tokens")
        answer.count(usage["input_tokens"], usage["output_tokens"], cached)


_PIECES = ("content", "arguments", "refusal", "reasoning", "reasoning_content")
FORMATS = (
    WireFormat("OpenAI chat", "/chat/completions", "messages", read_chat, _PIECES),
    WireFormat("OpenAI completions", "/completions", None, read_chat, ("text",), True),
    WireFormat("OpenAI Responses", "/responses", "input", _read_response, ("delta",), True),
    WireFormat("OpenAI embeddings", "/embeddings", None, read_chat),
)
