"""`python -m sample_agent` builds its own model, so the script is patched in."""

import pytest

from agent_testkit import ScriptedModel, call
from sample_agent.__main__ import main


@pytest.fixture(autouse=True)
def environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MODEL", "openai:any-model")
    monkeypatch.setenv("OPENAI_API_KEY", "made-up")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1/v1")


def test_prints_the_calls_and_the_answer(tmp_path, capsys):
    with ScriptedModel([call("write_file", path="a.txt", content="hi"), "Saved."]).patch():
        assert main(["Save hi"]) == 0
    output = capsys.readouterr()
    assert output.out == "Saved.\n"
    assert "write_file" in output.err
    assert (tmp_path / "a.txt").read_text() == "hi"


def test_an_unfinished_task_exits_with_1(capsys):
    with ScriptedModel(then=call("list_files")).patch():
        assert main(["Loop"]) == 1
    assert "stopped" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "why"),
    [(["--model", ""], "name a model"), (["--workspace", "nope"], "nope is not a folder")],
)
def test_explains_a_bad_option(capsys, options, why):
    with pytest.raises(SystemExit, match="2"):
        main(["Go", *options])
    assert why in capsys.readouterr().err
