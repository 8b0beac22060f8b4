"""What a script is made of."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from keyword import iskeyword
from typing import Any

from langchain_core.messages import AIMessage
from pydantic import BaseModel

from agent_testkit.scripted.request import Request


@dataclass(frozen=True, repr=False)
class Call:
    """A tool call, made by `call`, `mistake` or `malformed`. Its repr is its source."""

    name: str
    args: dict[str, Any] = field(default_factory=dict)
    checked: bool = True
    raw: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise TypeError(f"A call takes the tool's name as text, not {self.name!r}.")

    def __repr__(self) -> str:
        if self.raw is not None:
            return f"malformed({self.name!r}, {self.raw!r})"
        if all(key.isascii() and key.isidentifier() and not iskeyword(key) for key in self.args):
            args = "".join(f", {key}={value!r}" for key, value in self.args.items())
        else:
            args = f", **{self.args!r}"
        return f"{'call' if self.checked else 'mistake'}({self.name!r}{args})"


@dataclass(frozen=True)
class Cut:
    """A reply that breaks off, made by `cut`."""

    turn: Turn
    error: BaseException


@dataclass(frozen=True)
class When:
    """The turns of one parallel branch, made by `when`."""

    text: str
    turns: tuple[Turn, ...]


type Turn = (
    str
    | Call
    | Sequence[str | Call]
    | AIMessage
    | dict[str, Any]
    | BaseModel
    | BaseException
    | type[BaseException]
    | Cut
    | Callable[[Request], Turn]
)


def call(name: str, /, **args: Any) -> Call:
    """A tool call, in a script or in an expectation: `call("read_file", path="a.txt")`."""
    return Call(name, args)


def mistake(name: str, /, **args: Any) -> Call:
    """A call that is wrong on purpose, and so not checked: `mistake("no_such_tool", x=1)`."""
    return Call(name, args, checked=False)


def malformed(name: str, arguments: str = "not JSON") -> Call:
    """A call whose arguments are not valid JSON: `malformed("read_file", '{"path": oops')`.

    As from a real model, it arrives in the message's `invalid_tool_calls`.
    """
    return Call(name, checked=False, raw=arguments)


def cut(turn: Turn, error: BaseException | None = None) -> Cut:
    """A reply that streams its first half and then raises: `cut("The answer is 42.")`."""
    return Cut(turn, error or ConnectionError("The stream ended before the reply was complete."))


def when(text: str, /, *turns: Turn) -> When:
    """Turns for the parallel branch whose messages hold `text`.

    ScriptedModel([when("Oslo", call("forecast"), "Snow."), when("Rome", "Sun."), "Rome."])
    """
    if not isinstance(text, str) or not turns:
        raise TypeError('when takes a text and then its turns, as in when("Oslo", "Snow.").')
    for turn in turns:
        check_turn(turn)
    return When(text, turns)


def check_turn(turn: object) -> None:
    """Refuse what is no turn when the script is written, rather than when it is reached."""
    if isinstance(turn, list | tuple):
        valid = all(isinstance(part, str | Call) for part in turn)
    elif isinstance(turn, BaseModel):
        valid = isinstance(turn, AIMessage) or not hasattr(turn, "lc_id")
    else:
        valid = isinstance(turn, str | Call | dict | BaseException | Cut) or callable(turn)
    if not valid:
        raise TypeError(
            f"{turn!r} is not a turn. A turn is a text, a call(...), a list of those, an "
            "AIMessage, structured output, an exception, or a function of the messages."
        )
