"""Chat models, through LangChain."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

import orjson

from agent_testkit.cassette.observers import ServedCall, observe
from agent_testkit.cassette.prices import price
from agent_testkit.evals.endings import finish_reason
from agent_testkit.evals.patience import call_anywhere
from agent_testkit.evals.prompts import Rendered, as_messages
from agent_testkit.evals.providers.base import NO_VARS, Provider, Reply
from agent_testkit.evals.providers.embeddings import DEFAULT_EMBEDDER, EmbeddingModel, need_extra
from agent_testkit.evals.providers.vendors import CONFIGS, EMBEDDING_CONFIG, describe_model
from agent_testkit.evals.sources import Place, likely
from agent_testkit.results.evals import as_text


class ChatModel(Provider):
    def __init__(self, id: str, config: dict[str, Any], place: Place) -> None:
        super().__init__(id, config, place)
        self.model = describe_model(id, config, place)
        self.missing_key = self.model.missing_key
        self._embedder: Provider | None = None

    def prepare(self) -> None:
        self.runnable  # noqa: B018

    def build(self, **changes: Any) -> Any:
        """The LangChain model, without tools."""
        from langchain.chat_models import init_chat_model

        vendor, name, arguments = self.model.vendor, self.model.name, self.model.arguments
        try:
            need_extra(vendor)
            built = init_chat_model(name, model_provider=vendor, **arguments | changes)
        except Exception as error:
            if not re.match("Unsupported|Unable to infer", str(error)):
                raise self.place.error(f"{self.id}: {error}") from None
            hint = likely(vendor or name, ["echo", "agent", *CONFIGS])
            if vendor is None and not hint:
                hint = " Write VENDOR:MODEL, as in openai:gpt-4.1-mini."
            message = f"unknown provider {self.id!r}.{hint or f' LangChain says: {error}'}"
            raise self.place.error(message) from None
        fields = type(built).model_fields
        known = {*fields, *(field.alias for field in fields.values() if field.alias)}
        for key in arguments.keys() - known if vendor not in CONFIGS else ():
            if hint := likely(key, known - {"name"}) if key not in ("api_key", "base_url") else "":
                raise self.place.at("config", key).error(f"unknown key {key!r} in config.{hint}")
        return built

    @cached_property
    def runnable(self) -> Any:
        model, tools = self.build(), dict(self.model.tools)
        with self.place.at("config", "tools").blamed():
            return model.bind_tools(tools.pop("tools"), **tools) if tools else model

    def embedder(self) -> Provider | None:
        if self.model.vendor == "openai" and self._embedder is None:
            access = {k: v for k, v in self.config.items() if k in EMBEDDING_CONFIG.keys}
            self._embedder = EmbeddingModel(DEFAULT_EMBEDDER, access, self.place)
        return self._embedder

    async def call(self, prompt: Rendered, vars: Mapping[str, Any] = NO_VARS) -> Reply:
        invoke = self.runnable.invoke
        served: list[ServedCall] = []
        started = time.perf_counter()
        with observe(served.append):
            # LangChain shares async clients across loops, which breaks them: use a thread.
            message = await call_anywhere(invoke, as_messages(prompt))
        reply = Reply(self._output(message), finish_reason(message))
        if served:
            reply.seconds = served[-1].seconds
        elif usage := message.usage_metadata:
            reply.input_tokens, reply.output_tokens = usage["input_tokens"], usage["output_tokens"]
            reply.cost = price(self.model.name, reply.input_tokens, reply.output_tokens)
        reply.measure(served[-1:], started)
        return reply

    def _output(self, message: Any) -> Any:
        """As in promptfoo: tool calls in OpenAI's form, and data where a schema was asked for."""
        text = str(message.text) or message.additional_kwargs.get("refusal") or ""
        if calls := [*message.tool_calls, *message.invalid_tool_calls]:
            functions = [{"name": c["name"], "arguments": as_text(c["args"])} for c in calls]
            listed = [{"type": "function", "function": function} for function in functions]
            return {"content": text, "tool_calls": listed} if text else listed
        shape = self.config.get("response_format") or self.config.get("output_format")
        if isinstance(shape, dict) and shape.get("type") == "json_schema":
            with suppress(ValueError):
                return orjson.loads(text)
        return text
