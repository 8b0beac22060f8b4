"""A script, and how far a run has got in it."""

from collections.abc import Iterable
from copy import deepcopy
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
from agent_testkit.scripted.turns import Cut, Turn, When, check_turn
from agent_testkit.scripted.waiting import Entry, Waiting


class Script:
    """The turns and the requests so far. Every copy and binding of a model shares one."""

    def __init__(
        self, turns: Iterable[Turn | When], then: Turn | None, allow_unused: bool, watched: bool
    ) -> None:
        if isinstance(turns, str | dict | BaseMessage) or not isinstance(turns, Iterable):
            raise TypeError(f"A script is a list of turns: write ScriptedModel([{turns!r}]).")
        self.turns = list(turns)
        self._waiting = Waiting(self.turns)
        for entry in self._waiting.entries:
            check_turn(entry.turn)
        if then is not None:
            check_turn(then)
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
    def unused(self) -> list[Turn | When]:
        entries = self._waiting.entries
        return [each.turn if each.cue is None else When(each.cue, (each.turn,)) for each in entries]

    def answer(
        self, messages: list[BaseMessage], options: dict[str, Any], model_name: str
    ) -> tuple[AIMessage, BaseException | None]:
        """The next reply, and the error that cuts it short, if any."""
        __tracebackhide__ = True
        events.scripts.announce(self)
        with self._lock:
            request = Request(self._snapshot(messages), len(self.requests) + 1, options)
            self.requests.append(request)
            fitting = self._waiting.take(request)
        try:
            turn = _played(self._turn_for(request, messages, fitting), request)
            if isinstance(turn, Cut):
                return reply(_played(turn.turn, request), request, model_name), turn.error
            return reply(turn, request, model_name), None
        except ScriptError as error:
            self.errors.append(error)
            raise

    def leftover_problem(self) -> str | None:
        if self.allow_unused or not self.unused:
            return None
        total = self._waiting.total
        return (
            f"The agent used {total - len(self.unused)} of the script's {total} turns. "
            f"Left over:{self._listing()}\nRemove them, or pass allow_unused=True."
        )

    def _listing(self) -> str:
        return "".join(f"\n  {turn_source(turn)}" for turn in self.unused)

    def _snapshot(self, messages: list[BaseMessage]) -> list[BaseMessage]:
        """Copies, as agents edit messages in place. One that is still true is used again."""
        known = self._copies
        copies = [
            kept
            if (kept := known.get(id(message))) is not None and kept.content == message.content
            else _copied(message)
            for message in messages
        ]
        self._copies = dict(zip(map(id, messages), copies, strict=True))
        self._originals = list(messages)  # Their ids stay theirs only while they live.
        return copies

    def _turn_for(
        self, request: Request, messages: list[BaseMessage], fitting: list[Entry]
    ) -> Turn:
        __tracebackhide__ = True
        if problem := history_problem(messages):
            raise InvalidHistory(
                f"A provider would refuse model call {request.number}: {problem}. "
                f"It was sent:\n{request.describe()}"
            )
        if len(fitting) == 1:
            return fitting[0].turn
        if not fitting and self.then is not None:
            return self.then
        made, total = f"The agent made model call {request.number}", self._waiting.total
        asked = f"It was asked:\n{request.describe()}"
        if fitting:
            cues = " and ".join(f"when({entry.cue!r})" for entry in fitting)
            raise ScriptError(f"{made}, which fits {cues}. Use texts that differ. {asked}")
        if self.unused:
            raise ScriptError(f"{made}, which fits no waiting when:{self._listing()}\n{asked}")
        raise ScriptExhausted(
            f"{made}, but the script has {total} turn{'' if total == 1 else 's'}. {asked}"
        )


def _copied(message: BaseMessage) -> BaseMessage:
    copy = message.model_copy()
    if isinstance(copy.content, list):
        copy.content = deepcopy(copy.content)
    return copy


def _played(turn: Turn, request: Request) -> Turn:
    """Call a turn that is a function, and raise one that is an exception."""
    __tracebackhide__ = True
    while callable(turn) and not isinstance(turn, str):  # A message's `.text` is both.
        try:
            turn = turn() if isinstance(turn, type) else turn(request)
        except AssertionError as error:
            # The agent would take a failed assertion for a model error, and might handle it.
            raise ScriptError(f"An assertion in turn {request.number} failed: {error}") from error
        except (AttributeError, LookupError, NameError, TypeError) as error:
            raise ScriptError(f"The function of turn {request.number} raised {error!r}.") from error
        try:
            check_turn(turn)
        except TypeError as error:
            raise ScriptError(f"Turn {request.number} returned no turn: {error}") from None
    if isinstance(turn, BaseException):
        raise turn
    return turn
