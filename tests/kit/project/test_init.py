import pytest
from typer.testing import CliRunner

from agent_testkit.cli import build


def init(folder):
    return CliRunner().invoke(build(), ["init", str(folder)])


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_the_starter_pyramid_passes_at_once_and_a_second_run_changes_nothing(pytester):
    assert init(pytester.path).exit_code == 0
    before = contents(pytester.path)
    assert init(pytester.path).exit_code == 0
    assert contents(pytester.path) == before
    pytester.runpytest_subprocess().assert_outcomes(passed=3)


@pytest.mark.parametrize("old", [b'[project]\nname = "x"', b'[project]\r\nname = "x"\r\n'])
def test_what_is_there_stays(tmp_path, old):
    (tmp_path / "pyproject.toml").write_bytes(old)
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests/test_starter_agent.py").write_text("mine")
    init(tmp_path)
    new = (tmp_path / "pyproject.toml").read_bytes()
    assert new.startswith(old)
    assert b"\n[tool.agent-testkit]" in new
    assert new.count(b"\r\n") in (0, new.count(b"\n"))
    assert (tmp_path / "tests/test_starter_agent.py").read_text() == "mine"
    assert not (tmp_path / "cassettes").exists()


@pytest.mark.parametrize("old", ["[project", "tool = {ruff = {}}"])
def test_a_file_that_cannot_take_the_table_is_left_alone(tmp_path, old):
    (tmp_path / "pyproject.toml").write_text(old)
    result = init(tmp_path)
    assert result.exit_code == 1
    assert "cannot add [tool.agent-testkit]" in result.output
    assert list(contents(tmp_path).values()) == [old.encode()]
