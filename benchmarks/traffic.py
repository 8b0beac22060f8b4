"""Made-up traffic of a tool-calling agent: 2 KB tool results and 150-word replies."""

import json
import os
import random
import uuid
from dataclasses import dataclass

from tests.kit.stub import Reply, chat, chat_events, sse

WORDS = (  # noqa: SIM905
    "the of and to in is that for it with as was on be at by this from or an are not but which "
    "report figures quarter customer shipment invoice balance review summary pending approved "
    "warehouse schedule estimate, revised. total, margin. account"
).split()
SCHEMA = {"type": "object", "properties": {"path": {"type": "string"}}, "required": ["path"]}
TOOLS = [
    {"name": name, "description": f"{name} in the workspace, given its path.", "parameters": SCHEMA}
    for name in ("read_file", "write_file", "list_files", "search_in_file")
]


@dataclass
class Call:
    path: str
    body: bytes
    reply: bytes
    content_type: str = "application/json"
    method: str = "POST"

    def respond(self) -> Reply:
        if self.content_type == "text/event-stream":
            return sse([self.reply])
        return Reply(self.reply, headers={"content-type": self.content_type})


def encode(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), ensure_ascii=False).encode()


def prose(rng: random.Random, words: int = 150) -> str:
    return " ".join(rng.choices(WORDS, k=words))


def tool_result(rng: random.Random) -> str:
    return "\n".join(prose(rng, 14) for _ in range(40))[:2047] + "."


def listing(rng: random.Random) -> str:
    """2 KB in which every line has a path and a fresh UUID."""
    lines = (
        f"{os.getcwd()}/{rng.choice(WORDS)}.txt {uuid.uuid4()} {prose(rng, 4)}" for _ in range(24)
    )
    return "\n".join(lines)


def openai(calls: int, streamed: bool = False, result=tool_result, opening=None) -> list[Call]:
    rng = random.Random(calls)
    messages = [{"content": prose(rng, 60), "role": "system"}]
    messages.append({"content": opening or prose(rng, 30), "role": "user"})
    tools = [{"type": "function", "function": tool} for tool in TOOLS]
    traffic = []
    for turn in range(calls):
        body = encode(
            {"messages": messages, "model": "gpt-4o-mini", "stream": streamed, "tools": tools}
        )
        text, asked = prose(rng), [("read_file", {"path": f"{turn}.txt"})]
        reply = chat(text, asked if turn < calls - 1 else ()).body
        message = reply["choices"][0]["message"]
        tool_calls = [call | {"id": f"call_{turn}"} for call in message.get("tool_calls", ())]
        message["tool_calls"] = tool_calls or None
        if streamed:
            last = [{"tool_calls": [{"index": 0, **call}]} for call in tool_calls]
            events = chat_events([f"{word} " for word in text.split()] + last)
            traffic.append(
                Call("/v1/chat/completions", body, b"".join(events), "text/event-stream")
            )
        else:
            traffic.append(Call("/v1/chat/completions", body, encode(reply)))
        messages += [
            message,
            {"content": result(rng), "role": "tool", "tool_call_id": f"call_{turn}"},
        ]
    return traffic


def anthropic(calls: int) -> list[Call]:
    """With the cache mark on the last message, which moves on every turn."""
    rng, traffic = random.Random(calls), []
    system, messages = (
        prose(rng, 60),
        [{"role": "user", "content": [{"type": "text", "text": "Go."}]}],
    )
    for turn in range(calls):
        marked = [messages[-1]["content"][0] | {"cache_control": {"type": "ephemeral"}}]
        sent = [*messages[:-1], {"role": "user", "content": marked}]
        body = {
            "max_tokens": 1024,
            "messages": sent,
            "model": "claude",
            "system": system,
            "tools": TOOLS,
        }
        use = {"type": "tool_use", "id": f"t{turn}", "name": "read_file", "input": {"path": "a"}}
        message = {"role": "assistant", "content": [{"type": "text", "text": prose(rng)}, use]}
        reply = message | {"type": "message", "usage": {"input_tokens": 9, "output_tokens": 9}}
        traffic.append(Call("/v1/messages", encode(body), encode(reply)))
        block = {"type": "tool_result", "tool_use_id": f"t{turn}", "content": tool_result(rng)}
        messages += [message, {"role": "user", "content": [block]}]
    return traffic


def gemini(calls: int) -> list[Call]:
    rng, traffic = random.Random(calls), []
    contents = [{"parts": [{"text": prose(rng, 90)}], "role": "user"}]
    for _ in range(calls):
        body = json.dumps({"contents": contents, "tools": [{"functionDeclarations": TOOLS}]})
        asked = {"functionCall": {"name": "read_file", "args": {"path": "a"}}}
        content = {"parts": [{"text": prose(rng)}, asked], "role": "model"}
        reply = json.dumps({"candidates": [{"content": content}]}, indent=2)
        traffic.append(Call("/v1beta/models/gemini:generateContent", body.encode(), reply.encode()))
        answer = {"name": "read_file", "response": {"output": tool_result(rng)}}
        contents += [content, {"parts": [{"functionResponse": answer}], "role": "user"}]
    return traffic
