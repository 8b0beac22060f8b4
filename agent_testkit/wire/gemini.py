"""Google's Gemini API and Vertex."""

from agent_testkit.wire.format import Answer, Document, WireFormat


def _read(answer: Answer, reply: Document) -> None:
    answer.model = reply.get("modelVersion") or answer.model
    if usage := reply.get("usageMetadata"):
        written = usage.get("candidatesTokenCount", 0) + usage.get("thoughtsTokenCount", 0)
        answer.count(usage.get("promptTokenCount"), written, usage.get("cachedContentTokenCount"))
    if predictions := reply.get("predictions"):  # Embeddings on Vertex.
        answer.count(
            sum(each["embeddings"]["statistics"]["token_count"] for each in predictions), 0
        )
    for part in reply["candidates"][0]["content"]["parts"]:
        if call := part.get("functionCall"):
            answer.add_call(None, call["name"], call.get("args"))
        elif not part.get("thought"):
            answer.text += part.get("text", "")


FORMATS = (
    WireFormat("Gemini", ":(?:generate|streamGenerate)Content", "contents", _read, ("text",)),
    WireFormat(
        "Gemini embeddings",
        "/models/[^/]+:(?:embedContent|batchEmbedContents|predict)",
        None,
        _read,
    ),
)
