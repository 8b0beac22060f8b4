"""AWS event streams, to and from text.

An event's text is a line of `name=value` headers, then its payload. Where the payload wraps a
document in base64, the document stands decoded after a `bytes=` mark, so that it can be read,
scrubbed and bound.
"""

import re
import struct
from base64 import b64decode, b64encode
from functools import lru_cache
from urllib.parse import parse_qsl, urlencode
from zlib import crc32

_STRING = 7
_WRAPPED = re.compile(r'\{"bytes":"([A-Za-z0-9+/=]*)"([^\n]*)')
_MARK = "\nbytes="


def split(body: bytes) -> list[str]:
    """The text of each whole frame. Raises ValueError for a frame that text cannot hold."""
    events, start = [], 0
    while start + 12 <= len(body):
        size, header_size = struct.unpack_from(">II", body, start)
        frame = body[start : start + size]
        if len(frame) < size:
            break
        if size < 16 + header_size or crc32(frame[:-4]) != int.from_bytes(frame[-4:]):
            raise ValueError("damaged event frame")
        head = urlencode(_headers(frame[12 : 12 + header_size]), safe=":/")
        payload = frame[12 + header_size : -4].decode()
        if wrapped := _WRAPPED.fullmatch(payload):
            events.append(f"{head}{_MARK}{b64decode(wrapped[1]).decode()}\n{wrapped[2]}")
        else:
            events.append(f"{head}\n{payload}")
        start += size
    return events


def _headers(data: bytes) -> list[tuple[str, str]]:
    headers = []
    while data:
        name, data = data[1 : 1 + data[0]], data[1 + data[0] :]
        if data[:1] != bytes([_STRING]):
            raise ValueError("an event header is not text")
        end = 3 + int.from_bytes(data[1:3])
        headers.append((name.decode(), data[3:end].decode()))
        data = data[end:]
    return headers


def document(event: str) -> str:
    """The JSON text that an event carries."""
    if _MARK in event:
        return event.partition(_MARK)[2].rpartition("\n")[0]
    return event.partition("\n")[2]


def frame(event: str) -> bytes:
    head, _, payload = event.partition("\n")
    if _MARK in event:
        rest = event.rpartition("\n")[2]
        payload = f'{{"bytes":"{b64encode(document(event).encode()).decode()}"{rest}'
    headers = _packed(head)
    data = payload.encode()
    prelude = struct.pack(">II", 16 + len(headers) + len(data), len(headers))
    message = prelude + crc32(prelude).to_bytes(4) + headers + data
    return message + crc32(message).to_bytes(4)


@lru_cache(maxsize=64)  # A stream has few kinds of event, and many of each.
def _packed(head: str) -> bytes:
    headers = b""
    for name, value in parse_qsl(head, keep_blank_values=True):
        key, text = name.encode(), value.encode()
        headers += bytes([len(key)]) + key + struct.pack(">BH", _STRING, len(text)) + text
    return headers
