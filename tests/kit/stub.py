"""A loopback server that stands in for a provider. Nothing it says comes from a model."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Seen:
    method: str
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Reply:
    """`body` is JSON data, bytes, or an iterator of chunks; a None chunk breaks the connection."""

    body: object = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


USAGE = {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 15}


def chat(text=None, calls=(), model="gpt-4o-mini"):
    """An OpenAI chat completion. Each of `calls` is a name and its arguments."""
    message = {"role": "assistant", "content": text}
    if calls:
        message["tool_calls"] = [
            {
                "id": f"call_{number}",
                "type": "function",
                "function": {"name": name, "arguments": json.dumps(args)},
            }
            for number, (name, args) in enumerate(calls)
        ]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if calls else "stop"}
    head = {"id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": model}
    return Reply({**head, "choices": [choice], "usage": USAGE})


def chat_events(deltas, model="gpt-4o-mini"):
    """The server-sent events of an OpenAI chat stream. A delta is a text or a dict."""
    head = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": model}
    deltas = [{"content": delta} if isinstance(delta, str) else delta for delta in deltas]
    choices = [
        {"index": 0, "delta": delta, "finish_reason": None}
        for delta in [{"role": "assistant"}, *deltas]
    ]
    choices.append({"index": 0, "delta": {}, "finish_reason": "stop"})
    events = [{**head, "choices": [choice]} for choice in choices]
    events.append({**head, "choices": [], "usage": USAGE})
    lines = [json.dumps(event, separators=(",", ":"), ensure_ascii=False) for event in events]
    return [f"data: {line}\n\n".encode() for line in [*lines, "[DONE]"]]


def sse(chunks):
    return Reply(iter(chunks), headers={"content-type": "text/event-stream"})


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def read_body(self):
        if self.headers.get("transfer-encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("content-length", 0)))
        chunks = []
        while size := int(self.rfile.readline(), 16):
            chunks.append(self.rfile.read(size + 2)[:-2])
        self.rfile.readline()
        return b"".join(chunks)

    def answer(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        request = Seen(self.command, self.path, headers, self.read_body())
        self.server.seen.append(request)
        reply = self.server.respond(request)
        body, headers = reply.body, dict(reply.headers)
        if isinstance(body, dict | list):
            body = json.dumps(body).encode()
            headers.setdefault("content-type", "application/json")
        whole = isinstance(body, bytes)
        headers |= {"content-length": len(body)} if whole else {"transfer-encoding": "chunked"}
        self.send_response(reply.status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        if whole:
            self.wfile.write(body)
            return
        for chunk in body:
            if chunk is None:
                self.close_connection = True
                return
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = answer

    def log_message(self, *args):
        pass


class Stub(ThreadingHTTPServer):
    """`with Stub(lambda request: chat("hi")) as stub:` serves at `stub.url`, and keeps `seen`."""

    request_queue_size = 128

    def __init__(self, respond=lambda request: chat("stub answer")):
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond = respond
        self.seen = []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, request, client_address):
        pass  # A client that hangs up early is a case under test.

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()
