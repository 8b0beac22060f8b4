"""Each file tool stays inside the workspace."""

import pytest
from langchain_core.tools import ToolException

from sample_agent import make_tools

OTHER_ARGUMENTS = {
    "read_file": {},
    "write_file": {"content": "overwritten"},
    "list_files": {},
    "search_in_file": {"pattern": "."},
}


@pytest.fixture(params=OTHER_ARGUMENTS)
def use(request, tools):
    tool = getattr(tools, request.param)
    return lambda path: tool.invoke({"path": path, **OTHER_ARGUMENTS[request.param]})


@pytest.mark.parametrize(
    "path",
    [
        "../secret.txt",
        "{outside}/secret.txt",
        "{outside}/work-too/a.txt",
        "file_link",
        "folder_link/secret.txt",
        "dangling_link",
        "loop/../file_link",
    ],
)
def test_refuses_a_way_out(use, workspace, path):
    outside = workspace.parent
    (workspace / "file_link").symlink_to(outside / "secret.txt")
    (workspace / "folder_link").symlink_to(outside)
    (workspace / "dangling_link").symlink_to(outside / "new.txt")
    (workspace / "loop").symlink_to("loop")
    with pytest.raises(ToolException, match="outside the workspace"):
        use(path.format(outside=outside))
    assert sorted(entry.name for entry in outside.iterdir()) == ["secret.txt", "work"]
    assert (outside / "secret.txt").read_text() == "secret"


@pytest.mark.parametrize(
    ("path", "why"),
    [("a\0b", "NUL byte"), ("x" * 300, "too long"), ("x/" * 600, "longer than 1000")],
    ids=["nul", "long name", "long path"],
)
def test_explains_an_impossible_path(use, path, why):
    with pytest.raises(ToolException, match=why):
        use(path)


@pytest.fixture
def system_folder(workspace, monkeypatch):
    folder = workspace / "etc"
    (folder / "app").mkdir(parents=True)
    monkeypatch.setattr("sample_agent.workspace.SYSTEM_FOLDERS", [folder])
    return folder


def test_refuses_a_system_folder_even_inside_the_workspace(use, system_folder):
    with pytest.raises(ToolException, match="system folder"):
        use("etc/app")


def test_a_workspace_below_a_system_folder_is_usable(system_folder):
    assert make_tools(system_folder / "app").list_files.invoke({}) == "(empty folder)"


def test_the_workspace_may_be_a_link(workspace):
    (workspace / "a.txt").write_text("hi")
    link = workspace.parent / "link"
    link.symlink_to(workspace)
    assert make_tools(link).read_file.invoke({"path": f"{link}/a.txt"}) == "hi"


def test_a_relative_workspace_stays_put_when_the_process_moves(workspace, monkeypatch):
    monkeypatch.chdir(workspace)
    tools = make_tools(".")
    monkeypatch.chdir(workspace.parent)
    assert tools.list_files.invoke({}) == "(empty folder)"


def test_the_workspace_must_exist(workspace):
    with pytest.raises(NotADirectoryError, match="is not a folder"):
        make_tools(workspace / "nope")
