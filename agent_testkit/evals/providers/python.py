"""`file://x.py`: a function with promptfoo's signature, `call_api(prompt, options, context)`."""

import copy
import inspect
import time
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from agent_testkit.cassette.observers import ServedCall, observe
from agent_testkit.evals.patience import call_anywhere
from agent_testkit.evals.prompts import Rendered
from agent_testkit.evals.providers.base import NO_VARS, Provider, ProviderError, Reply
from agent_testkit.evals.providers.embeddings import as_embeddings
from agent_testkit.evals.providers.user_code import UserCode
from agent_testkit.evals.sources import FILE, Place, read_text, signature_of
from agent_testkit.results.evals import as_text


class PythonFunction(Provider):
    default = "call_api"

    def __init__(self, id: str, config: dict[str, Any], place: Place) -> None:
        super().__init__(id, config, place)
        reference = FILE + id.removeprefix("python:").removeprefix(FILE)
        self.code = UserCode(reference, place, self.default)

    def prepare(self) -> None:
        self.code.load()

    def embedder(self) -> Provider | None:
        return self._embedder

    @cached_property
    def _embedder(self) -> Provider | None:
        if self.code.path and "def call_embedding_api" in read_text(self.code.path):
            return PythonEmbedder(str(self.code.path), self.config, self.place)
        return None

    async def _ask(self, prompt: str, vars: Mapping[str, Any], key: str) -> dict[str, Any]:
        function = self.code.load()
        options = {"id": self.id, "config": {"basePath": str(self.place.base)} | self.config}
        # Copies, so that a function that edits them cannot change what the checks expect.
        arguments = copy.deepcopy((prompt, options, {"vars": dict(vars)}))
        kinds = [each.kind for each in signature_of(function).parameters.values()]
        count = 3 if inspect.Parameter.VAR_POSITIONAL in kinds else len(kinds)
        answer = await call_anywhere(function, *arguments[:count])
        if isinstance(answer, dict) and answer.get("error"):
            raise ProviderError(as_text(answer["error"]))
        if not isinstance(answer, dict) or answer.get(key) is None:
            raise ProviderError(
                f"{self.code.name} must return a dict with {key!r} or 'error', not {answer!r:.200}"
            )
        return answer

    async def call(self, prompt: Rendered, vars: Mapping[str, Any] = NO_VARS) -> Reply:
        served: list[ServedCall] = []
        started = time.perf_counter()
        with observe(served.append):
            answer = await self._ask(as_text(prompt), vars, "output")
        usage = answer.get("tokenUsage") or {}
        reply = Reply(answer["output"], answer.get("finishReason"))
        reply.metadata = dict(answer.get("metadata") or {})
        reply.input_tokens = _figure(usage, "prompt", int)
        reply.output_tokens = _figure(usage, "completion", int)
        reply.cost = _figure(answer, "cost", float)
        if (milliseconds := _figure(answer, "latencyMs", float)) is not None:
            reply.seconds = milliseconds / 1000
        reply.measure(served, started)
        return reply


def _figure(data: Mapping[str, Any], key: str, kind: type) -> Any:
    value = data.get(key)
    if value is not None and not (isinstance(value, int | float) and 0 <= value < 1e15):
        raise ProviderError(f"{key} must be a number, not {value!r}")
    return None if value is None else kind(value)


class PythonEmbedder(PythonFunction):
    """promptfoo's `call_embedding_api`, or a named LangChain `Embeddings`."""

    default = "call_embedding_api"
    _embeddings: Any = None

    def prepare(self) -> None:
        found = self.code.load()
        if self.code.name != self.default and self._embeddings is None:
            self._embeddings = as_embeddings(found, self.config, self.place)

    async def embed(self, texts: list[str]) -> list[list[float]]:
        self.prepare()
        if self._embeddings is not None:
            return list(await call_anywhere(self._embeddings.embed_documents, texts))
        return [(await self._ask(text, NO_VARS, "embedding"))["embedding"] for text in texts]
