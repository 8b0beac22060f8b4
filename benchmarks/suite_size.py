"""Whole pytest runs of many cassette tests: time, memory, and the gain from a second worker.

The marker's test builds and traces an agent with two model calls. The fixture's makes one call.
"""

import os
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.evals import run_process
from tests.kit.stub import Reply, Seen, Stub, chat

# Named one by one, since the peers' plugins clash with these.
PLUGINS = ("agent_testkit.plugin", "pytest_recording.plugin", "xdist.plugin")
PYTEST = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload"]
PYTEST += [f"-p{name}" for name in PLUGINS]
TESTS = """
import os

import pytest
from langchain.agents import create_agent
from langchain_openai import ChatOpenAI

from agent_testkit import trace

MODEL = ChatOpenAI(model="gpt-4o-mini", base_url={url!r}, api_key="none")
many = pytest.mark.parametrize("n", range(int(os.environ["TESTS"])))


def read_page(number: int) -> str:
    "Read a page of the report."
    return "Some text to sum up. " * 100


@many
@pytest.mark.cassette
def test_marker(n):
    run = trace(create_agent(MODEL, [read_page]), "Sum up page 1.")
    run.assert_tools("read_page")


@many
def test_fixture(n, cassette):
    assert MODEL.invoke(read_page(1)).content == "A summary."


@many
def test_plain(n):
    assert n >= 0
"""


def run(folder: Path, test: str, count: int, *options: str) -> tuple[float, float]:
    os.environ["TESTS"] = str(count)
    return run_process([*PYTEST, f"test_many.py::test_{test}", *options], folder)


def respond(request: Seen) -> Reply:
    if "tools" in request.json and len(request.json["messages"]) == 1:
        return chat(calls=[("read_page", {"number": 1})])
    return chat("A summary.")


def prepare(folder: Path) -> None:
    (folder / "pyproject.toml").write_text("[tool.agent-testkit]\n")
    home = folder / "cassettes" / "test_many"
    with Stub(respond) as stub:
        (folder / "test_many.py").write_text(TESTS.format(url=f"{stub.url}/v1"))
        for test in ("marker", "fixture"):
            run(folder, test, 1, "--record-mode=once")
            for number in range(1, 1000):
                shutil.copy(home / f"test_{test}[0].yaml", home / f"test_{test}[{number}].yaml")


def main() -> None:
    with TemporaryDirectory() as name:
        prepare(folder := Path(name))
        seconds = {}
        for test in ("plain", "fixture", "marker"):
            (short, less), (seconds[test], more) = (run(folder, test, n) for n in (100, 1000))
            print(
                f"pytest, {test:7}: 100 tests {short:.1f} s, {less:.0f} MB; 1,000 tests "
                f"{seconds[test]:.1f} s, {more:.0f} MB; each further test "
                f"{(seconds[test] - short) / 0.9:.1f} ms, {(more - less) * 1024 / 900:.0f} KB"
            )
        both, _ = run(folder, "marker", 1000, "-n2")
        print(
            f"pytest -n 2, 1,000 tests: {both:.1f} s, {seconds['marker'] / both:.2f} times as fast"
        )


if __name__ == "__main__":
    main()
