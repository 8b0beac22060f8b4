"""Each tool, called with whatever a model could send."""

from pathlib import Path

import pytest

from agent_testkit import fuzz_tool
from sample_agent.tools import Tools, make_tools


@pytest.mark.parametrize("name", Tools._fields)
def test_survives_any_input(name, tmp_path):
    fuzz_tool(getattr(make_tools(tmp_path), name), writable=[tmp_path])


def test_what_was_written_reads_back(tmp_path):
    def holds_the_content(args, result):
        assert Path(tmp_path, args["path"]).resolve().read_bytes() == args["content"].encode()

    fuzz_tool(make_tools(tmp_path).write_file, writable=[tmp_path], check=holds_the_content)
