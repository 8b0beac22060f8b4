import os
import textwrap

import pytest
import typer
from typer.testing import CliRunner

from agent_testkit.cli.eval import command
from agent_testkit.evals import BadSuite, load_suite, patience


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    """An empty folder with no provider's key or address in reach, and no waiting."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name == "CI" or name.startswith(("OPENAI_", "ANTHROPIC_", "OLLAMA_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setattr(patience, "FIRST_WAIT", 0.001)


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if text else content)
        return path

    return write


@pytest.fixture
def suite(write):
    """Writes `suite.yaml`. Where it has no prompt or provider, `{{q}}` and `echo` come last."""

    def suite(text="", name="suite.yaml"):
        text = textwrap.dedent(text).strip("\n") + "\n"
        text += "" if "prompts:" in text else "prompts: ['{{q}}']\n"
        text += "" if "providers:" in text else "providers: [echo]\n"
        return write(name, text)

    return suite


@pytest.fixture
def refusal(suite):
    def refusal(text):
        with pytest.raises(BadSuite) as caught:
            load_suite(suite(text))
        return str(caught.value)

    return refusal


@pytest.fixture
def cli():
    app = typer.Typer()
    app.command()(command)
    return lambda *args: CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)


@pytest.fixture
def openai(stub, monkeypatch):
    """The stub, as the server of every `openai:` provider."""
    monkeypatch.setenv("OPENAI_BASE_URL", f"{stub.url}/v1")
    return stub
