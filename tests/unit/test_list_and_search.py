import pytest
from langchain_core.tools import ToolException


def test_lists_in_order_and_marks_folders(tools, workspace):
    (workspace / "b.txt").touch()
    (workspace / ".hidden").touch()
    (workspace / "a").mkdir()
    (workspace / "a/inner.txt").touch()
    assert tools.list_files.invoke({}) == ".hidden\na/\nb.txt"
    assert tools.list_files.invoke({"path": "a"}) == "inner.txt"


def test_says_that_a_folder_is_empty(tools):
    assert tools.list_files.invoke({}) == "(empty folder)"


def test_a_listing_does_not_look_behind_links(tools, workspace):
    (workspace / "out").symlink_to(workspace.parent)
    assert tools.list_files.invoke({}) == "out"


@pytest.mark.parametrize(("path", "why"), [("nope", "does not exist"), ("a", "Not a directory")])
def test_lists_only_folders(tools, workspace, path, why):
    (workspace / "a").touch()
    with pytest.raises(ToolException, match=why):
        tools.list_files.invoke({"path": path})


@pytest.mark.parametrize(("files", "last_line"), [(200, "199"), (205, "... and 5 more")])
def test_a_long_listing_is_cut_and_says_so(tools, workspace, files, last_line):
    for number in range(files):
        (workspace / f"{number:03}").touch()
    assert tools.list_files.invoke({}).splitlines()[-1] == last_line


@pytest.fixture
def search(tools, workspace):
    def search(pattern, text):
        (workspace / "a.txt").write_bytes(text.encode())
        return tools.search_in_file.invoke({"path": "a.txt", "pattern": pattern})

    return search


@pytest.mark.parametrize(
    ("pattern", "text", "found"),
    [
        pytest.param("cat", "cat\ndog\nbobcat", "1: cat\n3: bobcat", id="word"),
        pytest.param(r"^\d+$", "a1\n22", "2: 22", id="regex"),
        pytest.param("Cat", "cat", "No match.", id="case matters"),
        pytest.param("(?i)Cat", "cat", "1: cat", id="unless asked"),
        pytest.param("会议", "无\n十点开会议", "2: 十点开会议", id="chinese"),
        pytest.param("a$", "a\r\nb\r\n", "1: a", id="crlf"),
        pytest.param("b", "a\fa\nb", "2: b", id="a form feed is no line break"),
        pytest.param("^$", "a\n", "No match.", id="no line after the last newline"),
        pytest.param("", "", "No match.", id="empty file"),
        pytest.param("(a+)+$", "a" * 200 + "!", "No match.", id="no backtracking"),
        pytest.param("x", "x" * 1000, f"1: {'x' * 297}...", id="long line"),
    ],
)
def test_search_gives_numbered_lines(search, pattern, text, found):
    assert search(pattern, text) == found


@pytest.mark.parametrize("pattern", ["(", "*.txt", "a{999}{999}", "\ud800"], ids=ascii)
def test_search_explains_a_bad_pattern(search, pattern, capfd):
    with pytest.raises(ToolException, match="not a valid regular expression"):
        search(pattern, "text")
    assert capfd.readouterr().err == ""


def test_search_refuses_a_binary_file(search):
    with pytest.raises(ToolException, match="binary file"):
        search("a", "a\0")
