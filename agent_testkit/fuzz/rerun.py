"""Follow a good run's script after a fault has changed what the agent asks."""

from typing import Any

from agent_testkit.scripted import Call, Request, Turn
from agent_testkit.scripted.checks import reply_problem
from agent_testkit.scripted.waiting import Entry, Waiting
from agent_testkit.tracing import ModelCall, ToolCall
from agent_testkit.tracing.order import precedes
from agent_testkit.tracing.retelling import script_of


class Rerun:
    """The `replies` of a good run, and the `tools` that ran in it."""

    def __init__(self, replies: list[ModelCall], tools: list[ToolCall]) -> None:
        self.tools = tools
        self._replies, self._turns = replies, script_of(replies)
        self._bound = [reply.tools.keys() for reply in replies]

    def start(self) -> Waiting:
        return Waiting(self._turns)

    def fits(self, entry: Entry, request: Request) -> bool:
        """After a fault the agent may ask something else, such as a model with other tools."""
        calls = [part for part in unchecked(entry.turn) if isinstance(part, Call)]
        needed = {call.name for call in calls} & self._bound[entry.index]
        return (
            bool(request.tools or not calls)
            and needed <= request.tools.keys()
            and reply_problem(calls, request) is None
        )

    def abandoned(self, step: ModelCall | ToolCall, request: Request) -> set[int]:
        """The turns of sub-agents that a fault at `step` cut short, once their caller goes on."""
        turns: set[int] = set()
        for tool in (each for each in self.tools if _within(step, each)):
            later = [
                index
                for index, reply in enumerate(self._replies)
                if precedes(tool.position, reply.position)
            ]
            inner = [index for index in later if _within(self._replies[index], tool)]
            after = [index for index in later if index not in inner]
            if after and self._bound[after[0]] == request.tools.keys():
                turns.update(i for i in inner if self._bound[i] != request.tools.keys())
        return turns


def unchecked(turn: Turn) -> list[Any]:
    """The good run has checked these calls already, or made them as mistakes on purpose."""
    parts = turn if isinstance(turn, list) else [turn]
    return [Call(p.name, p.args, False, p.raw) if isinstance(p, Call) else p for p in parts]


def _within(step: ModelCall | ToolCall, tool: ToolCall) -> bool:
    return step.position[: len(tool.position)] == tool.position
