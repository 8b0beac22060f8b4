"""`use_cassette`: a cassette that is told what it cannot know about LangGraph and pytest."""

import functools
import os
import re
import sys
import tempfile
from collections.abc import Mapping
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NoReturn

from wrapt import register_post_import_hook

from agent_testkit.cassette import keys
from agent_testkit.cassette.errors import CassetteMismatch
from agent_testkit.cassette.intercept import clients, tokenizers
from agent_testkit.cassette.session import Cassette
from agent_testkit.cassette.values.binding import real_path
from agent_testkit.settings import Project, RecordMode, current_project

_tool_call: ContextVar[str | None] = ContextVar("tool_call", default=None)
_TASK_ID = re.compile(r":[0-9a-f-]{36}")
_RANDOM_ID = re.compile(r"[0-9a-f]{8}-?[0-9a-f]{4}-?4")
_BASETEMP = r"/pytest-of-[^/\s]+/pytest-\d+(?:/popen-gw\d+)?"
_NUMBERED_FOLDER = r"(?:/[\w-]*\d(?![\w-]|\.\w))?"
# LangChain makes these outside the uuid module. They reach a prompt in the repr of a message.
_MESSAGE_IDS = {"message_id": r"lc_run-+([0-9a-f]{8}-[0-9a-f-]{27})"}

run_modes: list[str] = []
"""The record mode of each pytest run under way."""


def use_cassette(
    path: str | os.PathLike[str],
    record_mode: RecordMode | None = None,
    *,
    bind: Mapping[str, object] | None = None,
    rerecord: str | None = None,
    project: Project | None = None,
    basetemp: str | None = None,
    **settings: Any,
) -> Cassette:
    """Record or replay the HTTP traffic of a block.

    >>> with use_cassette("cassettes/weather.yaml", record_mode="once"):  # doctest: +SKIP
    ...     agent.invoke({"messages": "Will it rain?"})

    `record_mode` is "none" unless the project, or pytest's `--record-mode`, sets another.
    `bind` names values that change from
    run to run, and `rerecord` is the command that a mismatch shows. Any key of
    `[tool.agent-testkit]` may be given too. `project` and `basetemp` are for the pytest plugin.
    """
    path = os.path.abspath(path)
    project = project or current_project(os.path.dirname(path))
    if mode := record_mode or (run_modes and run_modes[-1]):
        settings["record_mode"] = mode
    if rerecord is None:
        rerecord = 'pass record_mode="new_episodes"'
        if run_modes and not record_mode:
            rerecord = "pytest --record-mode=new_episodes"
    chosen = project.settings.updated(settings, "use_cassette")
    return Cassette(
        Path(path),
        Project(project.root, chosen),
        bind=bind or {},
        folders=_pytest_folders(basetemp),
        patterns=_MESSAGE_IDS,
        rerecord=rerecord,
        branch_of=_graph_branch,
    )


def _pytest_folders(basetemp: str | None) -> str | None:
    """A pattern for the folders of `tmp_path_factory`."""
    if basetemp:
        return re.escape(os.path.realpath(basetemp)) + _NUMBERED_FOLDER
    if "PYTEST_VERSION" in os.environ:
        return re.escape(real_path(tempfile.gettempdir())) + _BASETEMP + _NUMBERED_FOLDER
    return None


def _graph_branch() -> str | None:
    """The running graph task and tool call, named the same way on every run."""
    configs = sys.modules.get("langchain_core.runnables.config")
    config = configs and configs.var_child_runnable_config.get()
    metadata = config.get("metadata") if config else None
    names = []
    if metadata and "langgraph_step" in metadata:
        nodes = _TASK_ID.sub("", metadata.get("langgraph_checkpoint_ns", ""))
        sends = [str(step) for step in metadata.get("langgraph_path", ()) if type(step) is int]
        names = [f"step {metadata['langgraph_step']}", nodes, *sends]
    if (call := _tool_call.get()) and not _RANDOM_ID.search(call):
        names.append(call)
    return " ".join(names) or None


def _name_tool_calls(tools: Any) -> None:
    """Parallel calls of one tool share a graph task, so only the call's id tells them apart."""
    run, arun = tools.BaseTool.run, tools.BaseTool.arun

    @functools.wraps(run)
    def named_run(*args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        token = _tool_call.set(options.get("tool_call_id") or _tool_call.get())
        try:
            return run(*args, **options)
        finally:
            _tool_call.reset(token)

    @functools.wraps(arun)
    async def named_arun(*args: Any, **options: Any) -> Any:
        __tracebackhide__ = True
        token = _tool_call.set(options.get("tool_call_id") or _tool_call.get())
        try:
            return await arun(*args, **options)
        finally:
            _tool_call.reset(token)

    tools.BaseTool.run, tools.BaseTool.arun = named_run, named_arun


def _raise(mismatch: CassetteMismatch) -> NoReturn:
    __tracebackhide__ = True
    raise mismatch


# LangChain's `agenerate` takes a BaseException for a result and reads this attribute. Without it,
# a mismatch would become an AttributeError, which retries and fallbacks swallow.
CassetteMismatch.generations = property(_raise)  # type: ignore[attr-defined]
# On import, because a UUID or a temporary folder may be made before the first cassette opens.
clients.install()
register_post_import_hook(tokenizers.hook, "tiktoken.load")
register_post_import_hook(keys.make_way_for_dotenv, "dotenv.main")
register_post_import_hook(_name_tool_calls, "langchain_core.tools.base")
