import errno
from pathlib import Path

import pytest
from langchain_core.tools import ToolException


def test_creates_the_file_and_says_so(tools, workspace):
    result = tools.write_file.invoke({"path": "a.txt", "content": "你好"})
    assert result == "Wrote 2 characters to 'a.txt'."
    assert (workspace / "a.txt").read_bytes() == "你好".encode()


def test_creates_missing_folders(tools, workspace):
    tools.write_file.invoke({"path": "a/b/c.txt", "content": "hi"})
    assert (workspace / "a/b/c.txt").read_text() == "hi"


@pytest.mark.parametrize("content", ["new", ""])
def test_replaces_all_of_the_old_text(tools, workspace, content):
    (workspace / "a.txt").write_text("a much longer text")
    tools.write_file.invoke({"path": "a.txt", "content": content})
    assert {file.name: file.read_text() for file in workspace.iterdir()} == {"a.txt": content}


def test_keeps_the_permissions(tools, workspace):
    (workspace / "run.sh").touch(mode=0o700)
    tools.write_file.invoke({"path": "run.sh", "content": "true"})
    assert (workspace / "run.sh").stat().st_mode & 0o777 == 0o700


def test_writes_through_a_link_and_keeps_it(tools, workspace):
    (workspace / "link").symlink_to("real.txt")
    tools.write_file.invoke({"path": "link", "content": "hi"})
    assert (workspace / "link").is_symlink()
    assert (workspace / "real.txt").read_text() == "hi"


def test_a_full_disk_leaves_the_old_text_and_no_litter(tools, workspace, monkeypatch):
    def write_half(file, data):
        file.write_text("ne")
        raise OSError(errno.ENOSPC, "No space left on device")

    (workspace / "a.txt").write_text("old")
    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(ToolException, match="No space left"):
        tools.write_file.invoke({"path": "a.txt", "content": "new"})
    assert {file.name: file.read_text() for file in workspace.iterdir()} == {"a.txt": "old"}


@pytest.mark.parametrize("path", ["", "folder"])
def test_does_not_replace_a_folder(tools, workspace, path):
    (workspace / "folder").mkdir()
    with pytest.raises(ToolException, match="not a file"):
        tools.write_file.invoke({"path": path, "content": "hi"})


def test_does_not_treat_a_file_as_a_folder(tools, workspace):
    (workspace / "a").write_text("old")
    with pytest.raises(ToolException, match="Cannot use 'a/b'"):
        tools.write_file.invoke({"path": "a/b", "content": "hi"})
    assert (workspace / "a").read_text() == "old"


def test_refuses_broken_unicode_before_it_touches_anything(tools, workspace):
    with pytest.raises(ToolException, match="not valid Unicode"):
        tools.write_file.invoke({"path": "d/a.txt", "content": "\ud800"})
    assert not list(workspace.iterdir())
