import os

import pytest
from langchain_core.tools import ToolException
from pydantic import ValidationError

MEGABYTE = 1024 * 1024


@pytest.mark.parametrize(
    "text",
    ["one line", "two\nlines\n", "windows\r\nlines\r\n", "你好，世界 🌍", "  padded  "],
    ids=["plain", "newlines", "crlf", "unicode", "spaces"],
)
def test_returns_the_text_unchanged(tools, workspace, text):
    (workspace / "a.txt").write_bytes(text.encode())
    assert tools.read_file.invoke({"path": "a.txt"}) == text


def test_drops_a_byte_order_mark(tools, workspace):
    (workspace / "a.txt").write_text("hi", encoding="utf-8-sig")
    assert tools.read_file.invoke({"path": "a.txt"}) == "hi"


def test_says_that_a_file_is_empty(tools, workspace):
    (workspace / "a.txt").touch()
    assert tools.read_file.invoke({"path": "a.txt"}) == "(empty file)"


@pytest.mark.parametrize("path", ["{root}/d/a.txt", "./d/a.txt", "d/../d/a.txt", "link"])
def test_accepts_any_spelling_of_a_path_inside(tools, workspace, path):
    (workspace / "d").mkdir()
    (workspace / "d/a.txt").write_text("hi")
    (workspace / "link").symlink_to("d/a.txt")
    assert tools.read_file.invoke({"path": path.format(root=workspace)}) == "hi"


def test_names_a_missing_file(tools):
    with pytest.raises(ToolException, match=r"'nope\.txt' does not exist"):
        tools.read_file.invoke({"path": "nope.txt"})


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n", b"text\0more", "é".encode("latin-1")], ids=["png", "nul", "latin-1"]
)
def test_refuses_what_is_not_text(tools, workspace, data):
    (workspace / "a").write_bytes(data)
    with pytest.raises(ToolException, match="binary file"):
        tools.read_file.invoke({"path": "a"})


@pytest.mark.parametrize("make", [os.mkdir, os.mkfifo], ids=["folder", "pipe that would block"])
def test_refuses_what_is_not_a_file(tools, workspace, make):
    make(workspace / "a")
    with pytest.raises(ToolException, match="not a file"):
        tools.read_file.invoke({"path": "a"})


def test_reads_a_file_exactly_at_the_limit(tools, workspace):
    (workspace / "a").write_text("x" * MEGABYTE)
    assert len(tools.read_file.invoke({"path": "a", "max_size_mb": 1})) == MEGABYTE


@pytest.mark.parametrize(("limit", "args"), [(1, {"max_size_mb": 1}), (10, {})])
def test_refuses_a_file_one_byte_over_the_limit(tools, workspace, limit, args):
    with (workspace / "a").open("wb") as file:
        file.truncate(limit * MEGABYTE + 1)
    with pytest.raises(ToolException, match=f"larger than {limit} MB"):
        tools.read_file.invoke({"path": "a", **args})


@pytest.mark.parametrize("limit", [0, float("nan"), "big"])
def test_refuses_a_limit_that_makes_no_sense(tools, limit):
    with pytest.raises(ValidationError, match="max_size_mb"):
        tools.read_file.invoke({"path": "a", "max_size_mb": limit})
