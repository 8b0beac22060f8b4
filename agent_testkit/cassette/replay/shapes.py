"""What a request looks like once the numbers of its placeholders and ignored fields are gone."""

import operator
import re
from collections.abc import Callable, Iterable
from typing import Any, Literal

import msgspec

from agent_testkit.cassette.traffic.exchange import Part, Request, Turn, canonical, digest

Role = Literal["head", "body", "message"]
_NUMBERED = re.compile(rb"(@\{[a-z_]+:)(\d+\})")


class Shape(msgspec.Struct, gc=False):
    digest: bytes
    names: Names | None


class Names(msgspec.Struct, gc=False):
    """The numbered placeholders of one part, and a link to those of the parts before it."""

    here: list[bytes]
    before: Names | None


_EMPTY = Shape(b"", None)
PartShape = tuple[bytes, list[bytes]]


def shape_of(data: Any) -> PartShape:
    return shape_of_text(canonical(data))


def shape_of_text(text: bytes) -> PartShape:
    pieces = _NUMBERED.split(text)
    names = list(map(operator.add, pieces[1::3], pieces[2::3], strict=True))
    del pieces[2::3]
    return digest(b"".join(pieces)), names


def path_of(url: str) -> str:
    return url.partition("://")[2].partition("/")[2]


class Ignored:
    """Dotted paths to leave out: `user`, `metadata.id`, `messages.*.name`, `headers.x-build`."""

    def __init__(self, fields: Iterable[str], query_keys: dict[str, set[str]]) -> None:
        self._query_keys = query_keys
        self.paths: dict[Role, list[list[str]]] = {"head": [], "body": [], "message": []}
        for field in fields:
            steps = field.split(".")
            self.paths["body"].append(steps)
            if steps[0] in ("headers", "query"):
                self.paths["head"].append(
                    field.lower().split(".") if steps[0] == "headers" else steps
                )
            elif steps[0] in ("messages", "contents", "input") and steps[1:2] == ["*"]:
                self.paths["message"].append(steps[2:])

    def touches(self, role: Role) -> bool:
        return bool(self.paths[role] or (role == "head" and self._query_keys))

    def without(self, data: Any, role: Role) -> Any:
        for name in self._query_keys.get(path_of(data["url"]), ()) if role == "head" else ():
            data = _without(data, ["query", name])
        for steps in self.paths[role]:
            data = _without(data, steps)
        return data


def _without(data: Any, steps: list[str]) -> Any:
    if not steps:
        return data
    step, *rest = steps
    if isinstance(data, list):
        items = [(item, step in ("*", str(index))) for index, item in enumerate(data)]
        return [_without(item, rest) if hit else item for item, hit in items if rest or not hit]
    if not isinstance(data, dict):
        return data
    kept = {}
    for key, value in data.items():
        # An object that held nothing but ignored fields is as good as absent.
        if step not in ("*", key) or (rest and (value := _without(value, rest)) != {}):
            kept[key] = value
    return kept


class Shaper:
    """Shapes requests, and each part and conversation only once."""

    def __init__(self, shape_part: Callable[[Part, Role], PartShape]) -> None:
        self._shape_part = shape_part
        self._parts: dict[bytes, PartShape] = {}
        self._turns: dict[bytes, Shape] = {}

    def shape(self, request: Request) -> Shape:
        turn = request.conversation
        shape = self._conversation(turn) if turn else Shape((request.form or "").encode(), None)
        return self._then(self._then(shape, request.head, "head"), request.body, "body")

    def _conversation(self, last: Turn) -> Shape:
        fresh = []
        turn: Turn | None = last
        while turn and turn.digest not in self._turns:
            fresh.append(turn)
            turn = turn.before
        shape = self._turns[turn.digest] if turn else _EMPTY
        for turn in reversed(fresh):
            shape = self._turns[turn.digest] = self._then(shape, turn.message, "message")
        return shape

    def _then(self, shape: Shape, part: Part, role: Role) -> Shape:
        found = self._parts.get(part.digest)
        if found is None:
            found = self._parts[part.digest] = self._shape_part(part, role)
        names = Names(found[1], shape.names) if found[1] else shape.names
        return Shape(digest(shape.digest + found[0]), names)
