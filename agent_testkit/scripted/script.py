"""A script, and how far a run has got in it."""

from collections.abc import Iterable
from threading import Lock
from typing import Any, Self

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable

from agent_testkit import events
from agent_testkit.scripted.errors import InvalidHistory, ScriptError, ScriptExhausted
from agent_testkit.scripted.history import history_problem
from agent_testkit.scripted.replies import reply
from agent_testkit.scripted.request import Request
from agent_testkit.scripted.source import turn_source
from agent_testkit.scripted.turns import Cut, Turn, check_turn


class Script:
    """The turns and the requests so far. Every copy and binding of a model shares one."""

    def __init__(
        self, turns: Iterable[Turn], then: Turn | None, allow_unused: bool, watched: bool
    ) -> None:
        if isinstance(turns, str | dict | BaseMessage) or not isinstance(turns, Iterable):
            raise TypeError(f"A script is a list of turns: write ScriptedModel([{turns!r}]).")
        self.turns = list(turns)
        for turn in self.turns if then is None else [*self.turns, then]:
            check_turn(turn)
        self.then = then
        self.allow_unused = allow_unused
        self.watched = watched
        self.requests: list[Request] = []
        self.errors: list[ScriptError] = []
        self.last_binding: tuple[object, Runnable[Any, AIMessage]] | None = None
        self._copies: dict[int, BaseMessage] = {}
        self._lock = Lock()
        events.scripts.announce(self)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    @property
    def unused(self) -> list[Turn]:
        return self.turns[len(self.requests) :]

    def answer(
        self, messages: list[BaseMessage], options: dict[str, Any], model_name: str
    ) -> tuple[AIMessage, BaseException | None]:
        """The next reply, and the error that cuts it short, if any."""
        __tracebackhide__ = True
        events.scripts.announce(self)
        with self._lock:
            request = Request(self._snapshot(messages), len(self.requests) + 1, options)
            self.requests.append(request)
        try:
            turn = _played(self._turn_for(request, messages), request)
            if isinstance(turn, Cut):
                return reply(_played(turn.turn, request), request, model_name), turn.error
            return reply(turn, request, model_name), None
        except ScriptError as error:
            self.errors.append(error)
            raise

    def leftover_problem(self) -> str | None:
        if self.allow_unused or not self.unused:
            return None
        listing = "".join(f"\n  {turn_source(turn)}" for turn in self.unused)
        return (
            f"The agent used {len(self.requests)} of the script's {len(self.turns)} turns. "
            f"Left over:{listing}\nRemove them, or pass allow_unused=True."
        )

    def _snapshot(self, messages: list[BaseMessage]) -> list[BaseMessage]:
        """Copies, as agents edit messages in place. One that is still true is used again."""
        known = self._copies
        copies = [
            kept
            if (kept := known.get(id(message))) is not None and kept.content is message.content
            else message.model_copy()
            for message in messages
        ]
        self._copies = dict(zip(map(id, messages), copies, strict=True))
        self._originals = list(messages)  # Their ids stay theirs only while they live.
        return copies

    def _turn_for(self, request: Request, messages: list[BaseMessage]) -> Turn:
        __tracebackhide__ = True
        if problem := history_problem(messages):
            raise InvalidHistory(
                f"A provider would refuse model call {request.number}: {problem}. "
                f"It was sent:\n{request.describe()}"
            )
        if request.number <= len(self.turns):
            return self.turns[request.number - 1]
        if self.then is None:
            raise ScriptExhausted(
                f"The agent made model call {request.number}, but the script has "
                f"{len(self.turns)} turn{'' if len(self.turns) == 1 else 's'}. "
                f"It was asked:\n{request.describe()}"
            )
        return self.then


def _played(turn: Turn, request: Request) -> Turn:
    """Call a turn that is a function, and raise one that is an exception."""
    __tracebackhide__ = True
    while callable(turn) and not isinstance(turn, str):  # A message's `.text` is both.
        try:
            turn = turn() if isinstance(turn, type) else turn(request)
        except AssertionError as error:
            # The agent would take a failed assertion for a model error, and might handle it.
            raise ScriptError(f"An assertion in turn {request.number} failed: {error}") from error
        try:
            check_turn(turn)
        except TypeError as error:
            raise ScriptError(f"Turn {request.number} returned no turn: {error}") from None
    if isinstance(turn, BaseException):
        raise turn
    return turn
