"""Call one tool as a graph would, with the arguments that a graph injects."""

from annotationlib import Format
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, get_args, get_origin, get_type_hints

from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import (
    BaseTool,
    InjectedToolArg,
    InjectedToolCallId,
    StructuredTool,
    Tool,
)
from langchain_core.tools.base import get_all_basemodel_annotations
from langgraph.func import entrypoint
from langgraph.prebuilt import InjectedState, InjectedStore, ToolRuntime
from langgraph.store.base import BaseStore
from langgraph.store.memory import InMemoryStore

CALL_ID = "call_fuzz"


def ways_to_call(tool: BaseTool) -> list[str]:
    """`invoke`, `ainvoke`, or both if the tool has separate code for each."""
    if isinstance(tool, StructuredTool | Tool):
        has = {"invoke": tool.func, "ainvoke": tool.coroutine}
        return [way for way, function in has.items() if function]
    return ["invoke"] if type(tool)._arun is BaseTool._arun else ["invoke", "ainvoke"]


class Caller:
    def __init__(
        self,
        tool: BaseTool,
        state: Any,
        store: BaseStore | None,
        context: Any,
        config: RunnableConfig | None,
        injected: Mapping[str, Any],
    ) -> None:
        self._tool, self._context, self._injected = tool, context, injected
        self._state = {"messages": []} if state is None else state
        self._own_store = store is None
        self._store = InMemoryStore() if store is None else store
        self._config = _config_inside_a_graph(config, self._store, context)
        hints = {} if isinstance(tool.args_schema, dict) else _hints(tool.get_input_schema())
        if function := getattr(tool, "func", None) or getattr(tool, "coroutine", None):
            hints = _function_hints(function) | hints
        markers = {name: _marker(hint) for name, hint in hints.items()}
        self._markers = {name: marker for name, marker in markers.items() if marker}
        self._needs_id = any(_is(each, InjectedToolCallId) for each in self._markers.values())
        self._supplied()

    def reset(self) -> None:
        if self._own_store:
            InMemoryStore.__init__(self._store)  # type: ignore[arg-type]

    def request(self, args: dict[str, Any]) -> tuple[dict[str, Any], RunnableConfig]:
        """What to pass to `invoke`. Plain arguments get the tool's own return value back."""
        args = args | self._supplied()
        if self._needs_id or args.get("type") == "tool_call":
            args = {"type": "tool_call", "name": self._tool.name, "id": CALL_ID, "args": args}
        return args, self._config

    @contextmanager
    def unhandled(self) -> Iterator[None]:
        """Let refusals out, where the tool would word them as results."""
        tool = self._tool
        handlers = tool.handle_tool_error, tool.handle_validation_error
        tool.handle_tool_error = tool.handle_validation_error = False
        try:
            yield
        finally:
            tool.handle_tool_error, tool.handle_validation_error = handlers

    def result_of(self, output: Any) -> Any:
        return output.content if self._needs_id and isinstance(output, ToolMessage) else output

    def _supplied(self) -> dict[str, Any]:
        state = deepcopy(self._state) if self._markers else None
        supplied = dict(self._injected)
        for name, marker in self._markers.items():
            if name in supplied or _is(marker, InjectedToolCallId):
                continue
            if marker is ToolRuntime:
                supplied[name] = ToolRuntime(
                    state=state,
                    context=self._context,
                    config=self._config,
                    stream_writer=lambda _: None,
                    tool_call_id=CALL_ID,
                    store=self._store,
                )
            elif _is(marker, InjectedStore):
                supplied[name] = self._store
            elif not _is(marker, InjectedState):
                self._need(name, f"injected={{{name!r}: ...}}")
            elif key := getattr(marker, "field", None):
                values = state if isinstance(state, Mapping) else vars(state)
                if key in values:
                    supplied[name] = values[key]
                else:
                    self._need(name, f"state={{{key!r}: ...}}")
            else:
                supplied[name] = state
        return supplied

    def _need(self, name: str, option: str) -> None:
        field = getattr(self._tool.get_input_schema(), "model_fields", {}).get(name)
        if field is None or field.is_required():
            raise ValueError(
                f"{self._tool.name} takes the injected argument {name}. Pass {option}."
            )


def _hints(model: Any) -> dict[str, Any]:
    return dict(get_all_basemodel_annotations(model))


def _function_hints(function: Any) -> dict[str, Any]:
    function = getattr(function, "func", function)
    try:
        return get_type_hints(function, include_extras=True, format=Format.FORWARDREF)
    except TypeError:  # A callable object.
        return {}


def _is(marker: Any, kind: type) -> bool:
    return issubclass(marker if isinstance(marker, type) else type(marker), kind)


def _marker(hint: Any) -> Any:
    if ToolRuntime in (hint, get_origin(hint)):
        return ToolRuntime
    for part in get_args(hint):
        if found := part if _is(part, InjectedToolArg) else _marker(part):
            return found
    return None


def _config_inside_a_graph(
    config: RunnableConfig | None, store: BaseStore, context: Any
) -> RunnableConfig:
    """With this config `interrupt`, `get_store` and `get_stream_writer` work as in a real run."""
    inside: list[RunnableConfig] = []

    @entrypoint(store=store)
    def capture(_: object, *, config: RunnableConfig) -> None:
        inside.append({"configurable": config["configurable"]})

    capture.invoke({}, config, context=context)
    return {**(config or {}), **inside[0]}
