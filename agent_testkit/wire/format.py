"""What the kit needs to know about one provider's API."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

Document = dict[str, Any]


@dataclass
class Answer:
    """A model's reply in no provider's terms. Input tokens include the cached ones."""

    text: str = ""
    model: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cached_tokens: int = 0
    _calls: dict[object, list[Any]] = field(default_factory=dict)

    def add_call(self, key: object, name: str | None, arguments: Any) -> None:
        """Start or extend the call `key`. Text arguments are pieces; None as key is a new call."""
        call = self._calls.setdefault(object() if key is None else key, ["", ""])
        call[0] = name or call[0]
        if isinstance(arguments, str):
            call[1] += arguments
        elif arguments:
            call[1] = json.dumps(arguments)

    def count(self, read: int | None, written: int | None, cached: int | None = None) -> None:
        """Take the figures that are given: streams send them in instalments."""
        self.input_tokens = self.input_tokens if read is None else int(read)
        self.output_tokens = self.output_tokens if written is None else int(written)
        self.cached_tokens = int(cached or self.cached_tokens)

    @property
    def tool_calls(self) -> list[tuple[str, Any]]:
        """Names and arguments. Arguments that are not valid JSON stay text."""
        calls = []
        for name, arguments in self._calls.values():
            with suppress(ValueError):
                arguments = json.loads(arguments or "{}")
            if name:
                calls.append((name, arguments))
        return calls


@dataclass(frozen=True)
class WireFormat:
    """One model API."""

    name: str
    path: str
    """A regular expression for the end of the URL's path."""
    conversation: str | None
    """The request field that holds the messages."""
    read: Callable[[Answer, Document], None]
    """Adds a whole reply, or one event of a stream, to the answer."""
    pieces: tuple[str, ...] = ()
    """The fields whose text a stream sends piece by piece."""
    needs_model: bool = False
    """The path is common in other APIs too, so only a body that names a model counts."""
    usage_headers: tuple[str, str] | None = None
    """The response headers with the input and output tokens, for a body that has neither."""

    def answer(self, documents: Iterable[Any], headers: Iterable[tuple[str, str]] = ()) -> Answer:
        answer = Answer()
        if self.usage_headers:
            given = dict(headers)
            with suppress(KeyError, ValueError):
                read, written = self.usage_headers
                answer.count(int(given[read]), int(given.get(written, 0)))
        for document in documents:
            # Errors and the inventions of compatible servers carry no answer.
            with suppress(AttributeError, LookupError, TypeError, ValueError):
                self.read(answer, document)
        return answer


def text_of(content: Any) -> str:
    """The text in a message, in a content block, or in a list of those."""
    if isinstance(content, list):
        return "".join(map(text_of, content))
    if isinstance(content, dict):
        return text_of(content.get("text") or content.get("content") or content.get("parts"))
    return content if isinstance(content, str) else ""
