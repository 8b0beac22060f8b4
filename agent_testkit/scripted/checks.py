"""Whether a real model, given this request, could have made these calls."""

from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator, FormatChecker
from jsonschema.exceptions import best_match

from agent_testkit.scripted.request import Request
from agent_testkit.scripted.tools import BoundTool
from agent_testkit.scripted.turns import Call

# The formats whose check does not depend on which optional packages are installed.
_FORMATS = FormatChecker(["date", "uuid", "ipv4", "ipv6"])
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
    if errors := list(_validator(tool).iter_errors(scripted.args)):
        error = best_match(errors)
        where = ".".join(map(str, error.absolute_path)) or "arguments"
        return f"is outside the tool's schema ({where}: {error.message})"
    return None


@lru_cache(maxsize=512)
def _validator(tool: BoundTool) -> Draft202012Validator:
    return Draft202012Validator(_closed(tool.parameters), format_checker=_FORMATS)


def _closed(schema: Any) -> Any:
    """Refuse undeclared keys, which tools ignore, so that a misspelt argument cannot pass."""
    if not isinstance(schema, dict):
        return schema
    closed = dict(schema)
    if "properties" in schema:
        closed["properties"] = {key: _closed(sub) for key, sub in schema["properties"].items()}
        if schema.keys() & {"allOf", "anyOf", "oneOf", "$ref", "if"}:
            return {"unevaluatedProperties": False, **closed}
        closed.setdefault("additionalProperties", False)
    if "items" in schema:
        closed["items"] = _closed(schema["items"])
    for union in schema.keys() & {"anyOf", "oneOf"}:
        closed[union] = [_closed(sub) for sub in schema[union]]
    return closed
