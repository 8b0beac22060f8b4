"""Bound tools, in one format."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from inspect import isroutine
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import BaseModel

_DESCRIBED_TYPES = (None, "function", "object")


@dataclass(frozen=True, eq=False)
class BoundTool:
    """A tool as the model sees it. `source` is the object that was bound."""

    name: str
    description: str
    parameters: dict[str, Any]
    source: Any

    @property
    def has_code(self) -> bool:
        """False for a bare schema."""
        if isinstance(self.source, StructuredTool):
            return bool(self.source.func or self.source.coroutine)
        return isinstance(self.source, BaseTool) or isroutine(self.source)

    @property
    def built_in(self) -> bool:
        """True for a provider's own tool, such as its web search."""
        return _built_in(self.source)


class ToolSpec(dict[str, Any]):
    """A tool in OpenAI's format, where LangChain expects one, that remembers its origin."""

    def __init__(self, source: Any) -> None:
        super().__init__(source if _built_in(source) else _converted(source))
        function = self.get("function", self)
        self.tool = BoundTool(
            name=function.get("name") or self.get("type") or next(iter(self)),
            description=function.get("description", ""),
            parameters=function.get("parameters") or {},
            source=source,
        )


def _built_in(tool: Any) -> bool:
    if not isinstance(tool, dict):
        return False
    only_a_key = len(tool) == 1 and not tool.keys() & {"toolSpec", "name", "title"}  # As Gemini's.
    return only_a_key or tool.get("type") not in _DESCRIBED_TYPES


def tool_specs(tools: Iterable[Any]) -> Iterator[ToolSpec]:
    """Tools in one format, whichever provider's model they were bound to."""
    for tool in tools:
        if isinstance(tool, ToolSpec):
            yield tool
        elif isinstance(tool, dict) and "function_declarations" in tool:
            yield from map(ToolSpec, tool["function_declarations"])
        else:
            yield ToolSpec(tool)


def identity(tool: Any) -> object:
    """Equal while this very tool is unchanged. One that may hide a change equals nothing."""
    if type(tool) is StructuredTool and isinstance(tool.args_schema, type):
        return id(tool), tool.name, tool.description, tool.args_schema
    return object()


@dataclass(frozen=True)
class _Declaration:
    """Equal for tools that a model would see as the same."""

    key: Hashable
    tool: StructuredTool = field(compare=False)


def _converted(tool: Any) -> dict[str, Any]:
    """Converting takes longer than a scripted call. `create_agent` binds its tools before every
    call, and each test or fuzz example makes them anew, so remember them by their declaration."""
    schema = tool.args_schema if type(tool) is StructuredTool else None
    if isinstance(schema, type) and issubclass(schema, BaseModel) and schema.__pydantic_complete__:
        return _convert(_Declaration((tool.name, tool.description, _fields(schema)), tool))
    return convert_to_openai_tool(tool)


@lru_cache(maxsize=512)
def _convert(declaration: _Declaration) -> dict[str, Any]:
    return convert_to_openai_tool(declaration.tool)


@lru_cache(maxsize=512)
def _fields(schema: type[BaseModel]) -> Hashable:
    fields = schema.model_fields
    # Two classes may print alike, so the types count by identity. The cached tool keeps them alive.
    types = tuple(id(each.annotation) for each in fields.values())
    return repr((fields, schema.model_config, schema.__doc__)), types
