"""Whether a real model, given this request, could have made these calls."""

from difflib import get_close_matches

from jsonschema.exceptions import best_match

from agent_testkit.scripted.request import Request
from agent_testkit.scripted.schemas import validator
from agent_testkit.scripted.turns import Call

_ON_PURPOSE = "If the model is meant to get this wrong, script it with mistake(...)."


def reply_problem(calls: list[Call], request: Request) -> str | None:
    """Why this reply does not fit the request, or None."""
    choice = request.tool_choice
    if not calls and request.tools and choice not in ("auto", "none"):
        wanted = " or ".join(request.tools) if choice == "any" else choice
        return (
            f"it is plain text, but the request forces a call of {wanted}. "
            "Script a call(...), or a dict for structured output."
        )
    checked = [each for each in calls if each.checked]
    if len(checked) > 1 and request.options.get("parallel_tool_calls") is False:
        return f"it has {len(calls)} calls, but parallel_tool_calls is off. {_ON_PURPOSE}"
    for each in checked:
        if problem := _call_problem(each, request, choice):
            return f"{each!r} {problem}. {_ON_PURPOSE}"
    return None


def _call_problem(scripted: Call, request: Request, choice: str) -> str | None:
    tool = request.tools.get(scripted.name)
    if tool is None:
        near = get_close_matches(scripted.name, request.tools, n=1)
        hint = f"; did you mean {near[0]!r}?" if near else ""
        return f"names a tool that is not bound (bound: {', '.join(request.tools) or 'none'}{hint})"
    if choice not in ("auto", "any", scripted.name):
        return f"is ruled out by tool_choice={choice!r}"
    if errors := list(validator(tool).iter_errors(scripted.args)):
        error = best_match(errors)
        where = ".".join(map(str, error.absolute_path)) or "arguments"
        return f"is outside the tool's schema ({where}: {error.message})"
    return None
