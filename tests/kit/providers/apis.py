"""Each provider's API as a stub speaks it, and the real LangChain model that listens.

A reply is a text or a call of `read_file`, and a stream sends either in small pieces.
"""

import base64
import json
import struct
from dataclasses import dataclass
from functools import cache
from zlib import crc32

from tests.kit.providers.clients import NO_CERTIFICATES
from tests.kit.stub import Reply, chat, chat_events, sse

KEY = "made-up-key-4f9a7c21d0"
AWS_KEY_ID = "MADEUPKEYID0000001"
GOOGLE_PROJECT = "made-up-project-4711"
TOOL = "read_file"
NOVEL = {"novel_field": {"kept": [1, 2.5, None, "é"]}}
CLAUDE, GEMINI = "claude-sonnet-4-5", "gemini-2.5-flash"


def pieces(text):
    return [text[at : at + 7] for at in range(0, len(text), 7)]


def named_events(events):
    return sse([f"event: {e['type']}\ndata: {json.dumps(e)}\n\n".encode() for e in events])


def openai_chat(seen, text, args):
    if not seen.json.get("stream"):
        return Reply(chat(text, [(TOOL, args)] if args else []).body | NOVEL)
    if not args:
        return sse(chat_events([*pieces(text), NOVEL]))
    calls = [{"id": "call_0", "type": "function", "function": {"name": TOOL, "arguments": ""}}]
    calls += [{"function": {"arguments": piece}} for piece in pieces(json.dumps(args))]
    return sse(chat_events([{"tool_calls": [{"index": 0, **call}]} for call in calls]))


def openai_responses(seen, text, args):
    if args:
        whole, kind = json.dumps(args), "function_call_arguments"
        begun = {"type": "function_call", "id": "fc_1", "call_id": "call_0", "name": TOOL}
        begun, item = begun | {"arguments": ""}, begun | {"arguments": whole}
    else:
        whole, kind = text, "output_text"
        begun = {"type": "message", "id": "msg_1", "role": "assistant", "content": []}
        item = begun | {"content": [{"type": "output_text", "text": text, "annotations": []}]}
    head = {"id": "resp_1", "object": "response", "created_at": 1, "model": "gpt-4o-mini"}
    head |= {"parallel_tool_calls": True, "tool_choice": "auto", "tools": [], **NOVEL}
    usage = {
        "input_tokens": 10,
        "output_tokens": 5,
        "total_tokens": 15,
        "input_tokens_details": {"cached_tokens": 0},
        "output_tokens_details": {"reasoning_tokens": 0},
    }
    done = head | {"status": "completed", "output": [item], "usage": usage}
    if not seen.json.get("stream"):
        return Reply(done)
    at = {"output_index": 0, "content_index": 0, "item_id": item["id"]}
    events = [
        {"type": "response.created", "response": head | {"output": []}},
        {"type": "response.output_item.added", "output_index": 0, "item": begun},
        *({"type": f"response.{kind}.delta", "delta": piece, **at} for piece in pieces(whole)),
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {"type": "response.completed", "response": done},
    ]
    return named_events([e | {"sequence_number": n} for n, e in enumerate(events)])


def claude(text, args):
    """The whole message, and the events that stream it."""
    if args:
        block = {"type": "tool_use", "id": "toolu_1", "name": TOOL, "input": args}
        deltas = [{"type": "input_json_delta", "partial_json": p} for p in pieces(json.dumps(args))]
    else:
        block = {"type": "text", "text": text}
        deltas = [{"type": "text_delta", "text": piece} for piece in pieces(text)]
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": CLAUDE, **NOVEL}
    stop = {"stop_reason": "tool_use" if args else "end_turn", "stop_sequence": None}
    usage = {"input_tokens": 10, "output_tokens": 5}
    begun = head | {"content": [], "usage": usage | {"output_tokens": 1}}
    empty = block | ({"input": {}} if args else {"text": ""})
    return head | stop | {"content": [block], "usage": usage}, [
        {"type": "message_start", "message": begun},
        {"type": "content_block_start", "index": 0, "content_block": empty},
        {"type": "ping"},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": stop, "usage": {"output_tokens": 5}},
        {"type": "message_stop"},
    ]


def anthropic(seen, text, args):
    whole, events = claude(text, args)
    return named_events(events) if seen.json.get("stream") else Reply(whole)


def gemini_chunks(text, args):
    parts = [{"functionCall": {"name": TOOL, "args": args}}] if args else []
    parts = parts or [{"text": piece} for piece in pieces(text)]
    chunks = [
        {"candidates": [{"content": {"role": "model", "parts": [part]}}], "modelVersion": GEMINI}
        for part in parts
    ]
    usage = {"promptTokenCount": 10, "candidatesTokenCount": 5, "totalTokenCount": 15}
    chunks[-1] |= {"usageMetadata": usage, **NOVEL}
    chunks[-1]["candidates"][0]["finishReason"] = "STOP"
    return chunks


def gemini(seen, text, args):
    chunks = gemini_chunks(text, args)
    if "streamGenerate" in seen.path:
        return sse([f"data: {json.dumps(chunk)}\r\n\r\n".encode() for chunk in chunks])
    if text:
        chunks[-1]["candidates"][0]["content"]["parts"] = [{"text": text}]
    return Reply(chunks[-1])


def aws_frame(kind, payload):
    named = {":event-type": kind, ":content-type": "application/json", ":message-type": "event"}
    head = b"".join(
        struct.pack(f">B{len(name)}sBH", len(name), name.encode(), 7, len(value)) + value.encode()
        for name, value in named.items()
    )
    body = json.dumps(payload, separators=(",", ":")).encode()
    frame = struct.pack(">II", len(head) + len(body) + 16, len(head))
    frame += struct.pack(">I", crc32(frame)) + head + body
    return frame + struct.pack(">I", crc32(frame))


def aws_stream(events):
    frames = (aws_frame(kind, payload) for kind, payload in events)
    return Reply(frames, headers={"content-type": "application/vnd.amazon.eventstream"})


def converse(seen, text, args):
    call = {"toolUseId": "tooluse_1", "name": TOOL}
    stop = {"stopReason": "tool_use" if args else "end_turn", **NOVEL}
    usage = {"inputTokens": 10, "outputTokens": 5, "totalTokens": 15}
    figures = {"usage": usage, "metrics": {"latencyMs": 1}}
    if not seen.path.endswith("-stream"):
        block = {"toolUse": call | {"input": args}} if args else {"text": text}
        message = {"role": "assistant", "content": [block]}
        return Reply({"output": {"message": message}} | stop | figures)
    at = {"contentBlockIndex": 0}
    events = [("messageStart", {"role": "assistant"})]
    if args:
        events.append(("contentBlockStart", at | {"start": {"toolUse": call}}))
        deltas = [{"toolUse": {"input": piece}} for piece in pieces(json.dumps(args))]
    else:
        deltas = [{"text": piece} for piece in pieces(text)]
    events += [("contentBlockDelta", at | {"delta": delta}) for delta in deltas]
    events += [("contentBlockStop", at), ("messageStop", stop), ("metadata", figures)]
    return aws_stream(events)


def invoke_model(seen, text, args):
    whole, events = claude(text, args)
    if not seen.path.endswith("-stream"):
        counts = {"x-amzn-bedrock-input-token-count": 10, "x-amzn-bedrock-output-token-count": 5}
        return Reply(whole, headers=counts)
    events[-1]["amazon-bedrock-invocationMetrics"] = {"inputTokenCount": 10, "outputTokenCount": 5}
    wrapped = [base64.b64encode(json.dumps(event).encode()).decode() for event in events]
    return aws_stream([("chunk", {"bytes": data, "p": "abc"}) for data in wrapped])


def ollama(seen, text, args):
    messages = [{"content": piece} for piece in pieces(text or "")]
    if args:
        messages = [
            {"content": "", "tool_calls": [{"function": {"name": TOOL, "arguments": args}}]}
        ]
    lines = [
        {"model": "llama3.2", "message": {"role": "assistant", **message}, "done": False}
        for message in [*messages, {"content": ""}]
    ]
    lines[-1] |= {"done": True, "done_reason": "stop", "prompt_eval_count": 10, "eval_count": 5}
    lines[-1] |= NOVEL
    chunks = (f"{json.dumps(line)}\n".encode() for line in lines)
    return Reply(chunks, headers={"content-type": "application/x-ndjson"})


def cohere(seen, text, args):
    events = [{"type": "message-start", "delta": {"message": {"content": [], "tool_calls": []}}}]
    events += [
        {"type": "content-delta", "index": 0, "delta": {"message": {"content": {"text": piece}}}}
        for piece in pieces(text)
    ]
    usage = {"billed_units": {"input_tokens": 10, "output_tokens": 5}}
    return named_events([*events, {"type": "message-end", "delta": {"usage": usage}}])


def openai_model(url, key, **options):
    from langchain_openai import ChatOpenAI

    return ChatOpenAI(
        model="gpt-4o-mini", base_url=f"{url}/v1", api_key=key, stream_usage=True, **options
    )


def azure_model(url, key):
    from langchain_openai import AzureChatOpenAI

    where = {"azure_endpoint": url, "azure_deployment": "mini", "api_version": "2025-04-01-preview"}
    return AzureChatOpenAI(api_key=key, stream_usage=True, **where)


def anthropic_model(url, key):
    from langchain_anthropic import ChatAnthropic

    return ChatAnthropic(model=CLAUDE, base_url=url, api_key=key, max_tokens=100)


def gemini_model(url, key):
    from langchain_google_genai import ChatGoogleGenerativeAI

    return ChatGoogleGenerativeAI(model=GEMINI, base_url=url, api_key=key)


def vertex_model(url, key):
    from google.oauth2.credentials import Credentials
    from langchain_google_genai import ChatGoogleGenerativeAI

    project = GOOGLE_PROJECT if key == KEY else "another-project-0815"
    where = {"vertexai": True, "project": project, "location": "us-central1", "base_url": url}
    return ChatGoogleGenerativeAI(model=GEMINI, credentials=Credentials(key), **where)


@cache
def _aws_session():
    import boto3

    return boto3.Session(region_name="us-east-1")


def bedrock_model(kind):
    def make(url, key):
        import langchain_aws

        keys = {"aws_access_key_id": AWS_KEY_ID, "aws_secret_access_key": "made-up"}
        keys |= {"aws_session_token": key, "endpoint_url": url}
        return getattr(langchain_aws, kind)(
            model="anthropic.claude-sonnet-4-5-20250929-v1:0",
            region_name="us-east-1",
            client=_aws_session().client("bedrock-runtime", **keys),
            bedrock_client=_aws_session().client("bedrock", **keys),
        )

    return make


def ollama_model(url, key):
    from langchain_ollama import ChatOllama

    options = {"headers": {"authorization": f"Bearer {key}"}, "verify": NO_CERTIFICATES}
    return ChatOllama(model="llama3.2", base_url=url, client_kwargs=options)


@dataclass
class Api:
    model: object
    reply: object


APIS = {
    "openai": Api(openai_model, openai_chat),
    "responses": Api(lambda *args: openai_model(*args, use_responses_api=True), openai_responses),
    "azure": Api(azure_model, openai_chat),
    "anthropic": Api(anthropic_model, anthropic),
    "gemini": Api(gemini_model, gemini),
    "vertex": Api(vertex_model, gemini),
    "converse": Api(bedrock_model("ChatBedrockConverse"), converse),
    "invoke-model": Api(bedrock_model("ChatBedrock"), invoke_model),
    "ollama": Api(ollama_model, ollama),
}
