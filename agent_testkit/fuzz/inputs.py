"""The arguments that a model could send to a tool."""

import inspect
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from hypothesis import strategies as st
from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from agent_testkit.fuzz.schema import LIMITS, Arguments

Tool = BaseTool | Callable[..., Any]
Fields = Mapping[str, st.SearchStrategy[Any]]
_LIMITED = {"date", "datetime", "time", "timedelta", "decimal", "uuid", "url"}


def tool_inputs(
    tool: Tool | Mapping[str, Any], *, fields: Fields | None = None
) -> st.SearchStrategy[dict[str, Any]]:
    """A Hypothesis strategy for the JSON arguments that a model could send to `tool`.

    `tool` may also be a JSON Schema or a tool definition that holds one. `fields` gives single
    arguments a strategy of your own. Unlike `fuzz_tool`, this guards nothing.

        @given(tool_inputs(search))
        def test_search_returns_text(args):
            assert isinstance(search.invoke(args), str)
    """
    return checked_arguments(tool, fields or {}).domain.strategy.map(deepcopy)


def as_tool(tool: Tool) -> BaseTool:
    if isinstance(tool, BaseTool):
        return tool
    if not inspect.isroutine(tool):
        raise TypeError(f"Expected a LangChain tool or a typed function, not {tool!r}.")
    if inspect.iscoroutinefunction(tool):
        return StructuredTool.from_function(coroutine=tool, description=tool.__name__)
    return StructuredTool.from_function(tool, description=tool.__name__)


def checked_arguments(tool: Tool | Mapping[str, Any], fields: Fields) -> Arguments:
    check_fields(fields)
    arguments = arguments_of(tool, fields)
    if unknown := sorted(fields.keys() - set(arguments.names)):
        raise ValueError(f"fields names {unknown}, but the tool's arguments are {arguments.names}.")
    return arguments


def check_fields(fields: Fields) -> None:
    for name, strategy in fields.items():
        if not isinstance(strategy, st.SearchStrategy):
            raise TypeError(f"fields[{name!r}] must be a strategy, such as st.just({strategy!r}).")


def arguments_of(tool: Tool | Mapping[str, Any], fields: Fields) -> Arguments:
    if isinstance(tool, Mapping):
        definition = tool.get("function", tool)
        keys = [key for key in ("parameters", "inputSchema", "input_schema") if key in definition]
        return Arguments(definition[keys[0]] if keys else definition, fields)
    tool = as_tool(tool)
    model = tool.tool_call_schema
    if isinstance(model, dict):
        return Arguments(model, fields)
    if not issubclass(model, BaseModel) or (tool.args_schema is None and "tool_input" in tool.args):
        return arguments_of(convert_to_openai_tool(tool), fields)
    generator = _AnnotatedSchema()
    return Arguments(generator.generate(model.__pydantic_core_schema__), fields, generator.limits)


class _AnnotatedSchema(GenerateJsonSchema):
    """Keeps what the annotations say and JSON Schema cannot: key types, bounds on dates."""

    def __init__(self) -> None:
        super().__init__()
        self.limits: list[Any] = []

    def generate_inner(self, schema: Any) -> JsonSchemaValue:
        generated = super().generate_inner(schema)
        if schema["type"] == "function-wrap" and schema["schema"]["type"] == "url":
            schema = schema["schema"]
        if schema["type"] not in _LIMITED or "$ref" in generated:
            return generated
        self.limits.append(schema)
        if schema["type"] == "decimal":
            generated = {"type": "string", "format": "decimal"}
        return {**generated, LIMITS: len(self.limits) - 1}

    def dict_schema(self, schema: Any) -> JsonSchemaValue:
        generated = super().dict_schema(schema)
        if "keys_schema" in schema and (keys := self.generate_inner(schema["keys_schema"])):
            keys = self.resolve_ref_schema(keys)
            if keys.get("type") in ("integer", "number", "boolean"):
                generated["propertyNames"] = {"contentSchema": keys}
        return generated
