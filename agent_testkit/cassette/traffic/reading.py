"""Turn what an HTTP client is about to send into a `Request`."""

import re
from base64 import b64encode
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

import msgspec

from agent_testkit.cassette.traffic.conversations import Conversations
from agent_testkit.cassette.traffic.exchange import BodyForm, Headers, Part, Request
from agent_testkit.cassette.traffic.headers import role
from agent_testkit.cassette.traffic.hosts import is_local
from agent_testkit.cassette.values.binding import Changing
from agent_testkit.cassette.values.secrets import REDACTED, Secrets
from agent_testkit.cassette.values.signs import (
    field_role,
    in_named_fields,
    is_distinctive,
    looks_random,
)
from agent_testkit.cassette.values.spans import find_all, splice
from agent_testkit.wire import WireFormat, detect

_decode = msgspec.json.Decoder().decode
_BOUNDARY = re.compile(r'boundary="?([^";]+)', re.IGNORECASE)
_PART_NAME = re.compile(r'\bname="([^"]*)"')
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_DEEPEST = 100


def model_api(url: str, body: Any) -> WireFormat | None:
    """The model API of a request, given its `url` (after the method) and its JSON body."""
    method, _, address = url.partition(" ")
    wire = detect(method, address)
    if wire is None or not isinstance(body, dict) or (wire.needs_model and "model" not in body):
        return None
    return wire


def take_messages(wire: WireFormat | None, body: Any) -> list[Any]:
    """Remove the conversation from `body`, if it has one, and return it."""
    messages = body.get(wire.conversation) if wire else None
    if wire and isinstance(messages, list) and set(map(type, messages)) == {dict}:
        return list(body.pop(wire.conversation))
    return []


def decompress(body: bytes, encoding: str) -> bytes:
    """Undo a content encoding. A body that only claims to have one is returned as it is."""
    import httpx

    with suppress(httpx.DecodingError):
        return httpx.Response(200, headers={"content-encoding": encoding}, content=body).content
    return body


def shallow_json(body: bytes) -> Any:
    """Raises ValueError for JSON too deep for a cassette to hold as data, so that it stays text."""
    level = [data := _decode(body)]
    for _ in range(_DEEPEST):
        nested = [item for item in level if isinstance(item, dict | list)]
        if not nested:
            return data
        level = [
            inner
            for item in nested
            for inner in (item.values() if isinstance(item, dict) else item)
        ]
    raise ValueError("nested too deeply")


def content(body: bytes, secrets: Secrets) -> tuple[BodyForm, str]:
    """A body as text, or else in base64 with its secrets overwritten in place."""
    if b"\0" not in body:
        with suppress(UnicodeDecodeError):
            return "text", body.decode()
    secrets.add_environment()
    text = body.decode("latin-1")
    spans = find_all(text, [secrets.spans])
    masked = splice(text, ((start, end, "x" * (end - start)) for start, end, _, _ in spans))
    return "base64", b64encode(masked.encode("latin-1")).decode()


def _is_private(header: str, value: str) -> bool:
    """Whether an identity header holds an account id or a session's token, and not a plain name."""
    return looks_random(value) if "session" in header else is_distinctive(value)


class RequestReader:
    """Reads the requests of one run, and learns the credentials in them."""

    def __init__(self, changing: Changing) -> None:
        self._changing = changing
        self._secrets = changing.secrets
        self._heads: dict[object, Part] = {}
        self._conversations = Conversations()

    def read(self, method: str, url: str, headers: Headers, body: bytes) -> Request:
        telling = tuple([header for header in headers if role(header[0]) != "incidental"])
        head = self._heads.get((method, url, telling))
        if head is None:
            head = self._heads[method, url, telling] = self._head(method, url, telling)
        if request := self._conversations.continued(head, body):
            return request
        given = {name.lower(): value for name, value in headers}
        if encoding := given.get("content-encoding"):
            body = decompress(body, encoding)
        if wire := detect(method, url):
            with suppress(ValueError, RecursionError):
                if request := self._conversations.read(head, body, wire, self._redact):
                    return request
        form, data = self._body(body, given.get("content-type", ""))
        return Request(head, form, Part(data), None, None)

    def _head(self, method: str, url: str, headers: tuple[tuple[str, str], ...]) -> Part:
        parts = urlsplit(url)
        host = parts.netloc.rpartition("@")[2].lower()
        host = host.removesuffix(":443" if parts.scheme == "https" else ":80")
        if parts.password:
            self._secrets.add(unquote(parts.password))
        if parts.port and is_local(parts.hostname or ""):
            self._changing.ports.add(str(parts.port))
        head: dict[str, Any] = {"url": f"{method} {parts.scheme}://{host}{parts.path or '/'}"}
        to_model = detect(method, url) is not None
        if parts.query:
            head["query"] = self._fields(parts.query)
            if to_model and "key" in head["query"]:
                head["query"]["key"] = REDACTED
        matched: dict[str, str] = {}
        for name, value in headers:
            name = name.lower()
            if role(name) == "identity" and not (to_model or _is_private(name, value)):
                matched[name] = value  # Too plain to be a secret, and the wrong one must not pass.
            elif role(name) != "matched":
                self._secrets.add_header(name, value)
            elif name == "content-type":
                if not to_model:
                    matched[name] = value.partition(";")[0].strip().lower()
            elif name != "accept" or not (to_model or value == "*/*"):
                if looks_random(value) and not name.startswith("if-"):
                    self._secrets.add(value, "doubtful")
                matched[name] = f"{matched[name]}, {value}" if name in matched else value
        return Part(head | {"headers": matched} if matched else head)

    def _fields(self, text: str) -> dict[str, Any]:
        fields: dict[str, list[Any]] = {}
        for name, value in parse_qsl(text, keep_blank_values=True, errors="backslashreplace"):
            fields.setdefault(name, []).append(self._field(name, value))
        return {name: values if values[1:] else values[0] for name, values in fields.items()}

    def _field(self, name: str, value: str) -> str:
        """A field's value, or `REDACTED` if its name says that it is a credential."""
        match field_role(name):
            case "credential":
                self._secrets.add_header(name, value)
                return REDACTED
            case "maybe" if "passw" in name.lower():
                self._secrets.add(value)
            # A bare "key" is mostly the name of an object, and then often a UUID.
            case "maybe" if looks_random(value) and not (
                name.lower() == "key" and _UUID.search(value)
            ):
                is_unclear = name.lower() == "key" or name.lower().endswith("token")
                self._secrets.add(value, "doubtful" if is_unclear else "sure")
        return value

    def _redact(self, data: Any) -> Any:
        """Pass every text field of freshly parsed JSON through `_field`, in place."""
        pending = [data]
        for node in pending:
            if type(node) is dict:
                for name, value in node.items():
                    if type(value) is not str:
                        pending.append(value)
                    elif field_role(name) != "data":
                        node[name] = self._field(name, value)
            elif type(node) is list and node and type(node[0]) is dict:
                pending += node
        return data

    def _body(self, body: bytes, content_type: str) -> tuple[BodyForm | None, Any]:
        if not body:
            return None, None
        with suppress(ValueError, RecursionError):
            if "json" in content_type or body.startswith(b"{"):
                return "json", self._redact(shallow_json(body))
            if "x-www-form-urlencoded" in content_type and b"=" in body:
                return "form", self._fields(body.decode())
        if boundary := _BOUNDARY.search(content_type):
            sections = (b"\r\n" + body).split(b"\r\n--" + boundary[1].encode())
            if sections[0] == b"" and sections[-1].strip() == b"--":
                return "parts", [self._section(section) for section in sections[1:-1]]
        if "xml" in content_type:
            for secret in in_named_fields(body.decode("latin-1")):
                self._secrets.add(secret)
        return content(body, self._secrets)

    def _section(self, section: bytes) -> dict[str, str]:
        head, _, body = section.partition(b"\r\n\r\n")
        lines = head.decode(errors="backslashreplace").strip().split("\r\n")
        kept = "\n".join(line for line in lines if not line.lower().startswith("content-length"))
        form, text = content(body, self._secrets)
        name = _PART_NAME.search(kept)
        return {"headers": kept, form: self._field(name[1] if name else "", text)}
