"""Print turns as Python, to paste into a test."""

from collections.abc import Iterable

from langchain_core.messages import AIMessage

from agent_testkit.scripted.turns import Call, Cut, Turn, When, malformed


def as_source(turns: Iterable[Turn | When], then: Turn | None = None) -> str:
    """The expression `ScriptedModel([...])`, with one turn a line."""
    lines = "".join(f"    {turn_source(turn)},\n" for turn in turns)
    rest = "" if then is None else f", then={turn_source(then)}"
    return f"ScriptedModel([\n{lines}]{rest})" if lines else f"ScriptedModel([]{rest})"


def turn_source(turn: Turn | When) -> str:
    """One turn as a Python expression."""
    if isinstance(turn, When):
        return f"when({turn.text!r}, {', '.join(map(turn_source, turn.turns))})"
    if isinstance(turn, Cut):
        return f"cut({turn_source(turn.turn)}, {turn.error!r})"
    if isinstance(turn, AIMessage):
        return repr(turn_of(turn))
    return getattr(turn, "__name__", repr(turn))


def turn_of(message: AIMessage) -> str | Call | list[str | Call]:
    """The simplest turn that says what a model said."""
    parts: list[str | Call] = [str(message.text)] if message.text else []
    parts += [Call(each["name"], each["args"]) for each in message.tool_calls]
    parts += [malformed(bad["name"] or "", bad["args"] or "") for bad in message.invalid_tool_calls]
    return parts[0] if len(parts) == 1 else parts or ""
