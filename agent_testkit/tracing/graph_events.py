"""How LangGraph's work shows in LangChain's callbacks."""

from collections.abc import Iterator, Sequence
from typing import Any, cast

from langchain_core.callbacks import BaseCallbackHandler, Callbacks
from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import merge_configs
from langgraph.types import Command


def with_handler(config: RunnableConfig | None, handler: BaseCallbackHandler) -> RunnableConfig:
    """`config` with one more handler. The caller's own stay, and nothing else changes."""
    config = config or {}
    callbacks: Callbacks = [handler]
    if own := config.get("callbacks"):
        callbacks = merge_configs({"callbacks": own}, {"callbacks": callbacks})["callbacks"]
    return cast(RunnableConfig, {**config, "callbacks": callbacks})


def started_node(tags: Sequence[str] | None, metadata: dict[str, Any] | None) -> str | None:
    """The node that this chain run is, as opposed to something that runs inside a node."""
    for tag in tags or ():
        if tag.startswith("graph:step:") and metadata:
            return metadata.get("langgraph_node")
    return None


def started_task(name: str | None, metadata: dict[str, Any]) -> int | None:
    """If this chain run is a `@task` of the functional API, how many its caller made before it."""
    match metadata.get("langgraph_path"):
        case (_, tuple(), int(number), *_) if name == metadata.get("langgraph_node"):
            return number
    return None


def tool_results(output: Any, depth: int = 4) -> Iterator[ToolMessage]:
    """The tool messages in what a node returned, under whichever key."""
    if isinstance(output, list | tuple):
        values = output
    elif isinstance(output, dict):
        if output.get("role") == "tool" and isinstance(output.get("tool_call_id"), str):
            yield ToolMessage(output.get("content") or "", tool_call_id=output["tool_call_id"])
        values = list(output.values())
    elif isinstance(output, Command):
        values = [output.update]
    else:
        if getattr(output, "type", None) == "tool" and isinstance(output, ToolMessage):
            yield output
        return
    if depth:
        for value in values:
            yield from tool_results(value, depth - 1)


def answer_schema(options: dict[str, Any] | None) -> bool:
    """Whether a model call is `with_structured_output`, whose "tool" is only an answer's shape."""
    return bool(options and options.get("ls_structured_output_format"))
