"""Provider formats. To add one, write a module with `FORMATS` and list it here."""

import re
from functools import lru_cache

from agent_testkit.wire import anthropic, bedrock, cohere, gemini, ollama, openai
from agent_testkit.wire.format import Answer, WireFormat, text_of

__all__ = ["PIECE_FIELDS", "Answer", "WireFormat", "detect", "text_of"]

_MODULES = (openai, anthropic, gemini, bedrock, ollama, cohere)
_FORMATS = [wire for module in _MODULES for wire in module.FORMATS]
PIECE_FIELDS = frozenset(name for wire in _FORMATS for name in wire.pieces)


@lru_cache(maxsize=256)
def detect(method: str, url: str) -> WireFormat | None:
    """The model API that a request is addressed to, judged by its path alone."""
    if method != "POST":
        return None
    path = re.split("[?#]", url, maxsplit=1)[0].replace("%3A", ":")
    return next((wire for wire in _FORMATS if re.search(f"{wire.path}/?$", path)), None)
