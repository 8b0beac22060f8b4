"""Record HTTP traffic once, and replay it strictly. Knows neither LangChain nor pytest."""

from typing import TYPE_CHECKING

from agent_testkit.cassette.errors import CassetteFileError, CassetteMismatch, RecordingStopped

if TYPE_CHECKING:
    from os import PathLike

    from agent_testkit.cassette.transcript import ModelCall

__all__ = ["CassetteFileError", "CassetteMismatch", "RecordingStopped", "read_calls"]


def read_calls(path: str | PathLike[str]) -> list[ModelCall]:
    """The model calls in a cassette file: `read_calls(path)[0].tool_calls`."""
    from pathlib import Path

    from agent_testkit.cassette import transcript
    from agent_testkit.cassette.storage import store

    return transcript.model_calls(Path(path), store.load(Path(path)))
