"""`agent:module:name`: a LangGraph graph, or a function that builds one for each sample."""

import copy
import inspect
import json
import uuid
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from agent_testkit.evals.endings import answer_of, last_finish_reason
from agent_testkit.evals.patience import call_anywhere, in_time
from agent_testkit.evals.prompts import Rendered, as_messages
from agent_testkit.evals.providers.base import NO_VARS, Provider, ProviderError, Reply, summed
from agent_testkit.evals.providers.chat import ChatModel
from agent_testkit.evals.providers.user_code import UserCode
from agent_testkit.evals.sources import Place, likely, signature_of
from agent_testkit.results.evals import as_text

STEP_LIMIT = 50
_OURS = ("files", "recursion_limit", "configurable", "sync")


class Agent(Provider):
    def __init__(self, id: str, config: dict[str, Any], place: Place) -> None:
        super().__init__(id, config, place)
        self.code = UserCode(id.removeprefix("agent:"), place)
        self._chat: ChatModel | None = None
        self._given = {key: value for key, value in config.items() if key not in _OURS}
        self._parameters: Mapping[str, inspect.Parameter] | None = None

    def use_model(self, provider: Provider) -> None:
        if not isinstance(provider, ChatModel):
            raise self.place.at("config", "model").error("an agent's model must be a chat model")
        self._chat, self.missing_key = provider, provider.missing_key

    def prepare(self) -> None:
        if self._parameters is not None:
            return
        target = self.code.load()
        built = hasattr(target, "ainvoke")
        if not built and not callable(target):
            raise self.place.error(f"{self.code.name} is neither a graph nor a function")
        parameters = {} if built else signature_of(target).parameters
        named = [p for p in parameters.values() if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
        if not any(each.kind is each.VAR_KEYWORD for each in parameters.values()):
            for key in self._given.keys() - parameters.keys():
                raise self.place.at("config", key).error(
                    f"{self.code.name} takes no {key!r}.{likely(key, [*parameters, *_OURS])}"
                )
        for each in named:
            if each.default is each.empty and each.name not in (*self._given, "vars", "workspace"):
                raise self.place.error(f"{self.code.name} needs {each.name!r}: give it in config")
        if "files" in self.config and "workspace" not in parameters:
            raise self.place.at("config", "files").error(f"{self.code.name} takes no 'workspace'")
        if self._chat:
            # Running an agent again would repeat its side effects, so its model does the retrying.
            retries = {"max_retries": 5} if "max_retries" in self._chat.model.arguments else {}
            self._given["model"] = self._chat.build(**retries)
        self._parameters = parameters

    async def call(self, prompt: Rendered, vars: Mapping[str, Any] = NO_VARS) -> Reply:
        reply = await self.converse(prompt, (), vars, None)
        if reply.error:
            raise reply.error
        return reply

    async def converse(
        self, prompt: Rendered, turns: Sequence[str], vars: Mapping[str, Any], timeout: float | None
    ) -> Reply:
        from agent_testkit.tracing import atrace, trace

        self.prepare()
        agent, workspace = await in_time(self._build(vars), timeout)
        remembers = bool(getattr(agent, "checkpointer", None))
        config = {
            "recursion_limit": self.config.get("recursion_limit", STEP_LIMIT),
            "configurable": self.config.get("configurable", {}) | {"thread_id": str(uuid.uuid4())},
        }
        runs: list[Any] = []
        replies: list[Reply] = []
        history: list[Any] = []
        for said in (prompt, *turns):
            if runs and not remembers:
                history = _messages_of(runs[-1])
            plain = isinstance(said, str) and not history
            input = said if plain else {"messages": [*history, *as_messages(said)]}
            tracer = trace if self.config.get("sync") else atrace
            run = await in_time(call_anywhere(tracer, agent, input, config, raises=False), timeout)
            runs.append(run)
            replies.append(_reply(run))
            if replies[-1].error:
                break
        reply = summed(replies)
        reply.runs, reply.workspace = runs, workspace
        if workspace:
            reply.metadata["workspace"] = workspace.name
        return reply

    async def _build(self, vars: Mapping[str, Any]) -> tuple[Any, TemporaryDirectory[str] | None]:
        target, parameters = self.code.load(), self._parameters or {}
        if hasattr(target, "ainvoke"):
            return target, None
        arguments, workspace = dict(self._given), None
        if "vars" in parameters:
            arguments["vars"] = copy.deepcopy(dict(vars))
        if "workspace" in parameters and "workspace" not in arguments:
            workspace = TemporaryDirectory(prefix="eval-", ignore_cleanup_errors=True)
            arguments["workspace"] = Path(workspace.name)
            for files in (self.config.get("files"), vars.get("files")):
                _fill(arguments["workspace"], files or {})
        return await call_anywhere(target, **arguments), workspace


def _fill(folder: Path, files: Any) -> None:
    if isinstance(files, str):  # From a table's cell.
        files = json.loads(files)
    if not isinstance(files, dict):
        raise ProviderError(f"files is a mapping of names to texts, not {files!r:.60}")
    for name, content in files.items():
        path = (folder / name).resolve()
        if not path.is_relative_to(folder.resolve()):
            raise ProviderError(f"the file {name!r} is outside the workspace")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_text(content).encode())


def _messages_of(run: Any) -> list[Any]:
    state = run.state
    messages = (
        state.get("messages") if isinstance(state, dict) else getattr(state, "messages", None)
    )
    if messages is None:
        raise ProviderError("a conversation needs a checkpointer, or `messages` in the state")
    return list(messages)


def _reply(run: Any) -> Reply:
    record = run.transcript()
    figures = (record.input_tokens, record.output_tokens, record.usd, record.seconds)
    reply = Reply(answer_of(run), last_finish_reason(run), *figures, error=run.error)
    if record.status == "out_of_steps":
        reply.error = ProviderError("the agent ran out of steps (config.recursion_limit)")
    elif record.status == "interrupted":
        reply.error = ProviderError(f"the agent paused, and gave no answer: {record.interrupts}")
    return reply
