import pytest

from sample_agent import make_tools


@pytest.fixture
def workspace(tmp_path):
    """A workspace, and beside it a file that no tool may reach."""
    (tmp_path / "secret.txt").write_text("secret")
    folder = tmp_path / "work"
    folder.mkdir()
    return folder


@pytest.fixture
def tools(workspace):
    return make_tools(workspace)
