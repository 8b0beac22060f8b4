"""From a turn to the message, or the chunks, that a real model would give."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from itertools import count
from typing import Any

from langchain_core.messages import LC_AUTO_PREFIX, AIMessage, AIMessageChunk
from langchain_core.messages.tool import invalid_tool_call, tool_call_chunk
from langchain_core.runnables.config import var_child_runnable_config
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from agent_testkit.scripted.checks import reply_problem
from agent_testkit.scripted.errors import ScriptError
from agent_testkit.scripted.request import Request
from agent_testkit.scripted.turns import Call

_BLANK = AIMessage("")
_json = json.JSONEncoder(ensure_ascii=False, default=to_jsonable_python).encode


def estimate_tokens(characters: int) -> int:
    return 1 + characters // 4


def reply(turn: Any, request: Request, model_name: str) -> AIMessage:
    """The message for a turn that is neither a function nor an exception."""
    __tracebackhide__ = True
    if isinstance(turn, AIMessage):
        text, calls = str(turn.text), [Call(each["name"], each["args"]) for each in turn.tool_calls]
    else:
        text, calls = _text_and_calls(turn, request)
    try:
        calls = [
            Call(each.name, json.loads(_json(each.args)), each.checked, each.raw) for each in calls
        ]
    except (TypeError, ValueError) as error:
        raise ScriptError(
            f"Turn {request.number} has arguments that are not JSON: {error}"
        ) from None
    # A whole AIMessage with no call is the way to script a model that ignores tool_choice.
    if (calls or not isinstance(turn, AIMessage)) and (problem := reply_problem(calls, request)):
        raise ScriptError(f"Turn {request.number} of the script cannot happen: {problem}")

    said = text + "".join([f"{each.name}{each.raw or each.args}" for each in calls])
    stamp = _stamp(request, said)
    sent, received = _tokens(request), estimate_tokens(len(said))
    fields: dict[str, Any] = {
        "id": f"msg_{stamp}",
        "usage_metadata": {
            "input_tokens": sent,
            "output_tokens": received,
            "total_tokens": sent + received,
        },
        "response_metadata": {
            "model_name": model_name,
            "finish_reason": "tool_calls" if calls else "stop",
        },
    }
    if isinstance(turn, AIMessage):
        return _completed(turn, fields, stamp)
    valid, invalid = [], []
    for number, each in enumerate(calls, 1):
        call_id = f"call_{stamp}_{number}"
        if each.raw is None:
            valid.append({"name": each.name, "args": each.args, "id": call_id, "type": "tool_call"})
        else:
            error_text = "The arguments are not valid JSON."
            invalid.append(
                invalid_tool_call(name=each.name, args=each.raw, id=call_id, error=error_text)
            )
    fields["additional_kwargs"] = {} if calls else _parsed(text, request)
    fields.update(content=text, tool_calls=valid, invalid_tool_calls=invalid)
    return _BLANK.model_copy(update=fields)  # Validating it again would double the cost.


def chunks(message: AIMessage) -> Iterator[AIMessageChunk]:
    """Pieces that add up to the message: a word at a time, and arguments in two halves."""
    if isinstance(message.content, str):
        for word in re.findall(r"\S+\s*|\s+", message.content):
            yield AIMessageChunk(content=word, id=message.id)
    else:
        yield AIMessageChunk(content=message.content, id=message.id)
    calls = [(each["name"], _json(each["args"]), each["id"]) for each in message.tool_calls]
    for index, (name, args, call_id) in enumerate(calls):
        half = len(args) // 2
        for piece in (
            tool_call_chunk(name=name, args=args[:half], id=call_id, index=index),
            tool_call_chunk(args=args[half:], index=index),
        ):
            yield AIMessageChunk(content="", id=message.id, tool_call_chunks=[piece])
    for index, bad in enumerate(message.invalid_tool_calls, len(calls)):
        piece = tool_call_chunk(name=bad["name"], args=bad["args"], id=bad["id"], index=index)
        yield AIMessageChunk(content="", id=message.id, tool_call_chunks=[piece])
    yield AIMessageChunk(
        content="" if isinstance(message.content, str) else [],
        id=message.id,
        name=message.name,
        additional_kwargs=message.additional_kwargs,
        usage_metadata=message.usage_metadata,
        response_metadata=message.response_metadata,
        chunk_position="last",
    )


def _text_and_calls(turn: Any, request: Request) -> tuple[str, list[Call]]:
    forced = request.tool_choice
    if forced == "any" and len(request.tools) == 1:
        [forced] = request.tools
    if isinstance(turn, BaseModel):
        if type(turn).__name__ in request.tools:
            forced = type(turn).__name__
        turn = turn.model_dump(mode="json", by_alias=True)
    elif isinstance(turn, str) and forced in request.tools and turn.lstrip().startswith("{"):
        with suppress(ValueError):
            turn = json.loads(turn)
    if isinstance(turn, dict):
        if forced == "any":
            forced = _answer_shape(turn, request)
        turn = Call(forced, turn) if forced in request.tools else _json(turn)
    parts = turn if isinstance(turn, list | tuple) else [turn]
    text = "".join(part for part in parts if isinstance(part, str))
    return text, [part for part in parts if isinstance(part, Call)]


def _answer_shape(answer: dict[str, Any], request: Request) -> str:
    """`create_agent` binds its response format among the tools, as one that has no code."""
    shapes = [name for name, tool in request.tools.items() if not tool.has_code]
    fitting = [name for name in shapes if reply_problem([Call(name, answer)], request) is None]
    if len(fitting or shapes) != 1:
        raise ScriptError(
            f"Turn {request.number} is structured output, but the request forces a call of "
            f"{' or '.join(request.tools)}. Say which, with call(NAME, ...)."
        )
    return (fitting or shapes)[0]


def _parsed(text: str, request: Request) -> dict[str, BaseModel]:
    """OpenAI's SDK parses a reply into the class that was given as `response_format`."""
    schema = request.options.get("response_format")
    if isinstance(schema, type) and issubclass(schema, BaseModel):
        return {"parsed": schema.model_validate_json(text)}
    return {}


def _completed(turn: AIMessage, fields: dict[str, Any], stamp: str) -> AIMessage:
    """A copy of a scripted message, with whatever it left out filled in."""
    message = turn.model_copy(deep=True)
    if not turn.id or turn.id.startswith(LC_AUTO_PREFIX):  # LangChain made it up, at random.
        message.id = fields["id"]
    message.usage_metadata = message.usage_metadata or fields["usage_metadata"]
    message.response_metadata = fields["response_metadata"] | message.response_metadata
    for number, each in enumerate((*message.tool_calls, *message.invalid_tool_calls), 1):
        each["id"] = each["id"] or f"call_{stamp}_{number}"
    return message


def _tokens(request: Request) -> int:
    sizes = [len(m.content if isinstance(m.content, str) else m.text) for m in request]
    return estimate_tokens(sum(sizes)) + len(sizes)


def _stamp(request: Request, said: str) -> str:
    """The same in every run of a test, yet different for each reply that meets in one state.

    A mere counter would not do: LangGraph overwrites a message with a later one of the same id,
    so two scripted models on one thread would erase each other's replies.
    """
    graph = (var_child_runnable_config.get() or {}).get("metadata", {})
    task = graph.get("langgraph_checkpoint_ns")
    place = (graph.get("langgraph_step"), graph.get("langgraph_path"), task and next(_calls(task)))
    outer_nodes = [part.partition(":")[0] for part in (task or "").split("|")]
    seed = repr((request.number, len(request), place, outer_nodes, said))
    return blake2b(seed.encode(errors="replace"), digest_size=6).hexdigest()


@lru_cache(maxsize=1024)
def _calls(task: str) -> Iterator[int]:
    """Counts the model calls within one execution of a graph's node."""
    return count()
