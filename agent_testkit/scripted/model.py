"""The LangChain chat model that plays a script."""

from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import wraps
from typing import Any, Self
from unittest import mock

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult, LLMResult
from langchain_core.runnables import Runnable, RunnableBinding, RunnableConfig
from langchain_core.runnables.config import get_config_list
from pydantic import Field

from agent_testkit.scripted.errors import ScriptError, unmasked
from agent_testkit.scripted.replies import chunks, estimate_tokens
from agent_testkit.scripted.request import Request
from agent_testkit.scripted.script import Script
from agent_testkit.scripted.tools import BoundTool, identity, tool_specs
from agent_testkit.scripted.turns import Turn, When

# Every other way to call a chat model goes through one of these.
_ENTRY_POINTS = ("generate", "agenerate", "stream", "astream", "stream_events", "astream_events")


class ScriptedModel(BaseChatModel):
    """A chat model that answers each call with the next turn of a script.

        model = ScriptedModel([call("read_file", path="notes.txt"), "It is at 10."])

    `then` answers every call after the last turn. Under pytest, turns left over fail the test,
    unless `allow_unused` is set; `watched=False` turns off all checks at the end of the test.
    """

    script: Script = Field(exclude=True, repr=False)
    model_name: str = "scripted"

    def __init__(
        self,
        turns: Iterable[Turn | When] = (),
        *,
        then: Turn | None = None,
        allow_unused: bool = False,
        watched: bool = True,
        **fields: Any,
    ) -> None:
        if unknown := fields.keys() - type(self).model_fields.keys():
            raise TypeError(f"ScriptedModel has no option {', '.join(sorted(unknown))}.")
        if "script" not in fields:  # `configurable_fields` rebuilds a model from its fields.
            fields["script"] = Script(turns, then, allow_unused, watched)
        # A global LLM cache would answer in the script's place.
        super().__init__(**{"cache": False, **fields})

    @property
    def requests(self) -> list[Request]:
        """What each call was sent: a list of messages that also has `.tools` and `.options`."""
        return self.script.requests

    @property
    def tools(self) -> dict[str, BoundTool]:
        """The tools that were bound in the latest call, by name."""
        return self.requests[-1].tools if self.requests else {}

    def assert_finished(self) -> None:
        """Fail if a script error was swallowed or turns are left. pytest does this by itself."""
        __tracebackhide__ = True
        if self.script.errors:
            raise self.script.errors[0]
        if problem := self.script.leftover_problem():
            raise ScriptError(problem)

    @contextmanager
    def patch(self) -> Iterator[Self]:
        """Answer for every LangChain chat model in the process, whenever it was made.

        with ScriptedModel(["Hello."]).patch():
            agent_that_builds_its_own_model.invoke(...)
        """

        def redirected(method: Callable[..., Any]) -> Callable[..., Any]:
            @wraps(method)
            def answer(model: BaseChatModel, /, *args: Any, **kwargs: Any) -> Any:
                if isinstance(model, ScriptedModel):
                    return method(model, *args, **kwargs)
                return getattr(self, method.__name__)(*args, **kwargs)

            return answer

        def one_by_one(method: Callable[..., Any]) -> Callable[..., Any]:
            def batch(model: BaseChatModel, inputs: Any, config: Any = None, **kwargs: Any) -> Any:
                return method(model, inputs, _in_order(config, len(inputs)), **kwargs)

            return batch

        with ExitStack() as patches:
            for wrap, names in ((redirected, _ENTRY_POINTS), (one_by_one, ("batch", "abatch"))):
                for name in names:
                    method = wrap(getattr(BaseChatModel, name))
                    patches.enter_context(mock.patch.object(BaseChatModel, name, method))
            yield self

    def bind_tools(
        self, tools: Sequence[Any], *, tool_choice: Any = None, **kwargs: Any
    ) -> Runnable[LanguageModelInput, AIMessage]:
        if tool_choice is not None:
            kwargs["tool_choice"] = tool_choice
        # `create_agent` binds the same tools again before each call.
        key = (id(self), kwargs, [identity(tool) for tool in tools])
        last = self.script.last_binding
        if last is None or last[0] != key:
            last = (key, _WithTools(bound=self, kwargs={"tools": [*tool_specs(tools)], **kwargs}))
            self.script.last_binding = last
        return last[1]

    def batch(
        self,
        inputs: list[LanguageModelInput],
        config: RunnableConfig | list[RunnableConfig] | None = None,
        **kwargs: Any,
    ) -> list[AIMessage]:
        return super().batch(inputs, _in_order(config, len(inputs)), **kwargs)

    async def abatch(
        self,
        inputs: list[LanguageModelInput],
        config: RunnableConfig | list[RunnableConfig] | None = None,
        **kwargs: Any,
    ) -> list[AIMessage]:
        return await super().abatch(inputs, _in_order(config, len(inputs)), **kwargs)

    async def agenerate(self, *args: Any, **kwargs: Any) -> LLMResult:
        with unmasked():
            return await super().agenerate(*args, **kwargs)

    def get_num_tokens(self, text: str) -> int:
        """An estimate, where the base class would download a tokenizer."""
        return estimate_tokens(len(text))

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def _generate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        __tracebackhide__ = True
        message, error = self._answer(messages, stop, kwargs)
        if error:
            raise error
        return ChatResult(generations=[ChatGeneration(message=message)])

    def _stream(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        __tracebackhide__ = True
        message, error = self._answer(messages, stop, kwargs)
        pieces = [ChatGenerationChunk(message=piece) for piece in chunks(message)]
        if error:
            yield from pieces[: len(pieces) // 2]
            raise error
        yield from pieces

    # The base class would run these two in threads, where turns are taken in any order.
    async def _agenerate(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> ChatResult:
        return self._generate(messages, stop, **kwargs)

    async def _astream(
        self, messages: list[BaseMessage], stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> AsyncIterator[ChatGenerationChunk]:
        for piece in self._stream(messages, stop, **kwargs):
            yield piece

    def _answer(
        self, messages: list[BaseMessage], stop: Any, options: dict[str, Any]
    ) -> tuple[AIMessage, BaseException | None]:
        __tracebackhide__ = True
        options = options if stop is None else {**options, "stop": stop}
        return self.script.answer(messages, options, self.model_name)


class _WithTools(RunnableBinding[LanguageModelInput, AIMessage]):
    """Skips merging configs when it has none, which would cost as much as the reply."""

    def invoke(
        self, input: LanguageModelInput, config: RunnableConfig | None = None, **kwargs: Any
    ) -> AIMessage:
        __tracebackhide__ = True
        if self.config or self.config_factories:
            return super().invoke(input, config, **kwargs)
        return self.bound.invoke(input, config, **{**self.kwargs, **kwargs})


def _in_order(
    config: RunnableConfig | list[RunnableConfig] | None, inputs: int
) -> list[RunnableConfig]:
    """One input at a time, so that the first input gets the first turn."""
    return [{**each, "max_concurrency": 1} for each in get_config_list(config, inputs)]
