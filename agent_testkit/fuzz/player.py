"""Turn a planned reply into a real turn, from the tools that the request has bound."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from agent_testkit.fuzz.inputs import Fields, arguments_of
from agent_testkit.fuzz.moves import DONE, Ask, Reply
from agent_testkit.scripted import BoundTool, Call, Request, malformed
from agent_testkit.scripted.checks import reply_problem

Said = str | Call | list[str | Call]
_NOT_JSON = ("not JSON", "{'single': 'quotes'}")


class NewTools(BaseException):
    """Stops a run that met unknown tools, because Hypothesis must not work under the guard."""


class Player:
    def __init__(self, fields: Fields, localized: Callable[[Any], Any]) -> None:
        self._fields, self._localized = fields, localized
        self._cases: dict[str, list[dict[str, Any]]] = {}
        self._unknown: dict[str, Any] = {}
        self.argument_names: set[str] = set()

    def learn(self) -> bool:
        """Work out the arguments of the tools that stopped a run. False if there were none."""
        unknown, self._unknown = self._unknown, {}
        for key, source in unknown.items():
            arguments = arguments_of(source, self._fields)
            self._cases[key] = arguments.domain.cases()
            self.argument_names.update(arguments.names)
        return bool(unknown)

    def closing(self, request: Request) -> Said:
        """A reply that tries to end the run. Where it must choose, each call chooses anew."""
        return self.say(Reply(text=DONE), request)

    def say(self, reply: Reply, request: Request) -> Said:
        """Whatever the plan, it keeps to what a provider enforces: `tool_choice` and formats."""
        choice, turn = request.tool_choice, request.number - 1
        tools = callable_tools(request)
        asks = reply.asks if tools else ()
        if tools and choice != "auto":
            asks = (replace(asks[0], kind="valid") if asks else Ask("valid", turn, turn),)
        if request.options.get("parallel_tool_calls") is False:
            asks = asks[:1]
        if not asks:
            if schema := _response_schema(request):
                cases = self._cases_of(repr(schema), schema)
                return json.dumps(cases[(reply.asks[0].case if reply.asks else turn) % len(cases)])
            return DONE if reply.asks else reply.text
        calls = [self._call(ask, tools[ask.tool % len(tools)], request) for ask in asks]
        said: list[str | Call] = [*([reply.text] if reply.text and reply.asks else []), *calls]
        return said[0] if len(said) == 1 else said

    def _call(self, ask: Ask, tool: BoundTool, request: Request) -> Call:
        if ask.kind == "malformed":
            return malformed(tool.name, _NOT_JSON[ask.case % len(_NOT_JSON)])
        if ask.kind == "unknown":
            return Call(f"{tool.name}_that_does_not_exist", checked=False)
        source = tool.source if isinstance(tool.source, BaseTool) else tool.parameters
        cases = self._cases_of(f"{tool.name}{tool.parameters}", source)
        if ask.kind == "invalid":
            return Call(tool.name, _spoilt(cases[0], ask.case), checked=False)
        call = Call(tool.name, self._localized(cases[ask.case % len(cases)]))
        return replace(call, checked=reply_problem([call], request) is None)

    def _cases_of(self, key: str, source: Any) -> list[dict[str, Any]]:
        if key not in self._cases:
            self._unknown[key] = source
            raise NewTools
        return self._cases[key]


def callable_tools(request: Request) -> list[BoundTool]:
    """The tools that the model may ask the agent to run. A provider runs its own by itself."""
    return [
        tool
        for name, tool in request.tools.items()
        if request.tool_choice in ("auto", "any", name) and not tool.built_in
    ]


def _spoilt(args: dict[str, Any], how: int) -> dict[str, Any]:
    """Arguments that are missing, of the wrong type, null, or not the tool's at all."""
    wrong = {name: "text" if isinstance(args[name], dict) else {"value": 1} for name in args}
    ways: list[dict[str, Any]] = [{}, wrong, dict.fromkeys(args), {**args, "invented": 1}]
    return ways[how % 4 if args else 3]


def _response_schema(request: Request) -> Any:
    wanted = request.options.get("response_format")
    if isinstance(wanted, dict):
        if wanted.get("type") == "json_object":
            return {"type": "object"}
        return wanted.get("json_schema", {}).get("schema")
    return wanted and convert_to_openai_tool(wanted)["function"]["parameters"]
