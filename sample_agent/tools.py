"""The agent's five tools. Their docstrings are what the model reads."""

import os
from datetime import datetime
from typing import Annotated, NamedTuple

import re2  # Linear time: no pattern can hang the agent.
from langchain_core.tools import BaseTool, ToolException, tool
from pydantic import Field

from sample_agent.workspace import Workspace

DEFAULT_MAX_SIZE_MB = 10
MAX_LINES = 200
MAX_LINE_LENGTH = 300


class Tools(NamedTuple):
    """The tools by name, and as a sequence to bind."""

    read_file: BaseTool
    write_file: BaseTool
    list_files: BaseTool
    search_in_file: BaseTool
    get_current_time: BaseTool


def make_tools(workspace: str | os.PathLike[str]) -> Tools:
    """Tools that stay inside `workspace`, and refuse with a `ToolException`.

    make_tools("notes").read_file.invoke({"path": "todo.txt"})
    """
    files = Workspace(workspace)

    @tool
    def read_file(
        path: str, max_size_mb: Annotated[float, Field(gt=0)] = DEFAULT_MAX_SIZE_MB
    ) -> str:
        """Read a text file."""
        return files.read(path, max_size_mb) or "(empty file)"

    @tool
    def write_file(path: str, content: str) -> str:
        """Write text to a file, replacing what it held."""
        files.write(path, content)
        return f"Wrote {len(content)} characters to {path!r}."

    @tool
    def list_files(path: str = ".") -> str:
        """List the files in a folder."""
        return _listing(files.names(path)) or "(empty folder)"

    @tool
    def search_in_file(path: str, pattern: str) -> str:
        """Find the lines of one file that match a word or regular expression."""
        return _listing(_matches(pattern, files.read(path, DEFAULT_MAX_SIZE_MB))) or "No match."

    @tool
    def get_current_time() -> str:
        """Get the current date and time."""
        return datetime.now().strftime("%A %Y-%m-%d %H:%M:%S")

    return Tools(read_file, write_file, list_files, search_in_file, get_current_time)


def _matches(pattern: str, text: str) -> list[str]:
    options = re2.Options()
    options.log_errors = False
    try:
        search = re2.compile(pattern, options).search
    except re2.error, UnicodeEncodeError:
        raise ToolException(f"{pattern[:80]!r} is not a valid regular expression.") from None
    lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []
    return [f"{number}: {line}" for number, line in enumerate(lines, 1) if search(line)]


def _listing(lines: list[str]) -> str:
    """At most a screenful, so that one call cannot fill the model's context."""
    shown = [
        line if len(line) <= MAX_LINE_LENGTH else f"{line[:MAX_LINE_LENGTH]}..."
        for line in lines[:MAX_LINES]
    ]
    if len(lines) > MAX_LINES:
        shown.append(f"... and {len(lines) - MAX_LINES} more")
    return "\n".join(shown)
