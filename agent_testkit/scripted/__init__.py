"""A chat model that follows a script, and is as strict as a real provider."""

from agent_testkit.scripted.errors import InvalidHistory, ScriptError, ScriptExhausted
from agent_testkit.scripted.history import history_problem
from agent_testkit.scripted.model import ScriptedModel
from agent_testkit.scripted.request import Request
from agent_testkit.scripted.source import as_source, turn_of, turn_source
from agent_testkit.scripted.tools import BoundTool
from agent_testkit.scripted.turns import Call, Cut, Turn, When, call, cut, malformed, mistake, when

__all__ = [
    "BoundTool",
    "Call",
    "Cut",
    "InvalidHistory",
    "Request",
    "ScriptError",
    "ScriptExhausted",
    "ScriptedModel",
    "Turn",
    "When",
    "as_source",
    "call",
    "cut",
    "history_problem",
    "malformed",
    "mistake",
    "turn_of",
    "turn_source",
    "when",
]
