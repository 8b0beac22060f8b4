import pytest

from tests.kit.cassette.tape import Tape, echo

HEAD = """
import os, httpx2, pytest
def ask(text):
    body = {"model": "gpt-4o-mini", "messages": [{"role": "user", "content": text}]}
    reply = httpx2.post(os.environ["STUB"] + "/v1/chat/completions", json=body, verify=False)
    return reply.json()["choices"][0]["message"]["content"]
"""
PLUGINS = ("-p", "agent_testkit.plugin", "-p", "pytest_recording.plugin", "-p", "xdist.plugin")


@pytest.fixture
def project(pytester, stub, monkeypatch):
    stub.respond = echo
    monkeypatch.setenv("STUB", stub.url)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "")
    for name in ("PYTEST_XDIST_WORKER", "OPENAI_API_KEY", "TIKTOKEN_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)
    pytester.makepyprojecttoml("[tool.agent-testkit]")

    def run(*args, tests=None):
        if tests is not None:
            (pytester.path / "test_it.py").write_text(HEAD + tests)
        return pytester.runpytest_subprocess(*PLUGINS, "-p", "no:cacheprovider", *args)

    run.files = lambda: sorted(p.name for p in pytester.path.glob("cassettes/*/*.yaml"))
    return run


@pytest.fixture
def tape(stub, tmp_path):
    stub.respond = echo
    return Tape(stub, tmp_path / "tape.yaml")
