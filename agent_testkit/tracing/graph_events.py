"""How LangGraph's work shows in LangChain's callbacks."""

from collections.abc import Sequence
from typing import Any, cast

from langchain_core.callbacks import BaseCallbackHandler, Callbacks
from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.config import merge_configs
from langgraph.types import Command

_SEQUENCES = (list, tuple)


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
    if name == metadata.get("langgraph_node"):
        match metadata.get("langgraph_path"):
            case (_, tuple(), int(number), *_):
                return number
    return None


def tool_results(output: Any) -> list[ToolMessage]:
    """The tool messages in what a node returned: an update, commands, or the messages alone."""
    found = []
    for part in output if isinstance(output, _SEQUENCES) else (output,):
        update = part.update if isinstance(part, Command) else part
        for value in update.values() if isinstance(update, dict) else (update,):
            for item in value if isinstance(value, _SEQUENCES) else (value,):
                if isinstance(item, dict):
                    if item.get("role") == "tool" and (call_id := item.get("tool_call_id")):
                        found.append(ToolMessage(item.get("content") or "", tool_call_id=call_id))
                elif getattr(item, "type", None) == "tool" and isinstance(item, ToolMessage):
                    found.append(item)
    return found


def structured_answers(node: str | None, output: Any) -> list[tuple[ToolMessage, bool]]:
    """How `create_agent` answered each try at a structured response, and whether it took it."""
    if (node or "").rpartition("/")[2] != "model" or not isinstance(output, list):
        return []
    updates = [part.update for part in output if isinstance(part, Command)]
    return [
        (message, update["structured_response"] is not None)
        for update in updates
        if isinstance(update, dict) and "structured_response" in update
        for message in tool_results(update)
    ]


def answer_schema(options: dict[str, Any] | None) -> bool:
    """Whether a model call is `with_structured_output`, whose "tool" is only an answer's shape."""
    return bool(options and options.get("ls_structured_output_format"))
