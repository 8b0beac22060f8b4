import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from langchain_core.tools import ToolException

from sample_agent import make_tools

text = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"), min_size=1)
climbing_paths = st.lists(st.sampled_from(["..", ".", "a", "work", "secret.txt"]), max_size=4)


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("properties") / "1/2/3/4/work"
    folder.mkdir(parents=True)
    (folder.parent / "secret.txt").write_text("secret")
    return folder


@pytest.fixture(scope="module")
def tools(workspace):
    return make_tools(workspace)


@given(content=text)
def test_what_is_written_is_read_back(tools, content):
    tools.write_file.invoke({"path": "round trip", "content": content})
    assert tools.read_file.invoke({"path": "round trip"}) == content


@given(lines=st.lists(st.text("ab.*(", min_size=1, max_size=5)), word=st.text("ab.*(", max_size=2))
def test_an_escaped_word_finds_exactly_the_lines_that_hold_it(tools, lines, word):
    tools.write_file.invoke({"path": "lines", "content": "\n".join(lines)})
    found = tools.search_in_file.invoke({"path": "lines", "pattern": re.escape(word)})
    expected = [f"{number}: {line}" for number, line in enumerate(lines, 1) if word in line]
    assert found == ("\n".join(expected) or "No match.")


@given(parts=climbing_paths)
def test_no_path_changes_anything_outside(tools, workspace, parts):
    with suppress(ToolException):
        tools.write_file.invoke({"path": "/".join(parts), "content": "overwritten"})
    files = [file for file in workspace.parents[4].rglob("*") if file.is_file()]
    assert [file.read_text() for file in files if workspace not in file.parents] == ["secret"]


def test_each_tool_is_described_and_reachable_by_its_name(tools):
    assert [tool.name for tool in tools] == list(tools._fields)
    assert all(tool.description for tool in tools)
